#include "state/core.hpp"

namespace graze {

Core::Core(const TreeKernels& kernels) : index(kernels) {
    state.bodies[take_body(state)].settings.mode = BodyMode::fixed;  // The ground.
}

BodyIndex take_body(State& state) {
    const BodyIndex body =
        state.body_slots.take(state.bodies, state.centers, state.velocities, state.inertias, state.reaches);
    state.active_bodies.cover(state.bodies.size());
    state.listing_bodies.cover(state.bodies.size());
    state.unweighed.cover(state.bodies.size());
    return body;
}

}  // namespace graze

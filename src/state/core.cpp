#include "state/core.hpp"

namespace graze {

Core::Core(const TreeKernels& kernels) : index(kernels) {
    state.bodies[take_body(state)].settings.mode = BodyMode::fixed;  // The ground.
}

BodyIndex take_body(State& state) {
    const BodyIndex body =
        state.body_slots.take(state.bodies, state.centers, state.velocities, state.inertias, state.reaches);
    state.cover_sets();
    state.note_change(body);
    return body;
}

}  // namespace graze

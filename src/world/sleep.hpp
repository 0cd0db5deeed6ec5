#pragma once

/// Which bodies are simulated. Islands are not kept: waking floods through contacts and joints, and they are only
/// worked out in a step in which some body is ready to sleep.

#include "world/core.hpp"

namespace graze {

/// Adds an enabled body, and its contacts, to those that the step visits.
void activate(State& state, std::uint32_t body);

/// Makes the next step visit the body, if it is kinematic.
inline void stir(State& state, std::uint32_t body) {
    if (!state.active_bodies.has(body) && state.bodies[body].is_kinematic() &&
        state.objects[state.bodies[body].object].enabled) {
        activate(state, body);
    }
}

/// Restarts the time to sleep of an enabled rigid body. If it slept, its whole island wakes.
void wake(Core& core, std::uint32_t body);
void wake_jointed(Core& core, std::uint32_t body);
/// Wakes what the body pushes or is jointed to.
void wake_neighbours(Core& core, std::uint32_t body);
/// For a body that jumped or changed: wakes it, its neighbours, and whatever the next step finds it touching.
void disturb(Core& core, std::uint32_t body);

void put_to_sleep(State& state, std::uint32_t body);
void sleep_still_islands(Core& core);
std::uint32_t count_islands(const State& state);

}  // namespace graze

#pragma once

/// Which bodies are simulated. A step visits the *active* ones: rigid bodies that are awake, and kinematic ones with
/// something to do. Only rigid bodies *sleep* and *wake*.

#include "state/core.hpp"

namespace graze {

/// Adds an enabled body, and its contacts, to those that the step visits.
void activate(State& state, BodyIndex body);

/// Makes the next step visit the body, if it is kinematic.
inline void activate_if_kinematic(State& state, BodyIndex body) {
    if (!state.active_bodies.has(body) && state.bodies[body].is_kinematic() &&
        state.objects[state.bodies[body].object].enabled) {
        activate(state, body);
    }
}

/// Restarts the time to sleep of an enabled rigid body. If it slept, its whole island wakes.
void wake(Core& core, BodyIndex body);
void wake_jointed(Core& core, BodyIndex body);
/// Wakes what the body pushes or is jointed to.
void wake_neighbours(Core& core, BodyIndex body);
/// For a body that jumped or changed: wakes it, its neighbours, and whatever the next step finds it touching.
void wake_around(Core& core, BodyIndex body);

void put_to_sleep(State& state, BodyIndex body);

}  // namespace graze

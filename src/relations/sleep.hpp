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

/// Wakes an enabled rigid body and its whole island. If none of them gains speed, they sleep again after one step.
void wake(Core& core, BodyIndex body);
/// Between steps. The next step wakes what it touches.
void wake_alone(Core& core, BodyIndex body);
/// As `wake`, and restarts its time to sleep. A body that has lost its support may take many steps to gain speed.
void keep_awake(Core& core, BodyIndex body);
void keep_jointed_awake(Core& core, BodyIndex body);
/// For what the body touches or is jointed to.
void keep_neighbours_awake(Core& core, BodyIndex body);
/// Wakes a body that has changed, and whatever the next step finds its active contacts touching.
void note_disturbance(Core& core, BodyIndex body);
/// As `note_disturbance`, for a change of the whole body: its neighbours wake too.
void wake_around(Core& core, BodyIndex body);

/// It keeps its velocity, so that small pushes add up until they can keep it awake.
void put_to_sleep(State& state, BodyIndex body);

}  // namespace graze

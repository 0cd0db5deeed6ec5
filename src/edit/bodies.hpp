#pragma once

/// Edits of bodies. Their arguments have been checked.

#include "state/core.hpp"

namespace graze {

/// Makes a fresh object a body.
BodyIndex attach_body(Core& core, ObjectIndex object, const BodySettings& settings);
/// For a disabled body with no shapes. Its joints and exceptions go too.
void detach_body(Core& core, BodyIndex body);
/// Velocity, forces and sleep.
void copy_motion(State& state, BodyIndex body, const State& source, BodyIndex original);

/// Just after it is enabled, and just before it is disabled.
void join_simulation(Core& core, BodyIndex body);
void leave_simulation(Core& core, BodyIndex body);

void set_body_settings(Core& core, BodyIndex body, const BodySettings& settings);
void set_velocity(Core& core, BodyIndex body, const Velocity& velocity);
void set_exception(Core& core, BodyIndex body, BodyIndex other, bool excepted);

}  // namespace graze

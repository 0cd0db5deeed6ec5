#pragma once

#include "graze/queries.hpp"
#include "state/core.hpp"

namespace graze {

/// The test behind move_and_slide and move_and_collide, in Godot's three phases: recover, sweep, describe.
MotionResult test_motion(const Core& core, const Object& object, const MotionQuery& query);

}  // namespace graze

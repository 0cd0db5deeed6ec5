#pragma once

#include "step/scratch.hpp"

namespace graze {

/// The second line of defence against tunnelling. The first is the sweep in contact_points.cpp, which knows where
/// each body is heading but not where the solver will throw it.
///
/// Pulls back a body that has just moved through a wall by `shift`. Returns the wall's normal, or zero if there was
/// none.
Vec2 stop_at_walls(Core& core, BodyIndex body, Vec2 shift, float seconds);

}  // namespace graze

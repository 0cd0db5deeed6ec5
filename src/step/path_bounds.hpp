#pragma once

/// Widens the bounds of a fast body to its path, so that it gets a contact with whatever is in its way. Both are safe
/// on threads, for different bodies.

#include "step/scratch.hpp"

namespace graze {

void cover_path(const Step& step, BodyIndex body);

/// As `cover_path`, but a long flight is covered only as far as the wall that should stop it, since there may be
/// thousands of tiles behind that. Returns whether it stopped there.
bool cover_path_to_wall(const Step& step, BodyIndex body);

}  // namespace graze

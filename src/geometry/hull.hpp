#pragma once

#include "base/small_vector.hpp"
#include "math/vector.hpp"

namespace graze {

/// Room on the stack for 128 vertices and their normals.
using Points = SmallVector<Vec2, 256>;

/// Replaces `points` with their convex hull, turning from +X towards +Y. It has one or two vertices if it has no area.
void reduce_to_hull(Points& points);

/// Appends the outward normal of each edge of the hull that `points` holds.
void append_normals(Points& points);

}  // namespace graze

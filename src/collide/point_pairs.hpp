#pragma once

#include <vector>

#include "collide/manifold.hpp"
#include "collide/placed.hpp"

namespace graze {

/// Appends the points of a manifold whose B is the own shape, taking them out of `frame`.
void append_points(const Manifold& manifold, const Pose& frame, std::vector<PointPair>& points);

void sort_deepest_first(std::vector<PointPair>& points);

}  // namespace graze

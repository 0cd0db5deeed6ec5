#pragma once

#include <vector>

#include "server/store.hpp"

namespace graze::gd {

/// Line segments, as pairs of ends.
using Lines = std::vector<Vec2>;

void add_outline(Lines& lines, const ShapeRecord& shape, const Transform& to_screen);
void add_box(Lines& lines, const Bounds& box, const Transform& to_screen = {});
/// It passes a little to one side, so that two opposite arrows both show.
void add_arrow(Lines& lines, Vec2 from, Vec2 to);

}  // namespace graze::gd

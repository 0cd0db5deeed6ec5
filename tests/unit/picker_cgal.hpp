#pragma once

/// The picking rule in rational arithmetic, by other methods than the Picker's.

#include <vector>

#include "graze/math.hpp"

namespace graze::oracle {

struct Figure {
    std::vector<std::vector<Vec2>> rings;
    Transform map;
};

bool holds(const Figure& figure, Vec2 point);
bool share_area(const Figure& a, const Figure& b);

}  // namespace graze::oracle

#include "broadphase/layer_map.hpp"

#include <algorithm>

#include "math/pose.hpp"

namespace graze {

void LayerMap::reset(float reach, float cell_size) {
    cells_.assign(side * side, 0);
    everywhere_ = 0;
    reach_ = reach;
    per_length_ = 1 / greater(cell_size, 1e-6F);
}

void LayerMap::paint(const Bounds& bounds, std::uint64_t layers) {
    const float rounding = 2 * rounding_at(extent_of(bounds.min) + extent_of(bounds.max));
    const Bounds near = grown(bounds, reach_ * 1.01F + rounding);
    const std::uint64_t left = cell_of(near.min.x);
    const std::uint64_t top = cell_of(near.min.y);
    const std::uint64_t columns = std::min(cell_of(near.max.x) - left + 1, side);
    const std::uint64_t rows = std::min(cell_of(near.max.y) - top + 1, side);
    const std::uint8_t folded = fold(layers);
    if (columns * rows > side * side / 32) {
        everywhere_ |= folded;
        return;
    }
    for (std::uint64_t row = 0; row < rows; ++row) {
        std::uint8_t* cells = &cells_[(top + row) % side * side];
        for (std::uint64_t column = 0; column < columns; ++column) {
            cells[(left + column) % side] |= folded;
        }
    }
}

}  // namespace graze

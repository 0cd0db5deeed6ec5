#pragma once

#include <cstdint>
#include <vector>

#include "math/vector.hpp"

namespace graze {

/// A coarse picture of which layers are where. When many small areas look for a few targets, one look at it tells
/// most of them that nothing is near. It wraps round, so it has no edge, and far outliers cost it nothing.
class LayerMap {
public:
    /// Empties the map, for searches that reach no further than `reach` from their centre.
    void reset(float reach, float cell_size);
    void paint(const Bounds& bounds, std::uint64_t layers);

    /// False only if nothing painted with any of `layers` is within `reach` of `center`.
    [[nodiscard]] bool may_find(Vec2 center, float reach, std::uint64_t layers) const {
        return reach > reach_ ||
               ((cells_[cell_of(center.y) % side * side + cell_of(center.x) % side] | everywhere_) & fold(layers)) != 0;
    }

private:
    static constexpr std::uint64_t side = 512;

    /// Layers eight apart share a bit, which can only make the map too cautious.
    static std::uint8_t fold(std::uint64_t layers) {
        layers |= layers >> 32;
        layers |= layers >> 16;
        return static_cast<std::uint8_t>(layers | layers >> 8);
    }
    [[nodiscard]] std::uint64_t cell_of(float coordinate) const {
        return static_cast<std::uint64_t>(static_cast<std::int64_t>(clamped(coordinate * per_length_, -1e18F, 1e18F)));
    }

    std::vector<std::uint8_t> cells_;
    std::uint8_t everywhere_ = 0;
    float reach_ = 0;
    float per_length_ = 0;
};

}  // namespace graze

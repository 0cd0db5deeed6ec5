#include "picking/grid.hpp"

#include <algorithm>
#include <array>
#include <bit>

namespace graze::picking {
namespace {

constexpr std::size_t exponents = 256;

/// Negative for a unit that can never be hit.
Vec2 size_of(const FlatBounds& units, std::uint32_t slot) {
    return units.highs[slot] - units.lows[slot];
}

std::uint32_t exponent_of(Vec2 size) {
    return std::bit_cast<std::uint32_t>(greater(size.x, size.y)) >> 23U & 0xFFU;
}

std::array<Vec2, exponents> largest_by_exponent(const FlatBounds& units) {
    std::array<Vec2, exponents> largest{};
    for (std::uint32_t slot = 0; slot < units.count; ++slot) {
        const Vec2 size = size_of(units, slot);
        Vec2& most = largest[exponent_of(size)];
        if (size.x > most.x || size.y > most.y) {
            most = greater(most, size);
        }
    }
    return largest;
}

}  // namespace

void Grid::build(const FlatBounds& units) {
    const std::array<Vec2, exponents> largest = largest_by_exponent(units);
    std::array<Level, exponents> by_exponent{};
    levels_.clear();
    for (std::uint32_t exponent = 0; exponent < exponents; ++exponent) {
        if (largest[exponent].x > 0) {
            // A little more, as sizes were rounded.
            const Vec2 size = largest[exponent] * 1.001F;
            by_exponent[exponent] = {size, {1 / size.x, 1 / size.y}, exponent * 0x10001U};
            levels_.push_back(by_exponent[exponent]);
        }
    }

    const std::uint32_t buckets = std::bit_ceil(std::max(units.count, 2U));
    bucket_mask_ = buckets - 1;
    row_shift_ = std::countl_zero(bucket_mask_);
    heads_.assign(buckets, none);
    entries_.resize(units.count);
    for (std::uint32_t slot = 0; slot < units.count; ++slot) {
        if (const Vec2 size = size_of(units, slot); size.x > 0) {
            const Level& level = by_exponent[exponent_of(size)];
            const Bounds bounds = units.of(slot);
            std::uint32_t& head = heads_[bucket_of(level, level.cell_of(bounds.min))];
            entries_[slot] = {bounds, head};
            head = slot;
        }
    }
}

float Grid::cells_in(const Bounds& box) const {
    float cells = 0;
    for (const Level& level : levels_) {
        const Cell first = level.cell_of(box.min - level.size);
        const Cell last = level.cell_of(box.max);
        cells += static_cast<float>(last.x - first.x + 1) * static_cast<float>(last.y - first.y + 1);
    }
    return cells;
}

}  // namespace graze::picking

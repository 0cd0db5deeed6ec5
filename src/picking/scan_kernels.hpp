#pragma once

/// The loops that touch every unit.

#include <cstddef>
#include <cstdint>

#include "graze/math.hpp"

namespace graze::picking {

/// A position in whole strides, towards zero and held within 32 bits, of which only the low 8 are kept. A scan is
/// bound by memory, and these two bytes rule out nearly every unit.
struct alignas(2) Tag {
    std::uint8_t x;
    std::uint8_t y;
};

/// The tags from `first` to `first + span`, wrapping around.
struct TagRange {
    Tag first;
    Tag span;
};

/// Where all units are. Unit i lies within `positions[i] + lows[i]` and `positions[i] + highs[i]`.
struct FlatBounds {
    const Tag* tags;
    const Vec2* positions;
    const Vec2* lows;
    const Vec2* highs;
    std::uint32_t count;
};

struct ScanKernels {
    /// Lists the slots from `begin` to `end` whose bounds touch `box`, and returns how many there are. All of those
    /// must have their tags in `range`.
    std::uint32_t (*find)(const FlatBounds& units, std::uint32_t begin, std::uint32_t end, const Bounds& box,
                          TagRange range, std::uint32_t* slots);
    /// Lists the slots from `begin` to `end` whose positions are in `window`, and returns how many there are.
    std::uint32_t (*find_inside)(const Vec2* positions, std::uint32_t begin, std::uint32_t end, const Bounds& window,
                                 std::uint32_t* slots);
    /// Copies and tags positions, and returns whether all are finite. If not, what it wrote is of no use.
    bool (*copy_finite)(const Vec2* from, std::size_t count, float strides_per_pixel, Vec2* to, Tag* tags);
};

}  // namespace graze::picking

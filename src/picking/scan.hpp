#pragma once

/// The loops that touch every unit.

#include <cstddef>
#include <cstdint>

#include "graze/math.hpp"

namespace graze::picking {

/// Where all units are. Unit i lies within `positions[i] + lows[i]` and `positions[i] + highs[i]`.
struct FlatBounds {
    const Vec2* positions;
    const Vec2* lows;
    const Vec2* highs;
    std::uint32_t count;
    /// Encloses every low and high, so that most units are ruled out by their position alone.
    Bounds reach;

    [[nodiscard]] Bounds of(std::uint32_t slot) const {
        return {positions[slot] + lows[slot], positions[slot] + highs[slot]};
    }
};

struct ScanKernels {
    /// Lists the slots from `begin` to `end` whose bounds touch `box`, and returns how many there are.
    std::uint32_t (*find)(const FlatBounds& units, std::uint32_t begin, std::uint32_t end, const Bounds& box,
                          std::uint32_t* slots);
    /// Copies all, and returns whether all are finite.
    bool (*copy_finite)(const Vec2* from, Vec2* to, std::size_t count);
};

}  // namespace graze::picking

#pragma once

/// How walkers keep apart.

#include <array>

#include "math/simd.hpp"
#include "swarms/cells.hpp"

namespace graze {

/// A sorted crowd as its neighbours see it in one sub-step. Each array has room for one more vector.
struct Walkers {
    Array<float> x;
    Array<float> y;
    struct Rest {
        Vec2 pace;
        Vec2 course;  ///< A unit vector, or zero.
        std::int32_t row;
        std::uint32_t bucket;
        /// The order of one that goes, and its negative once that has arrived. Otherwise 0.
        std::int32_t order;
        std::int32_t rank;  ///< Of two that are wedged, the higher backs off.
        std::uint8_t stands;
        bool is_at_wall;
    };
    Array<Rest> rest;
};

inline constexpr std::uint32_t walkers_per_slice = 256;

/// Some members of one crowd in a row: what they wish, and the sums of what their neighbours do to that.
struct Jostle {
    template <class T>
    using Column = std::array<T, walkers_per_slice + max_lanes>;

    std::uint32_t first = 0;
    std::uint32_t count = 0;
    Column<float> wish_x{};
    Column<float> wish_y{};
    Column<float> stands{};
    Column<float> is_at_wall{};
    Column<std::int32_t> rank{};  ///< 0 for one near its goal, which never backs off.
    /// The `Walkers::Rest::order` of those of the same order that have arrived while it has not, or the reverse.
    Column<std::int32_t> kin{};

    Column<float> ease_x{};  ///< Takes out of a wish what would go too deep into another.
    Column<float> ease_y{};
    Column<float> blockers{};  ///< Those in its way, but for the oncoming and the far lighter.
    Column<float> pressers{};  ///< Those that touch it, but for the far lighter.
    Column<float> push_x{};    ///< Out of overlaps.
    Column<float> push_y{};
    Column<float> contacts{};
    Column<float> crush{};  ///< Overlaps in diameters, and far more for one on the very same spot.
    Column<float> kin_touched{};
};

/// A crowd that the members of a `Jostle` give way to.
struct Neighbours {
    const Walkers* walkers = nullptr;
    const Cells* cells = nullptr;
    bool is_own = false;
    bool is_mutual = false;  ///< Whether it gives way too.
    float contact = 0;       ///< The sum of the two radii.
    float range = 0;
    /// From -1, where the neighbour does all the giving way, to 1. By whether the neighbour stands, then the member.
    std::array<std::array<float, 2>, 2> yielding{};
};

struct CrowdKernels {
    /// Adds to the sums. A member meets its neighbours in one order whatever the SIMD width: by row, cell and place.
    void (*jostle)(const Walkers& own, const Neighbours& neighbours, Jostle& sums);
};

}  // namespace graze

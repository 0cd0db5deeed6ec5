#pragma once

/// The picking scenes' data, and the exact test that the peers add to their indexes.

#include <array>
#include <cstdint>
#include <functional>
#include <vector>

#include "math/vector.hpp"

namespace graze::bench {

/// All coordinates are sixteenths of a pixel, for which `holds` is exact in floats. Picks must therefore be equal.
struct Army {
    struct Outline {
        std::array<Vec2, 16> ring;
        Bounds bounds = no_bounds;
    };

    [[nodiscard]] Bounds bounds_of(int unit) const { return moved(outlines[kinds[unit]].bounds, positions[unit]); }

    [[nodiscard]] bool holds(int unit, Vec2 click) const {
        const std::array<Vec2, 16>& ring = outlines[kinds[unit]].ring;
        const Vec2 local = click - positions[unit];
        bool inside = false;
        Vec2 from = ring.back() - local;
        for (const Vec2 vertex : ring) {
            const Vec2 to = vertex - local;
            inside ^= (from.y > 0) != (to.y > 0) && cross(from, to) * (to.y - from.y) > 0;
            from = to;
        }
        return inside;
    }

    /// `other` may be -1.
    [[nodiscard]] bool is_in_front(int unit, int other) const {
        return other < 0 || positions[unit].y > positions[other].y ||
               (positions[unit].y == positions[other].y && unit < other);
    }

    void consider(int unit, Vec2 click, int& front) const {
        front = is_in_front(unit, front) && holds(unit, click) ? unit : front;
    }

    std::vector<Outline> outlines;
    /// Each unit's place in `outlines`.
    std::vector<std::uint8_t> kinds;
    std::vector<Vec2> positions;
    std::vector<Vec2> clicks;
};

/// Takes in the army's present positions, and finds the front unit at each click. `fronts` starts as all -1.
using PickAll = std::function<void(const Army& army, std::vector<int>& fronts)>;

PickAll rtree_of_units(int threads);
PickAll rtree_of_clicks(int threads);
PickAll box2d_tree_of_units(const Army& army, int threads);

}  // namespace graze::bench

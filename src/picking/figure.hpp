#pragma once

/// The exact tests on one unit.

#include "picking/outline.hpp"

namespace graze::picking {

/// An outline, placed in the world. The tests need a `map` that is not singular, and an outline that has edges.
struct Figure {
    const Outline& outline;
    Transform map;
};

/// Encloses the figure as if its origin were zero, whatever the rounding. `no_bounds` if it can never be hit.
Bounds extent_of(const Figure& figure);

bool holds(const Figure& figure, Vec2 point);

/// To the nearest edge.
double distance(const Figure& figure, Vec2 point);

/// Whether their insides share any area. `region` is in the world's coordinates.
bool meets(const Figure& figure, const Outline& region);

/// A rectangle to pick with. Its corners may come in any order, and one with no width or height is given the least.
class Box {
public:
    explicit Box(const Bounds& corners);

    [[nodiscard]] const Bounds& bounds() const { return region_.bounds(); }
    [[nodiscard]] bool meets(const Figure& figure) const;

private:
    Outline region_;
    Bounds well_inside_;  ///< Bounds that were rounded into this are surely in the box.
};

/// The nearest floats in the direction of `goal`.
inline Vec2 next_towards(Vec2 point, float goal) {
    return {std::nextafter(point.x, goal), std::nextafter(point.y, goal)};
}

}  // namespace graze::picking

#pragma once

#include <cmath>

#include "math/vector.hpp"

namespace graze {

/// An ellipse about the origin: what a linear map with these two axes makes of the unit circle.
struct Oval {
    Vec2 x;
    Vec2 y;

    [[nodiscard]] float reach_along(Vec2 direction) const { return length({dot(x, direction), dot(y, direction)}); }

    /// The point of its rim whose normal is `direction`.
    [[nodiscard]] Vec2 furthest(Vec2 direction) const {
        const Vec2 on_circle = normalized({dot(x, direction), dot(y, direction)});
        return x * on_circle.x + y * on_circle.y;
    }

    /// Half of its length. The singular values of a 2 by 2 matrix, as in Blinn's "Consider the lowly 2 x 2 matrix".
    [[nodiscard]] float major_radius() const {
        return (length({x.x + y.y, x.y - y.x}) + length({x.x - y.y, x.y + y.x})) / 2;
    }
    [[nodiscard]] float minor_radius() const { return std::abs(cross(x, y)) / major_radius(); }
};

}  // namespace graze

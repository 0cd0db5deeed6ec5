#pragma once

/// Where two pieces touch, in the frame that they share. `b` is taken as moved by `offset`.

#include <array>

#include "collide/separation.hpp"

namespace graze {

struct ManifoldPoint {
    Vec2 on_a;
    Vec2 on_b;
    float gap = 0;  ///< Negative for an overlap.
};

struct Manifold {
    Vec2 normal;  ///< From A towards B.
    /// Between the pieces; with no points it may be too small.
    float distance = infinity;
    std::uint32_t count = 0;
    std::array<ManifoldPoint, 2> points;  ///< Ordered along `perpendicular(normal)`.

    [[nodiscard]] const ManifoldPoint& deepest() const {
        return points[count == 2 && points[1].gap < points[0].gap ? 1 : 0];
    }
};

/// As `collide`, for pieces that are no rays and whose separation is known, with `margin` as enough.
Manifold collide(const Piece& a, const Piece& b, Vec2 offset, float margin, const Separation& apart);

/// The points whose gap is at most `margin`.
Manifold collide(const Piece& a, const Piece& b, Vec2 offset, float margin);

/// As `collide`, but with the normal of the given edge of `a`.
Manifold collide_with_face(const Piece& a, std::uint32_t edge, const Piece& b, Vec2 offset, float margin);

/// The same contact with A and B exchanged.
Manifold swapped(const Manifold& manifold);

/// Touching exactly counts.
bool touch(const Piece& a, const Piece& b, Vec2 offset);

}  // namespace graze

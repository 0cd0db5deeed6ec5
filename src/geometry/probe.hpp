#pragma once

/// Points and rays against geometry, in its own coordinates.

#include <optional>

#include "geometry/geometry.hpp"

namespace graze {

struct SurfaceHit {
    float fraction = 0;
    Vec2 normal;  ///< Zero if the ray starts inside.
};

bool contains(const Geometry& geometry, Vec2 point);

/// Where `from + along * fraction` enters the piece, for a fraction from 0 to 1. Nothing if it starts inside.
/// A polygon is taken without its skin, and an oval without its radius.
std::optional<SurfaceHit> enter(const Piece& piece, Vec2 from, Vec2 along);

/// As `enter`, but a solid that contains `from` gives a hit at 0 with a zero normal.
std::optional<SurfaceHit> trace(const Geometry& geometry, Vec2 from, Vec2 along);

}  // namespace graze

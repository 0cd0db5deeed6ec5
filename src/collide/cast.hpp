#pragma once

#include <optional>

#include "geometry/piece.hpp"

namespace graze {

struct CastHit {
    float fraction = 0;
    Vec2 normal;         ///< From A towards B.
    float approach = 0;  ///< The distance that the whole motion would close along the normal; above 0.
};

/// The first fraction of `motion`, up to `limit`, at which `b` is `depth` deep in `a`, give or take a quarter of that.
/// It is 0 if `b` starts that deep and goes deeper. Asking for some depth, however little, is what lets a piece
/// slide past another that it only just touches. `b` starts as if moved by `offset`.
std::optional<CastHit> cast(const Piece& a, const Piece& b, Vec2 motion, float depth, float limit = 1,
                            Vec2 offset = {});

}  // namespace graze

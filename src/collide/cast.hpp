#pragma once

#include <optional>

#include "collide/separation.hpp"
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

/// As `cast`, for whatever has a `separation_at(fraction)`.
/// Distance is a convex function of the fraction, so Newton's method never overshoots, and lands on a face at once.
template <class SeparationAt>
std::optional<CastHit> advance(Vec2 motion, float depth, float limit, const SeparationAt& separation_at) {
    CastHit hit;
    constexpr int most_steps = 40;
    for (int step = 0; step < most_steps; ++step) {
        const Separation apart = separation_at(hit.fraction);
        const float approach = -dot(motion, apart.normal);
        const float rest = apart.distance + depth;
        const bool arrived = rest <= depth / 4;
        if (!(approach > 0)) {
            return arrived && step > 0 ? std::optional(hit) : std::nullopt;
        }
        const float next = hit.fraction + rest / approach;
        hit.normal = apart.normal;
        hit.approach = approach;
        if (arrived || next == hit.fraction) {
            break;
        }
        if (!(next <= limit)) {
            return std::nullopt;
        }
        hit.fraction = next;
    }
    return hit;
}

}  // namespace graze

#include "collide/point_pairs.hpp"

#include <algorithm>

#include "base/failure.hpp"

namespace graze {
namespace {

/// Tests the regions that both sweep, each along its own motion.
bool collide_sweeps(const Mover& own, const Mover& other, std::vector<PointPair>* points) {
    const Mover near = own.seen_from(other.pose);
    const Vec2 other_motion = unrotated(other.pose.rotation, other.motion);
    // The search allows for one motion, and a margin of the other's length covers the rest.
    Mover searching = near;
    searching.margin = length(other_motion);
    bool touching = false;
    for_each_piece_pair(*other.geometry, searching, [&](const Piece& piece, std::uint32_t, PlacedPiece& placed) {
        PlacedPiece target(piece, {});
        target.sweep(other_motion);
        placed.sweep(near.motion);
        Piece ungrown = *placed;
        ungrown.radius = own.geometry->piece.radius;
        const Manifold manifold = collide(*target, ungrown, {}, 0);
        touching |= manifold.count > 0;
        if (points != nullptr) {
            append_points(manifold, other.pose, *points);
        }
    });
    return touching;
}

}  // namespace

void append_points(const Manifold& manifold, const Pose& frame, std::vector<PointPair>& points) {
    for (std::uint32_t index = 0; index < manifold.count; ++index) {
        points.push_back({frame * manifold.points[index].on_b, frame * manifold.points[index].on_a});
    }
}

void sort_deepest_first(std::vector<PointPair>& points) {
    std::stable_sort(points.begin(), points.end(), [](const PointPair& a, const PointPair& b) {
        return length_squared(a.on_other - a.on_own) > length_squared(b.on_other - b.on_own);
    });
}

Result<bool> shapes_touch(const ShapeSweep& own, const ShapeSweep& other, std::vector<PointPair>* points) {
    if (points != nullptr) {
        points->clear();
    }
    if (!is_finite(own.transform) || !is_finite(own.motion) || !is_finite(other.transform) ||
        !is_finite(other.motion)) {
        return failure(ErrorCode::not_finite, __func__, "a transform or a motion is not finite");
    }
    const QueryShape first(own.shape, own.transform);
    const QueryShape second(other.shape, other.transform);
    const bool touching =
        first && second && collide_sweeps(first.mover(own.motion, 0), second.mover(other.motion, 0), points);
    if (points != nullptr) {
        sort_deepest_first(*points);
    }
    return touching;
}

}  // namespace graze

#pragma once

/// Brings the pieces of two shapes into one frame, that of the first.

#include "geometry/geometry.hpp"

namespace graze {

/// Writes the piece's vertices, normals and axes, as they are at `pose`.
inline void place_points(const Piece& piece, const Pose pose, Vec2* points) {
    for (std::uint32_t index = 0; index < piece.count; ++index) {
        points[index] = pose * piece.vertices[index];
        points[piece.count + index] = rotated(pose.rotation, piece.normals[index]);
    }
    for (std::uint32_t index = piece.count; piece.is_oval && index < piece.count + 2; ++index) {
        points[piece.count + index] = rotated(pose.rotation, piece.normals[index]);
    }
}

/// A copy of a piece at a pose.
class PlacedPiece {
public:
    PlacedPiece(const Piece& source, const Pose& pose, float margin = 0) : piece_(source) {
        storage_.resize(source.vector_count());
        place_points(source, pose, storage_.begin());
        piece_.vertices = storage_.begin();
        piece_.normals = storage_.begin() + source.count;
        piece_.radius += margin;
    }

    /// Makes it all that it covers on the way along `motion`.
    void sweep(Vec2 motion);

    const Piece& operator*() const { return piece_; }

private:
    Piece piece_;
    Points storage_;
};

/// A shape at a pose, grown by `margin`, that is about to move.
struct Mover {
    const Geometry* geometry = nullptr;
    Pose pose;
    Vec2 motion;
    float margin = 0;

    /// Around all of the motion.
    [[nodiscard]] Bounds bounds() const { return swept(grown(bounds_at(*geometry, pose), margin), motion); }
    [[nodiscard]] Mover seen_from(const Pose& frame) const {
        return {geometry, relative(frame, pose), unrotated(frame.rotation, motion), margin};
    }
};

/// Calls `visit(piece, index, moving_piece)` for the pieces of `target` and of `mover` that the motion may bring
/// together. `mover` is in the target's frame.
template <class Visit>
void for_each_near_piece(const Geometry& target, const Mover& mover, const Visit& visit) {
    const Geometry& moving = *mover.geometry;
    if (!can_touch(target, moving)) {
        return;
    }
    Bounds region;
    if (moving.segments) {
        region = Mover{&target, {}, -mover.motion, mover.margin}.seen_from(mover.pose).bounds();
    } else if (target.segments) {
        region = mover.bounds();
    }
    if (moving.segments || target.segments) {
        region = grown(region, rounding_at(extent_of(mover.pose.position)));
    }
    moving.for_each_piece(region, [&](const Piece& moving_piece, std::uint32_t) {
        target.for_each_piece(region,
                              [&](const Piece& piece, std::uint32_t index) { visit(piece, index, moving_piece); });
    });
}

/// As `for_each_near_piece`, with the moving piece placed and grown.
template <class Visit>
void for_each_piece_pair(const Geometry& target, const Mover& mover, const Visit& visit) {
    for_each_near_piece(target, mover, [&](const Piece& piece, std::uint32_t index, const Piece& moving_piece) {
        PlacedPiece placed(moving_piece, mover.pose, mover.margin);
        visit(piece, index, placed);
    });
}

/// Whether `mover`, in the target's frame, touches it anywhere along its motion.
bool touch(const Geometry& target, const Mover& mover);

/// A `Shape` under any transform, ready to be a `Mover`.
class QueryShape {
public:
    QueryShape(const Shape& shape, const Transform& transform);

    /// Only a convex shape has an inside to shrink into.
    void shrink(float depth);

    /// False for the empty shape.
    explicit operator bool() const { return geometry_ != nullptr; }
    [[nodiscard]] Mover mover(Vec2 motion, float margin) const { return {geometry_, pose_, motion, margin}; }

private:
    std::shared_ptr<const Geometry> baked_;
    const Geometry* geometry_;
    Pose pose_;
};

}  // namespace graze

#include "collide/placed.hpp"

#include "collide/manifold.hpp"

namespace graze {

void PlacedPiece::sweep(Vec2 motion) {
    if (motion == Vec2{}) {
        return;
    }
    if (piece_.kind != Kind::convex) {  // A boundary's edge or a ray's tip advances, and nothing else changes.
        const Vec2 forward = piece_.is_ray() ? perpendicular(piece_.normals[0]) : piece_.normals[0];
        storage_[piece_.count - 1] += forward * greater(dot(forward, motion), 0);
        return;
    }
    const Oval oval = piece_.oval();
    storage_.resize(2 * piece_.count);
    for (std::uint32_t index = 0; index < piece_.count; ++index) {
        storage_[piece_.count + index] = storage_[index] + motion;
    }
    reduce_to_hull(storage_);
    piece_.count = storage_.size();
    append_normals(storage_);
    if (piece_.is_oval) {
        storage_.push_back(oval.x);
        storage_.push_back(oval.y);
    }
    piece_.vertices = storage_.begin();
    piece_.normals = storage_.begin() + piece_.count;
}

bool touch(const Geometry& target, const Mover& mover) {
    bool touching = false;
    for_each_piece_pair(target, mover, [&](const Piece& piece, std::uint32_t, PlacedPiece& placed) {
        if (!touching) {
            placed.sweep(mover.motion);
            touching = touch(piece, *placed, {});
        }
    });
    return touching;
}

QueryShape::QueryShape(const Shape& shape, const Transform& transform)
    : geometry_(Geometry::of(shape).get()), pose_{transform.origin, rotation_in(transform)} {
    if (const Transform stretch = stretch_in(transform, pose_.rotation); stretch != Transform{}) {
        baked_ = bake(Geometry::of(shape), stretch);
        geometry_ = baked_.get();
    }
}

void QueryShape::shrink(float depth) {
    if (geometry_->kind() == Kind::convex) {
        baked_ = shrunk(geometry_->piece, depth);
        geometry_ = baked_.get();
    }
}

}  // namespace graze

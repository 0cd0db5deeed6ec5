#pragma once

#include <memory>
#include <optional>
#include <span>

#include "base/hasher.hpp"
#include "geometry/hull.hpp"
#include "geometry/piece.hpp"
#include "geometry/segments.hpp"
#include "graze/shape.hpp"

namespace graze {

using detail::Geometry;

/// What a `Shape` holds, or its image under a linear map. It never changes once it is shared.
struct detail::Geometry {
    Piece piece;             ///< For a concave shape only its kind counts.
    bool half_open = false;  ///< A rectangle, which does not contain its right and bottom edges.
    bool is_box = false;     ///< It fills its bounds.
    /// Circles about `center`: one that the shape fills, and one that holds it. They are equal for a circle.
    Vec2 center;
    float inner_radius = 0;
    float outer_radius = 0;
    float half_width = 0;  ///< Across its narrowest.
    std::unique_ptr<const Segments> segments;
    SmallVector<Vec2, 16> storage;  ///< The vertices of `piece`, then its normals and axes.
    Bounds bounds;

    [[nodiscard]] Kind kind() const { return piece.kind; }
    [[nodiscard]] HeldPiece piece_at(std::uint32_t index) const {
        return segments ? segments->piece(index) : HeldPiece(piece);
    }

    /// Calls `visit(piece, index)` for the pieces that may meet `region`.
    template <class Visit>
    void for_each_piece(const Bounds& region, const Visit& visit) const {
        if (!segments) {
            visit(piece, 0U);
            return;
        }
        segments->search([&](const Bounds& box) { return overlap(box, region); },
                         [&](std::uint32_t index) { visit(*segments->piece(index), index); });
    }

    /// Null for the empty shape.
    static const std::shared_ptr<const Geometry>& of(const Shape& shape) { return shape.geometry_; }
    static Shape to_shape(std::shared_ptr<const Geometry> geometry);
};

std::shared_ptr<Geometry> make_convex(std::span<const Vec2> points, float radius);
std::shared_ptr<Geometry> make_concave(std::span<const Vec2> segment_ends);
std::shared_ptr<Geometry> make_boundary(Vec2 point, Vec2 unit_normal);
std::shared_ptr<Geometry> make_ray(Vec2 from, Vec2 to, Kind kind);

/// For the geometry of a `Shape`. A concave one that is made from the description numbers its segments alike.
ShapeDescription describe(const Geometry& source);

/// Whether two shapes were made from the same numbers.
bool are_alike(const Shape& first, const Shape& second);

void add_geometry(Hasher& hasher, const Geometry& geometry);

/// The image of `source` under the linear map `stretch`; `source` itself for the identity. Null if there is none, or it
/// is too large.
std::shared_ptr<const Geometry> bake(const std::shared_ptr<const Geometry>& source, const Transform& stretch);

/// A convex shape with each side moved in by `depth`, or as far as leaves its middle inside.
std::shared_ptr<const Geometry> shrunk(const Piece& convex, float depth);

inline Bounds bounds_at(const Geometry& geometry, const Pose& pose) {
    if (pose.rotation == Vec2{1, 0} && geometry.kind() != Kind::boundary) {
        return moved(geometry.bounds, pose.position);
    }
    return geometry.segments || geometry.is_box ? bounds_at(geometry.bounds, pose) : bounds_at(geometry.piece, pose);
}

/// Boundaries, rays and concave shapes each pass through their own kind.
inline bool can_touch(const Geometry& a, const Geometry& b) {
    return a.kind() == Kind::convex || (a.kind() != b.kind() && !(a.piece.is_ray() && b.piece.is_ray()));
}

}  // namespace graze

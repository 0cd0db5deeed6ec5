/// `distance_between`.

#include "base/failure.hpp"
#include "collide/placed.hpp"
#include "collide/separation.hpp"

namespace graze {
namespace {

Vec2 furthest_point(const Piece& piece, Vec2 direction) {
    return piece.vertices[furthest(piece, direction)] + direction * piece.radius + piece.oval().furthest(direction);
}

/// The piece's furthest point along `normal`. If a whole face is that far, it is the point of it nearest to `aim`.
Vec2 point_facing(const Piece& piece, Vec2 normal, Vec2 aim) {
    const Vec2 corner = furthest_point(piece, normal);
    const std::uint32_t edge = piece.count > 1 ? opposing_edge(piece, -normal) : 0;
    if (piece.count < 2 || std::abs(cross(piece.normals[edge], normal)) > 1e-5F) {
        return corner;
    }
    const Vec2 skin = corner - piece.vertices[furthest(piece, normal)];
    return closest_on_segment(piece.vertices[edge] + skin, piece.vertices[piece.next(edge)] + skin, aim);
}

/// Only `b` may be a boundary.
ShapeDistance measure(Piece a, Piece b) {
    a.kind = Kind::convex;
    b.kind = b.is_ray() ? Kind::convex : b.kind;
    const Separation apart = separation(a, b, {}, Corners::exact);
    const Vec2 on_a =
        point_facing(a, apart.normal, b.kind == Kind::boundary ? Vec2{} : furthest_point(b, -apart.normal));
    const Vec2 on_b =
        b.kind == Kind::boundary ? on_a + apart.normal * apart.distance : point_facing(b, -apart.normal, on_a);
    return {apart.distance, {on_a, on_b}};
}

/// In the frame of `other`. A piece that is further away than the nearest so far is passed over.
ShapeDistance nearest_pieces(const Geometry& own, const Pose& pose, const Geometry& other) {
    ShapeDistance nearest{infinity};
    own.for_each_piece(grown({}, endless), [&](const Piece& piece, std::uint32_t) {
        const PlacedPiece placed(piece, pose);
        const Bounds bounds = bounds_at(*placed, {});
        const auto keep_nearer = [&](const Piece& target) {
            const ShapeDistance found = measure(*placed, target);
            nearest = found.distance < nearest.distance ? found : nearest;
        };
        if (other.segments) {
            other.segments->search(
                [&](const Bounds& box) { return overlap(box, grown(bounds, greater(nearest.distance, 0))); },
                [&](std::uint32_t index) { keep_nearer(*other.segments->piece(index)); });
        } else {
            keep_nearer(other.piece);
        }
    });
    return nearest;
}

ShapeDistance measure(const Mover& own, const Mover& other) {
    if (own.geometry->kind() == Kind::boundary) {
        const auto [distance, points] = measure(other, own);
        return {distance, {points.on_other, points.on_own}};
    }
    const auto [distance, points] = nearest_pieces(*own.geometry, relative(other.pose, own.pose), *other.geometry);
    return {distance, {other.pose * points.on_own, other.pose * points.on_other}};
}

}  // namespace

Result<ShapeDistance> distance_between(const Shape& own, const Transform& own_transform, const Shape& other,
                                       const Transform& other_transform) {
    if (!is_finite(own_transform) || !is_finite(other_transform)) {
        return failure(ErrorCode::not_finite, __func__, "a transform is not finite");
    }
    const QueryShape first(own, own_transform);
    const QueryShape second(other, other_transform);
    if (!first || !second) {
        return failure(ErrorCode::out_of_range, __func__, "a shape is empty, or its transform leaves nothing of it");
    }
    const std::array movers{first.mover({}, 0), second.mover({}, 0)};
    if (movers[0].geometry->kind() == Kind::boundary && movers[1].geometry->kind() == Kind::boundary) {
        return failure(ErrorCode::wrong_kind, __func__, "both shapes are world boundaries");
    }
    return measure(movers[0], movers[1]);
}

}  // namespace graze

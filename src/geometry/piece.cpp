#include "geometry/piece.hpp"

namespace graze {
namespace {

/// Rises with the angle from `start` to `direction`, over the whole turn.
double turn_from(Vec2 start, Vec2 direction) {
    const double x = double{start.x} * direction.x + double{start.y} * direction.y;
    const double y = double{start.x} * direction.y - double{start.y} * direction.x;
    const double share = x / (std::abs(x) + std::abs(y));
    return y >= 0 ? 1 - share : 3 + share;
}

Bounds boundary_bounds(Vec2 point, Vec2 normal) {
    Bounds bounds{{-endless, -endless}, {endless, endless}};
    if (normal.x == 0) {
        (normal.y < 0 ? bounds.min : bounds.max).y = point.y;
    } else if (normal.y == 0) {
        (normal.x < 0 ? bounds.min : bounds.max).x = point.x;
    }
    return bounds;
}

}  // namespace

/// Normals turn steadily round a polygon, and the furthest vertex starts the first edge that has turned far enough.
std::uint32_t search_furthest(const Piece& piece, Vec2 direction) {
    const double wanted = turn_from(piece.normals[0], direction);
    std::uint32_t low = 1;
    std::uint32_t high = piece.count;
    while (low < high) {
        const std::uint32_t middle = (low + high) / 2;
        if (turn_from(piece.normals[0], piece.normals[middle]) < wanted) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low == piece.count ? 0 : low;
}

Bounds bounds_at(const Piece& piece, const Pose& pose) {
    if (piece.kind == Kind::boundary) {
        return boundary_bounds(pose * piece.vertices[0], rotated(pose.rotation, piece.normals[0]));
    }
    Bounds bounds = no_bounds;
    if (piece.count > few_vertices) {
        const Vec2 right = unrotated(pose.rotation, {1, 0});
        const Vec2 down = perpendicular(right);
        bounds = {{-reach_along(piece, -right), -reach_along(piece, -down)},
                  {reach_along(piece, right), reach_along(piece, down)}};
    } else {
        for (std::uint32_t index = 0; index < piece.count; ++index) {
            bounds = merged(bounds, rotated(pose.rotation, piece.vertices[index]));
        }
    }
    if (piece.is_oval) {
        const Vec2 right = unrotated(pose.rotation, {1, 0});
        const Vec2 half{piece.oval().reach_along(right), piece.oval().reach_along(perpendicular(right))};
        bounds = {bounds.min - half, bounds.max + half};
    }
    return moved(grown(bounds, piece.radius), pose.position);
}

}  // namespace graze

#include "collide/cast.hpp"

#include "collide/manifold.hpp"

namespace graze {
namespace {

/// Only the part of the motion along a separation ray sweeps it. Sideways it lifts its body onto steps instead.
std::optional<CastHit> cast_ray(const Piece& a, const Piece& b, Vec2 motion, float depth, float limit, Vec2 offset) {
    const Vec2 direction = a.is_ray() ? perpendicular(a.normals[0]) : -perpendicular(b.normals[0]);
    const float approach = -dot(motion, direction);
    if (approach <= 0) {
        return std::nullopt;
    }
    const Manifold ahead = collide(a, b, offset, approach * limit);
    const float fraction = greater((ahead.distance + depth) / approach, 0);
    return ahead.count > 0 && fraction <= limit ? std::optional(CastHit{fraction, ahead.normal, approach})
                                                : std::nullopt;
}

}  // namespace

std::optional<CastHit> cast(const Piece& a, const Piece& b, Vec2 motion, float depth, float limit, Vec2 offset) {
    if (a.is_ray() || b.is_ray()) {
        return cast_ray(a, b, motion, depth, limit, offset);
    }
    // Two segments have no depth to reach until they cross, so one is given some.
    Piece thick = b;
    if (a.kind == Kind::convex && b.kind == Kind::convex && a.count <= 2 && b.count <= 2 &&
        a.radius + b.radius < depth && !a.is_oval && !b.is_oval) {
        thick.radius += 2 * depth;
    }
    return advance(motion, depth, limit, [&](float fraction) {
        return separation(a, thick, offset + motion * fraction, Corners::square_if_sharp);
    });
}

}  // namespace graze

#include "collide/manifold.hpp"

#include <utility>

#include "geometry/probe.hpp"

namespace graze {
namespace {

Manifold single_point(Vec2 normal, Vec2 on_a, float gap) {
    return {normal, gap, 1, {ManifoldPoint{on_a, on_a + normal * gap, gap}}};
}

Manifold shifted(Manifold manifold, Vec2 by) {
    for (ManifoldPoint& point : manifold.points) {
        point.on_a += by;
        point.on_b += by;
    }
    return manifold;
}

/// A ray's radius is the margin of a query, which lengthens it.
Manifold collide_ray(const Piece& ray, const Piece& other, Vec2 offset, float margin) {
    const Vec2 direction = perpendicular(ray.normals[0]);
    const float reach = length(ray.vertices[1] - ray.vertices[0]) + ray.radius;
    const Vec2 from = ray.vertices[0];
    const float searched = reach + margin + other.skin_along(direction);
    const float unseen = other.count > 2 ? other.skin_along(direction) : (other.is_oval ? other.radius : 0);
    const std::optional<SurfaceHit> hit = enter(other, from - offset, direction * searched);
    const float gap = hit ? hit->fraction * searched - reach - unseen : infinity;
    if (!hit || gap > margin) {
        return {.distance = 0};
    }
    return single_point(ray.kind == Kind::sliding_ray ? -hit->normal : direction, from + direction * reach, gap);
}

/// Cuts the edge from `low` to `high`, which rises along `tangent`, to the span from 0 to `width`.
bool clip(Vec2& low, Vec2& high, Vec2 tangent, float width) {
    const float start = dot(low, tangent);
    const float end = dot(high, tangent);
    if (end < 0 || start > width) {
        return false;
    }
    const Vec2 slope = end > start ? (high - low) / (end - start) : Vec2{};
    low = start < 0 ? low - slope * start : low;
    high = end > width ? high - slope * (end - width) : high;
    return true;
}

/// The face of A unless B's is clearly better, so that a resting contact does not flip between the two.
Manifold collide_faces(const Piece& a, const Piece& b, Vec2 offset, float margin, const Separation& apart) {
    const float doubt = 0.002F * lesser(std::abs(apart.face_b.gap), 1) + rounding_at(extent_of(b.vertices[0] + offset));
    if (apart.face_b.gap > apart.face_a.gap + doubt) {
        return swapped(shifted(collide_with_face(b, apart.face_b.edge, a, -offset, margin), offset));
    }
    return collide_with_face(a, apart.face_a.edge, b, offset, margin);
}

/// How far to move `point` along an edge until it is level with some of that edge.
Vec2 way_into_span(const Piece& piece, std::uint32_t edge, Vec2 point) {
    const Vec2 tangent = perpendicular(piece.normals[edge]);
    const float before = dot(piece.vertices[edge] - point, tangent);
    const float after = dot(piece.vertices[piece.next(edge)] - point, tangent);
    return piece.kind == Kind::boundary ? Vec2{} : tangent * (greater(before, 0) + lesser(after, 0));
}

/// From the piece's core to the point of its surface whose normal is `direction`.
Vec2 skin_towards(const Piece& piece, Vec2 direction) {
    return piece.is_oval ? direction * piece.radius + piece.oval().furthest(direction) : direction * piece.radius;
}

/// For when clipping leaves nothing of pieces that do meet: the vertex that lies deepest beyond the widest face.
Manifold collide_vertex(const Piece& a, const Piece& b, Vec2 offset, const Separation& apart) {
    const Vec2 normal = apart.normal;
    if (apart.at_corner) {
        return single_point(normal, apart.corner_a + skin_towards(a, normal), apart.distance);
    }
    // Rounding hides that the centre of a large circle is a little past the end of the face.
    if (apart.face_a.gap >= apart.face_b.gap) {
        const Vec2 on_a =
            b.vertices[furthest(b, -normal)] + offset - (skin_towards(b, normal) + normal * apart.distance);
        const Vec2 on_core = a.is_oval ? on_a - a.oval().furthest(normal) : on_a;
        return single_point(normal, on_a + way_into_span(a, apart.face_a.edge, on_core), apart.distance);
    }
    return single_point(normal, a.vertices[furthest(a, normal)] + skin_towards(a, normal), apart.distance);
}

Manifold clip_to_face(const Piece& a, std::uint32_t edge, const Piece& b, Vec2 offset, float margin) {
    const Vec2 normal = a.normals[edge];
    const Vec2 tangent = perpendicular(normal);
    const Vec2 corner = a.vertices[edge];
    const std::uint32_t opposite = opposing_edge(b, normal);
    Vec2 low = b.vertices[b.next(opposite)] + (offset - corner);
    Vec2 high = b.vertices[opposite] + (offset - corner);
    if (dot(high - low, tangent) < 0) {
        std::swap(low, high);
    }
    Manifold manifold{.normal = normal};
    if (a.kind != Kind::boundary && !clip(low, high, tangent, dot(a.vertices[a.next(edge)] - corner, tangent))) {
        return manifold;
    }
    const auto add = [&](Vec2 vertex) {
        const float height = dot(vertex, normal);
        const float gap = height - a.radius - b.radius;
        manifold.distance = lesser(gap, manifold.distance);
        if (gap <= margin) {
            manifold.points[manifold.count++] = {corner + (vertex - normal * (height - a.radius)),
                                                 corner + (vertex - normal * b.radius), gap};
        }
    };
    if (low != high && dot(high - low, tangent) > 1e-3F * std::abs(dot(high - low, normal))) {
        add(low);
        add(high);
    } else {
        add(dot(low, normal) < dot(high, normal) ? low : high);
    }
    return manifold;
}

/// Seen along one normal, an oval piece is its core, moved out to where the oval has that normal.
Manifold clip_ovals_to_face(const Piece& a, std::uint32_t edge, const Piece& b, Vec2 offset, float margin) {
    const Vec2 shift_a = a.oval().furthest(a.normals[edge]);
    const Vec2 shift_b = b.oval().furthest(-a.normals[edge]);
    return shifted(clip_to_face(a, edge, b, offset + shift_b - shift_a, margin), shift_a);
}

Manifold collide_edges(const Piece& a, const Piece& b, Vec2 offset, float margin, const Separation& apart,
                       float radii) {
    Manifold manifold = collide_faces(a, b, offset, margin, apart);
    // Sharp corners that merely near each other get no contact: it would stop a box that is about to slide past.
    const bool lost_contact = manifold.count == 0 && (apart.distance <= 0 || radii > 0);
    // Edges that are not parallel meet at the very corner that clipping cuts off.
    const bool lost_corner =
        apart.at_corner && manifold.count > 0 && manifold.deepest().gap > apart.distance + 0.001F * radii;
    if (lost_contact || lost_corner) {
        manifold = collide_vertex(a, b, offset, apart);
    }
    manifold.distance = apart.distance;
    return manifold;
}

}  // namespace

Manifold collide_with_face(const Piece& a, std::uint32_t edge, const Piece& b, Vec2 offset, float margin) {
    return a.is_oval || b.is_oval ? clip_ovals_to_face(a, edge, b, offset, margin)
                                  : clip_to_face(a, edge, b, offset, margin);
}

Manifold collide(const Piece& a, const Piece& b, Vec2 offset, float margin) {
    if (a.is_ray()) {
        return collide_ray(a, b, offset, margin);
    }
    if (b.is_ray()) {
        return swapped(shifted(collide_ray(b, a, -offset, margin), offset));
    }
    return collide(a, b, offset, margin, separation(a, b, offset, Corners::square_if_sharp, margin));
}

Manifold collide(const Piece& a, const Piece& b, Vec2 offset, float margin, const Separation& apart) {
    if (!(apart.distance <= margin)) {
        return {.distance = apart.distance};
    }
    // A capsule that lies nearly flat needs two points even when its end overhangs.
    const bool has_two_edges = a.count > 1 && b.count > 1;
    const float radii = a.skin_along(apart.normal) + b.skin_along(apart.normal);
    const float face_distance = greater(apart.face_a.gap, apart.face_b.gap) + (radii - (a.radius + b.radius));
    const bool nearly_flat = has_two_edges && face_distance > 0.9995F * (apart.distance + radii);
    const bool has_one_point = (a.count == 1 && a.kind == Kind::convex) || (b.count == 1 && b.kind == Kind::convex);
    if (has_one_point || (apart.at_corner && !nearly_flat)) {
        return collide_vertex(a, b, offset, apart);
    }
    return collide_edges(a, b, offset, margin, apart, radii);
}

Manifold swapped(const Manifold& manifold) {
    Manifold result{-manifold.normal, manifold.distance, manifold.count, {}};
    for (std::uint32_t index = 0; index < manifold.count; ++index) {
        const ManifoldPoint& point = manifold.points[manifold.count - 1 - index];
        result.points[index] = {point.on_b, point.on_a, point.gap};
    }
    return result;
}

bool touch(const Piece& a, const Piece& b, Vec2 offset) {
    if (a.is_ray() || b.is_ray()) {
        return collide(a, b, offset, 0).count > 0;
    }
    return separation(a, b, offset, Corners::square_if_sharp, 0).distance <= 0;
}

}  // namespace graze

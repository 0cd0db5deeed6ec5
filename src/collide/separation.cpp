#include "collide/separation.hpp"

#include <initializer_list>

namespace graze {
namespace {

struct Segment {
    Vec2 from;
    Vec2 to;
};

Segment edge_of(const Piece& piece, std::uint32_t edge, Vec2 offset) {
    return {piece.vertices[edge] + offset, piece.vertices[piece.next(edge)] + offset};
}

/// The count is fixed for the common shapes, so that the inner loop unrolls.
template <std::uint32_t other_count>
FaceGap widest_face_against(const Piece& piece, const Piece& other, Vec2 offset) {
    Piece fixed = other;
    fixed.count = other_count == 0 ? other.count : other_count;
    FaceGap widest;
    for (std::uint32_t edge = 0; edge < piece.count; ++edge) {
        const Vec2 normal = piece.normals[edge];
        const float gap = dot(normal, offset - piece.vertices[edge]) - reach_along(fixed, -normal);
        widest.edge = gap > widest.gap ? edge : widest.edge;
        widest.gap = greater(gap, widest.gap);
    }
    return widest;
}

FaceGap widest_face(const Piece& piece, const Piece& other, Vec2 offset) {
    if (other.kind == Kind::boundary || (piece.count == 1 && piece.kind != Kind::boundary)) {
        return {};
    }
    switch (other.count) {
        case 1:
            return widest_face_against<1>(piece, other, offset);
        case 2:
            return widest_face_against<2>(piece, other, offset);
        case 4:
            return widest_face_against<4>(piece, other, offset);
        default:
            return widest_face_against<0>(piece, other, offset);
    }
}

/// From the closest point on `a` to the closest on `b`, for segments that do not cross.
Segment shortest_link(const Segment& a, const Segment& b) {
    Segment best{closest_on_segment(a.from, a.to, b.from), b.from};
    for (const Segment& link : {Segment{closest_on_segment(a.from, a.to, b.to), b.to},
                                Segment{a.from, closest_on_segment(b.from, b.to, a.from)},
                                Segment{a.to, closest_on_segment(b.from, b.to, a.to)}}) {
        best = length_squared(link.to - link.from) < length_squared(best.to - best.from) ? link : best;
    }
    return best;
}

void use_corner(Separation& result, const Segment& link, float distance, float radii) {
    result.distance = distance - radii;
    result.normal = (link.to - link.from) / distance;
    result.at_corner = true;
    result.corner_a = link.from;
}

Separation between_points(Vec2 a, Vec2 b, float radii) {
    Separation result{.distance = -radii, .normal = {0, -1}, .at_corner = true, .corner_a = a};
    if (const float distance = length(b - a); distance > 1e-18F) {
        use_corner(result, {a, b}, distance, radii);
    }
    return result;
}

/// The closest points of convex pieces lie on the widest face and the edge that opposes it.
void refine_at_corners(Separation& result, const Piece& a, const Piece& b, Vec2 offset) {
    const bool on_a = result.face_a.gap >= result.face_b.gap;
    const Segment edge_a = edge_of(a, on_a ? result.face_a.edge : opposing_edge(a, -result.normal), {});
    const Segment edge_b = edge_of(b, on_a ? opposing_edge(b, result.normal) : result.face_b.edge, offset);
    const Segment& face = on_a ? edge_a : edge_b;
    const Segment& other = on_a ? edge_b : edge_a;
    const bool from_is_nearer = (dot(other.to - other.from, result.normal) > 0) == on_a;
    const float along = dot((from_is_nearer ? other.from : other.to) - face.from, face.to - face.from);
    if (along >= 0 && along <= length_squared(face.to - face.from)) {
        return;
    }
    const Segment link = shortest_link(edge_a, edge_b);
    const float distance = length(link.to - link.from);
    const float gap = greater(greater(result.face_a.gap, result.face_b.gap), 0);
    if (distance > gap + rounding_at(extent_of(link.from)) + 1e-18F) {
        use_corner(result, link, distance, a.radius + b.radius);
    }
}

}  // namespace

std::uint32_t opposing_edge(const Piece& piece, Vec2 normal) {
    const std::uint32_t vertex = furthest(piece, -normal);
    const std::uint32_t before = piece.previous(vertex);
    return dot(piece.normals[before], normal) < dot(piece.normals[vertex], normal) ? before : vertex;
}

Separation separation(const Piece& a, const Piece& b, Vec2 offset, Corners corners, float enough) {
    const float radii = a.radius + b.radius;
    const bool both_convex = a.kind == Kind::convex && b.kind == Kind::convex;
    if (both_convex && a.count + b.count == 2) {
        return between_points(a.vertices[0], b.vertices[0] + offset, radii);
    }
    Separation result;
    result.face_a = widest_face(a, b, offset);
    if (result.face_a.gap - radii <= enough) {
        result.face_b = widest_face(b, a, -offset);
    }
    const bool on_a = result.face_a.gap >= result.face_b.gap;
    const float gap = on_a ? result.face_a.gap : result.face_b.gap;
    result.distance = gap - radii;
    result.normal = on_a ? a.normals[result.face_a.edge] : -b.normals[result.face_b.edge];
    if (!both_convex || result.distance > enough) {
        return result;
    }
    // Faces cannot part two segments on one line, whose gap is 0 give or take rounding.
    const bool both_thin = a.count <= 2 && b.count <= 2;
    const bool in_line =
        both_thin && gap > -4 * rounding_at(extent_of(a.vertices[0]) + extent_of(b.vertices[0] + offset));
    if (in_line || (gap > 0 && (radii > 0 || corners == Corners::exact))) {
        refine_at_corners(result, a, b, offset);
    }
    return result;
}

}  // namespace graze

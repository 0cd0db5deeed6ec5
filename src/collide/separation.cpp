#include "collide/separation.hpp"

#include <algorithm>
#include <span>

#include "base/platform.hpp"
#include "collide/oval_sum.hpp"

#include <initializer_list>
#include "base/small_vector.hpp"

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

bool has_faces_towards(const Piece& piece, const Piece& other) {
    return other.kind != Kind::boundary && (piece.count > 1 || piece.kind == Kind::boundary);
}

FaceGap widest_face(const Piece& piece, const Piece& other, Vec2 offset) {
    if (!has_faces_towards(piece, other)) {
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
    if (a.from == a.to) {
        return {a.from, closest_on_segment(b.from, b.to, a.from)};
    }
    Segment best{closest_on_segment(a.from, a.to, b.from), b.from};
    if (b.from == b.to) {
        return best;
    }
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

/// Takes the wider of the two faces as the answer.
void use_widest_face(Separation& result, const Piece& a, const Piece& b) {
    const bool on_a = result.face_a.gap >= result.face_b.gap;
    result.distance = (on_a ? result.face_a.gap : result.face_b.gap) - (a.radius + b.radius);
    result.normal = on_a ? a.normals[result.face_a.edge] : -b.normals[result.face_b.edge];
}

FaceGap widest_face_with_ovals(const Piece& piece, const Piece& other, Vec2 offset, const OvalSum& ovals) {
    FaceGap widest;
    for (std::uint32_t edge = 0; has_faces_towards(piece, other) && edge < piece.count; ++edge) {
        const Vec2 normal = piece.normals[edge];
        const float gap =
            dot(normal, offset - piece.vertices[edge]) - reach_along(other, -normal) - ovals.reach_along(normal);
        widest = gap > widest.gap ? FaceGap{gap, edge} : widest;
    }
    return widest;
}

/// Whether the deepest point of `other` is level with some of the face and not far behind it. Then no corner is nearer.
bool bears_on_face(const Piece& piece, FaceGap face, const Piece& other, Vec2 offset, const OvalSum& ovals) {
    const std::uint32_t edge = face.edge;
    const Vec2 normal = piece.normals[edge];
    const Vec2 deepest = other.vertices[furthest(other, -normal)] + offset - ovals.furthest(normal);
    return face.gap > -ovals.sharpest_radius() && cross(normal, deepest - piece.vertices[edge]) >= 0 &&
           cross(normal, deepest - piece.vertices[piece.next(edge)]) <= 0;
}

/// Seeks the two vertices that are nearest. Each try gives a normal, along which most others are seen to be further.
void refine_at_ovals(Separation& result, const Piece& a, const Piece& b, Vec2 offset, const OvalSum& ovals) {
    constexpr int most_tries = 8;
    SmallVector<Vec2, 256> links;
    for (const Vec2 from : std::span(a.vertices, a.count)) {
        for (const Vec2 to : std::span(b.vertices, b.count)) {
            links.push_back(to + offset - from);
        }
    }
    float least = infinity;
    Vec2 normal;
    for (int tries = 0; tries < most_tries && !links.empty(); ++tries) {
        const auto nearness = [&](Vec2 it) { return dot(it, tries == 0 ? ovals.gradient_at(it) : normal); };
        const Vec2 link = std::ranges::min(links, {}, nearness);
        const OvalSum::Parting parting = ovals.part_from(link, infinity);
        const auto gap_of = [&](Vec2 it) { return parting.gap + dot(parting.normal, it - link); };
        const Vec2 corner = a.vertices[furthest(a, parting.normal)];
        const float distance =
            gap_of(b.vertices[furthest(b, -parting.normal)] + offset - corner) - (a.radius + b.radius);
        if (distance > result.distance) {
            result = {distance, parting.normal, result.face_a, result.face_b, true, corner};
        }
        least = lesser(parting.gap, least);
        const Vec2* end = std::remove_if(links.begin(), links.end(), [&](Vec2 it) { return !(gap_of(it) < least); });
        links.resize(static_cast<std::uint32_t>(end - links.begin()));
        normal = parting.normal;
    }
}

/// Exact, but for an overlap that is deeper than an oval is thin, whose depth may come out too large.
GRAZE_NEVER_INLINE Separation separation_of_ovals(const Piece& a, const Piece& b, Vec2 offset, float enough) {
    const OvalSum ovals(a.oval(), b.oval());
    const bool both_convex = a.kind == Kind::convex && b.kind == Kind::convex;
    if (both_convex && a.count + b.count == 2) {
        const float radii = a.radius + b.radius;
        const auto [normal, gap] = ovals.part_from(b.vertices[0] + offset - a.vertices[0], enough + radii);
        return {.distance = gap - radii, .normal = normal, .at_corner = true, .corner_a = a.vertices[0]};
    }
    Separation result{.face_a = widest_face_with_ovals(a, b, offset, ovals),
                      .face_b = widest_face_with_ovals(b, a, -offset, ovals)};
    use_widest_face(result, a, b);
    const bool on_a = result.face_a.gap >= result.face_b.gap;
    if (both_convex && result.distance <= enough &&
        !(on_a ? bears_on_face(a, result.face_a, b, offset, ovals)
               : bears_on_face(b, result.face_b, a, -offset, ovals))) {
        refine_at_ovals(result, a, b, offset, ovals);
    }
    return result;
}

/// For a circle as B, which is the commonest case: its centre is nearest to the widest face, or to an end of that.
Separation separation_from_circle(const Piece& a, const Piece& b, Vec2 offset) {
    const float radii = a.radius + b.radius;
    const FaceGap face = widest_face_against<1>(a, b, offset);
    Separation result{face.gap - radii, a.normals[face.edge], face};
    const Vec2 center = b.vertices[0] + offset;
    const Vec2 corner = closest_on_segment(a.vertices[face.edge], a.vertices[a.next(face.edge)], center);
    if (face.gap > 0 && (corner == a.vertices[face.edge] || corner == a.vertices[a.next(face.edge)])) {
        if (const float distance = length(center - corner);
            distance > face.gap + rounding_at(extent_of(corner)) + 1e-18F) {
            use_corner(result, {corner, center}, distance, radii);
        }
    }
    return result;
}

/// It returns only `result`, which is thus built in place. Copying a struct that was just written stalls the processor.
Separation separation_of_polygons(const Piece& a, const Piece& b, Vec2 offset, Corners corners, float enough) {
    const float radii = a.radius + b.radius;
    Separation result;
    result.face_a = widest_face(a, b, offset);
    if (result.face_a.gap - radii <= enough) {
        result.face_b = widest_face(b, a, -offset);
    }
    use_widest_face(result, a, b);
    if (a.kind != Kind::convex || b.kind != Kind::convex || result.distance > enough) {
        return result;
    }
    // Faces cannot part two segments on one line, whose gap is 0 give or take rounding.
    const float gap = greater(result.face_a.gap, result.face_b.gap);
    const bool both_thin = a.count <= 2 && b.count <= 2;
    const bool in_line =
        both_thin && gap > -4 * rounding_at(extent_of(a.vertices[0]) + extent_of(b.vertices[0] + offset));
    if (in_line || (gap > 0 && (radii > 0 || corners == Corners::exact))) {
        refine_at_corners(result, a, b, offset);
    }
    return result;
}

}  // namespace

std::uint32_t opposing_edge(const Piece& piece, Vec2 normal) {
    const std::uint32_t vertex = furthest(piece, -normal);
    const std::uint32_t before = piece.previous(vertex);
    return dot(piece.normals[before], normal) < dot(piece.normals[vertex], normal) ? before : vertex;
}

Separation separation(const Piece& a, const Piece& b, Vec2 offset, Corners corners, float enough) {
    if (a.is_oval || b.is_oval) [[unlikely]] {
        return separation_of_ovals(a, b, offset, enough);
    }
    if (a.kind == Kind::convex && b.kind == Kind::convex && a.count + b.count == 2) {
        return between_points(a.vertices[0], b.vertices[0] + offset, a.radius + b.radius);
    }
    if (a.count > 2 && b.count == 1 && b.radius > 0 && b.kind == Kind::convex) {
        return separation_from_circle(a, b, offset);
    }
    return separation_of_polygons(a, b, offset, corners, enough);
}

}  // namespace graze

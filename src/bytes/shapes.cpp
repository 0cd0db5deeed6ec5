#include "bytes/shapes.hpp"

#include "bytes/records.hpp"

namespace graze {
namespace {

/// Each is followed by a radius and a list of points.
enum class StoredShape : std::uint8_t {
    rounded,    ///< A circle or a capsule, by the centre of its upper cap.
    rectangle,  ///< By its top left corner.
    convex,
    concave,
    boundary,        ///< By a point on its edge, and its normal.
    separation_ray,  ///< This and the next, by their tips.
    sliding_ray,
};

struct Outline {
    StoredShape kind = StoredShape::convex;
    float radius = 0;
    std::vector<Vec2> points;
};

/// A tree that is built from these numbers its segments as `segments` does.
std::vector<Vec2> ends_of(const Segments& segments) {
    std::vector<Vec2> ends;
    for (std::uint32_t index = 0; index < segments.size(); ++index) {
        const HeldPiece piece = segments.piece(index);
        ends.insert(ends.end(), piece->vertices, piece->vertices + 2);
    }
    return ends;
}

Outline outline_of(const Geometry& source) {
    const Piece& piece = source.piece;
    if (source.segments) {
        return {StoredShape::concave, 0, ends_of(*source.segments)};
    }
    if (piece.kind == Kind::boundary) {
        return {StoredShape::boundary, 0, {piece.vertices[0], piece.normals[0]}};
    }
    if (piece.is_ray()) {
        return {piece.kind == Kind::sliding_ray ? StoredShape::sliding_ray : StoredShape::separation_ray,
                0,
                {piece.vertices[1]}};
    }
    if (source.half_open || piece.radius > 0) {
        return {source.half_open ? StoredShape::rectangle : StoredShape::rounded, piece.radius, {piece.vertices[0]}};
    }
    return {StoredShape::convex, 0, {piece.vertices, piece.vertices + piece.count}};
}

/// Empty if it makes no sense.
Shape shape_of(const Outline& outline) {
    const std::vector<Vec2>& points = outline.points;
    switch (outline.kind) {
        case StoredShape::rounded:
            return Shape::circle(outline.radius)
                       ? Geometry::to_shape(
                             make_convex(std::array{Vec2{0, points[0].y}, Vec2{0, -points[0].y}}, outline.radius))
                       : Shape{};
        case StoredShape::rectangle:
            return *Shape::rectangle(-points[0]);
        case StoredShape::convex:
            return *Shape::convex(points);
        case StoredShape::concave:
            return *Shape::concave(points);
        case StoredShape::boundary:
            return std::abs(length(points.back()) - 1) < 1e-3F
                       ? Geometry::to_shape(make_boundary(points[0], points.back()))
                       : Shape{};
        case StoredShape::separation_ray:
        case StoredShape::sliding_ray:
            return *Shape::separation_ray(points[0].y, outline.kind == StoredShape::sliding_ray);
    }
    return {};
}

}  // namespace

void write_shape(Writer& writer, const Geometry& source) {
    const Outline outline = outline_of(source);
    stored::transfer(writer, outline.kind, outline.radius, outline.points);
}

Shape read_shape(Reader& reader) {
    Outline outline;
    stored::transfer(reader, outline.kind, outline.radius, outline.points);
    const bool has_points = !outline.points.empty() && is_finite(outline.points[0] * 0.5F);
    Shape shape = has_points ? shape_of(outline) : Shape{};
    reader.require(shape != Shape{}, "a shape makes no sense");
    return shape;
}

}  // namespace graze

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

Outline outline_of(const ShapeDescription& shape) {
    switch (shape.kind) {
        case ShapeKind::circle:
        case ShapeKind::capsule:
            return {StoredShape::rounded, shape.radius, {shape.points[0]}};
        case ShapeKind::rectangle:
            return {StoredShape::rectangle, 0, {shape.points[0]}};
        case ShapeKind::concave:
            return {StoredShape::concave, 0, shape.points};
        case ShapeKind::world_boundary:
            return {StoredShape::boundary, 0, shape.points};
        case ShapeKind::separation_ray:
            return {
                shape.slide_on_slope ? StoredShape::sliding_ray : StoredShape::separation_ray, 0, {shape.points[1]}};
        default:
            return {StoredShape::convex, 0, shape.points};
    }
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
    const Outline outline = outline_of(describe(source));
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

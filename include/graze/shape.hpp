#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "graze/math.hpp"
#include "graze/result.hpp"

namespace graze {

namespace detail {
struct Geometry;
}  // namespace detail

enum class ShapeKind : std::uint8_t {
    empty,
    circle,          ///< Its centre.
    capsule,         ///< The centres of its caps.
    rectangle,       ///< Its corners, in turn.
    segment,         ///< Its ends.
    convex,          ///< The corners of its hull, in turn.
    concave,         ///< The two ends of each segment.
    world_boundary,  ///< A point on its edge, and then its unit normal.
    separation_ray,  ///< The origin and its tip.
};

/// A shape's numbers. Each kind says what its points are.
struct ShapeDescription {
    ShapeKind kind = ShapeKind::empty;
    std::vector<Vec2> points{};
    float radius = 0;
    bool slide_on_slope = false;
};

/// Geometry that never changes. Copies are cheap and share it, among any objects, worlds and threads.
/// Making one fails for a value that is not finite, a negative size, or more than `max_vertices` points.
class Shape {
public:
    /// The empty shape, which touches nothing.
    Shape() = default;

    static Result<Shape> circle(float radius);
    /// Centred on the origin. It contains the points of its left and top edges, but not those of the other two.
    static Result<Shape> rectangle(Vec2 half_size);
    /// Upright and centred. `height` includes the caps; a capsule is never lower than it is wide.
    static Result<Shape> capsule(float radius, float height);
    /// Two-sided, with no inside.
    static Result<Shape> segment(Vec2 a, Vec2 b);
    /// The convex hull of `points`, which may come in any order.
    static Result<Shape> convex(std::span<const Vec2> points);
    /// A segment for each two points, with no inside. Fails for an odd count. Two concave shapes never touch.
    static Result<Shape> concave(std::span<const Vec2> segment_ends);
    /// Solid without limit where `normal . point < distance`. Fails for a zero normal. Two boundaries never touch.
    static Result<Shape> world_boundary(Vec2 normal, float distance);
    /// A leg from the origin along +Y. It is pushed out of what it enters along itself or, with `slide_on_slope`,
    /// along the surface's normal. Points, rays and other separation rays never hit it.
    static Result<Shape> separation_ray(float length, bool slide_on_slope = false);

    /// By what it is, and not by how it was made: a capsule as low as it is wide is a circle.
    [[nodiscard]] ShapeDescription describe() const;

    /// True for copies of one shape, not for two shapes that look alike.
    friend bool operator==(const Shape&, const Shape&) = default;

private:
    friend struct detail::Geometry;
    std::shared_ptr<const detail::Geometry> geometry_;
};

/// A shape somewhere, and everywhere that it passes along `motion`.
struct ShapeSweep {
    Shape shape{};
    Transform transform{};
    Vec2 motion{};
};

/// Where two shapes touch. `on_other - on_own` is the way out for the first.
struct PointPair {
    Vec2 on_own{};
    Vec2 on_other{};
};

/// Whether two shapes touch, with no world involved. `points`, if given, is replaced by the contacts, deepest first.
/// Fails for a value that is not finite. Safe on any thread.
Result<bool> shapes_touch(const ShapeSweep& own, const ShapeSweep& other, std::vector<PointPair>* points = nullptr);

struct ShapeDistance {
    float distance = 0;  ///< Negative for an overlap: its depth.
    PointPair points{};  ///< Where they are nearest, or deepest.
};

/// With no world involved. A separation ray counts as its segment. Fails for a transform that is not finite, an empty
/// shape, and two world boundaries. Safe on any thread.
Result<ShapeDistance> distance_between(const Shape& own, const Transform& own_transform, const Shape& other,
                                       const Transform& other_transform);

}  // namespace graze

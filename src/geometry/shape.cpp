#include "graze/shape.hpp"

#include <algorithm>
#include <array>

#include "base/failure.hpp"
#include "geometry/geometry.hpp"

namespace graze {
namespace {

Status check_sizes(const char* call, Vec2 sizes) {
    if (!is_finite(sizes)) {
        return failure(ErrorCode::not_finite, call, "a size is not finite");
    }
    if (sizes.x < 0 || sizes.y < 0) {
        return failure(ErrorCode::out_of_range, call, "a size is negative");
    }
    return {};
}

Status check_points(const char* call, std::span<const Vec2> points) {
    if (points.size() > max_vertices) {
        return failure(ErrorCode::limit_reached, call, "there are more points than max_vertices");
    }
    if (!std::all_of(points.begin(), points.end(), [](Vec2 point) { return is_finite(point); })) {
        return failure(ErrorCode::not_finite, call, "a point is not finite");
    }
    return {};
}

Result<Shape> checked_convex(const char* call, std::span<const Vec2> points) {
    if (const Status status = check_points(call, points); !status) {
        return status.error();
    }
    return points.empty() ? Shape{} : Geometry::to_shape(make_convex(points, 0));
}

}  // namespace

Result<Shape> Shape::circle(float radius) {
    if (const Status status = check_sizes(__func__, {radius, 0}); !status) {
        return status.error();
    }
    return Geometry::to_shape(make_convex(std::array{Vec2{}}, radius));
}

Result<Shape> Shape::rectangle(Vec2 half_size) {
    if (const Status status = check_sizes(__func__, half_size); !status) {
        return status.error();
    }
    const Vec2 other_diagonal{half_size.x, -half_size.y};
    std::shared_ptr<Geometry> geometry =
        make_convex(std::array{half_size, other_diagonal, -half_size, -other_diagonal}, 0);
    geometry->half_open = true;
    return Geometry::to_shape(std::move(geometry));
}

Result<Shape> Shape::capsule(float radius, float height) {
    if (const Status status = check_sizes(__func__, {radius, height}); !status) {
        return status.error();
    }
    const Vec2 end{0, greater(height / 2 - radius, 0)};
    return Geometry::to_shape(make_convex(std::array{-end, end}, radius));
}

Result<Shape> Shape::segment(Vec2 a, Vec2 b) {
    return checked_convex(__func__, std::array{a, b});
}

Result<Shape> Shape::convex(std::span<const Vec2> points) {
    return checked_convex(__func__, points);
}

Result<Shape> Shape::concave(std::span<const Vec2> segment_ends) {
    if (const Status status = check_points(__func__, segment_ends); !status) {
        return status.error();
    }
    if (segment_ends.size() % 2 != 0) {
        return failure(ErrorCode::out_of_range, __func__, "the number of points is odd; each segment takes two");
    }
    return segment_ends.empty() ? Shape{} : Geometry::to_shape(make_concave(segment_ends));
}

Result<Shape> Shape::world_boundary(Vec2 normal, float distance) {
    if (!is_finite(normal) || !is_finite(distance)) {
        return failure(ErrorCode::not_finite, __func__, "the normal or the distance is not finite");
    }
    const Vec2 unit = normalized(normal);
    if (unit == Vec2{} || !is_finite(distance / length(normal))) {
        return failure(ErrorCode::out_of_range, __func__, "the normal is too short to have a direction");
    }
    return Geometry::to_shape(make_boundary(unit * (distance / length(normal)), unit));
}

Result<Shape> Shape::separation_ray(float length, bool slide_on_slope) {
    if (const Status status = check_sizes(__func__, {length, 0}); !status) {
        return status.error();
    }
    return Geometry::to_shape(make_ray({}, {0, length}, slide_on_slope ? Kind::sliding_ray : Kind::separation_ray));
}

ShapeDescription Shape::describe() const {
    return geometry_ != nullptr ? graze::describe(*geometry_) : ShapeDescription{};
}

}  // namespace graze

#pragma once

/// Short ways to make shapes and objects that are known to be valid.

#include <vector>

#include "graze/world.hpp"

namespace graze::test {

inline constexpr float tick = 1.0F / 60;

inline Shape ball(float radius) {
    return *Shape::circle(radius);
}
inline Shape box(float half_width, float half_height) {
    return *Shape::rectangle({half_width, half_height});
}
inline Shape line(Vec2 a, Vec2 b) {
    return *Shape::segment(a, b);
}
inline Shape polygon(const std::vector<Vec2>& points) {
    return *Shape::convex(points);
}
/// Segments from each point to the next.
inline Shape outline(const std::vector<Vec2>& points) {
    std::vector<Vec2> ends;
    for (std::size_t i = 1; i < points.size(); ++i) {
        ends.insert(ends.end(), {points[i - 1], points[i]});
    }
    return *Shape::concave(ends);
}

inline Transform at(float x, float y) {
    return Transform::at({x, y});
}

inline ObjectId add_fixed(World& world, const Shape& shape, const Transform& transform, Filter filter = {}) {
    return *world.create_body({transform, shape, filter, {}, {.mode = BodyMode::fixed}});
}

inline ObjectId add_kinematic(World& world, const Shape& shape, const Transform& transform, Filter filter = {}) {
    return *world.create_body({transform, shape, filter, {}, {.mode = BodyMode::kinematic}});
}

inline ObjectId add_rigid(World& world, const Shape& shape, const Transform& transform, Vec2 velocity = {},
                          const BodySettings& settings = {}) {
    return *world.create_body({transform, shape, {}, {velocity}, settings});
}

inline ObjectId add_area(World& world, const Shape& shape, const Transform& transform, Filter filter = {},
                         const AreaSettings& settings = {}) {
    return *world.create_area({transform, shape, filter, settings});
}

/// Its top is at y = 0.
inline ObjectId add_floor(World& world) {
    return add_fixed(world, box(5000, 50), at(0, 50));
}

inline void make_one_way(World& world, ObjectId body, float margin = 1) {
    ShapeInstance instance = *world.shape(body, 0);
    instance.one_way = true;
    instance.one_way_margin = margin;
    world.set_shape(body, 0, instance);
}

inline Vec2 position(const World& world, ObjectId object) {
    return world.transform(object)->origin;
}

}  // namespace graze::test

#include "overlay/outlines.hpp"

#include <algorithm>
#include <numbers>

#include "binding/geometry.hpp"

namespace graze::gd {
namespace {

void add_loop(Lines& lines, std::span<const Vec2> points, const Transform& to_screen) {
    for (std::size_t index = 0; index < points.size(); ++index) {
        lines.insert(lines.end(), {to_screen * points[index], to_screen * points[(index + 1) % points.size()]});
    }
}

void add_capsule(Lines& lines, float radius, float height, const Transform& to_screen) {
    constexpr std::size_t points_per_cap = 17;
    const Vec2 to_cap{0, std::max(height / 2 - radius, 0.0F)};
    std::array<Vec2, 2 * points_per_cap> points;
    for (std::size_t index = 0; index < points_per_cap; ++index) {
        const float angle = std::numbers::pi_v<float> * static_cast<float>(index) / (points_per_cap - 1);
        points[index] = to_cap + Vec2{std::cos(angle), std::sin(angle)} * radius;
        points[index + points_per_cap] = -points[index];
    }
    add_loop(lines, points, to_screen);
}

void add_boundary(Lines& lines, Vec2 normal, float offset, const Transform& to_screen) {
    constexpr float reach = 1e5F;
    const float length = distance(normal, {});
    const Vec2 foot = normal * (offset / (length * length));
    const Vec2 along = Vec2{-normal.y, normal.x} * (reach / length);
    lines.insert(lines.end(), {to_screen * (foot - along), to_screen * (foot + along)});
}

}  // namespace

void add_outline(Lines& lines, const ShapeRecord& shape, const Transform& to_screen) {
    const Variant& data = shape.data;
    if (data.is_nil()) {
        return;
    }
    switch (shape.type) {
        case physics::SHAPE_WORLD_BOUNDARY: {
            const auto plane = data.as<Array>();
            return add_boundary(lines, plane.items()[0].as<Vec2>(), plane.items()[1].as<float>(), to_screen);
        }
        case physics::SHAPE_SEPARATION_RAY:
            return add_arrow(lines, to_screen.origin,
                             to_screen * Vec2{0, data.as<Dictionary>().get("length").as<float>()});
        case physics::SHAPE_SEGMENT:
            lines.insert(lines.end(), {to_screen * data.as<Rect2>().position, to_screen * data.as<Rect2>().size});
            return;
        case physics::SHAPE_CIRCLE:
            return add_capsule(lines, data.as<float>(), 0, to_screen);
        case physics::SHAPE_RECTANGLE:
            return add_box(lines, {-data.as<Vec2>(), data.as<Vec2>()}, to_screen);
        case physics::SHAPE_CAPSULE:
            return add_capsule(lines, data.as<Vec2>().x, data.as<Vec2>().y, to_screen);
        case physics::SHAPE_CONVEX_POLYGON:
            return add_loop(lines, data.as<PackedVector2Array>().items(), to_screen);
        default:
            std::ranges::transform(data.as<PackedVector2Array>().items(), std::back_inserter(lines),
                                   [&](Vec2 end) { return to_screen * end; });
    }
}

void add_box(Lines& lines, const Bounds& box, const Transform& to_screen) {
    add_loop(lines, std::array{box.min, Vec2{box.max.x, box.min.y}, box.max, Vec2{box.min.x, box.max.y}}, to_screen);
}

void add_arrow(Lines& lines, Vec2 from, Vec2 to) {
    constexpr float shortest = 14;
    constexpr float head = 8;
    const float length = distance(from, to);
    const Vec2 forward = length > 1 ? (to - from) / length : Vec2{1, 0};
    const Vec2 side = Vec2{-forward.y, forward.x} * (head / 2);
    const Vec2 tip = from + side + forward * std::max(length, shortest);
    const Vec2 neck = tip - forward * head;
    lines.insert(lines.end(), {from + side, tip, neck + side, tip, neck - side, tip});
}

}  // namespace graze::gd

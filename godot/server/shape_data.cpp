#include "server/shape_data.hpp"

#include "binding/log.hpp"

namespace graze::gd {
namespace {

constexpr const char* call = "shape_set_data";

std::optional<ShapeData> checked(Result<Shape> shape, Variant data) {
    if (!check(call, shape)) {
        return std::nullopt;
    }
    return ShapeData{*std::move(shape), std::move(data)};
}

std::optional<ShapeData> refuse(const char* wanted, const Variant& data) {
    log_error(call, std::string(wanted) + "; this " + data.type_name() + " is not that");
    return std::nullopt;
}

/// Both are nil unless `data` is an array of two.
std::array<Variant, 2> pair_in(const Variant& data) {
    const auto array = data.as<Array>();
    const std::span<const Variant> items = array.items();
    return items.size() == 2 ? std::array{items[0], items[1]} : std::array<Variant, 2>{};
}

std::optional<ShapeData> read_world_boundary(const Variant& data) {
    const auto [first, second] = pair_in(data);
    if (!first.is<Vec2>() || !second.is<float>()) {
        return refuse("a world boundary takes [normal, distance]", data);
    }
    const auto normal = first.as<Vec2>();
    const auto distance = second.as<float>();
    return checked(Shape::world_boundary(normal, distance), Array::of({normal, distance}));
}

std::optional<ShapeData> read_separation_ray(const Variant& data) {
    const auto given = data.as<Dictionary>();
    const Variant length = given.get("length");
    const Variant slides = given.get("slide_on_slope");
    if (!length.is<float>() || !(slides.is_nil() || slides.is<bool>())) {
        return refuse("a separation ray takes {length, slide_on_slope}", data);
    }
    Dictionary kept;
    kept.set("length", length.as<float>());
    kept.set("slide_on_slope", slides.as<bool>());
    return checked(Shape::separation_ray(length.as<float>(), slides.as<bool>()), kept);
}

std::optional<ShapeData> read_capsule(const Variant& data) {
    Vec2 size = data.as<Vec2>();
    if (!data.is<Vec2>()) {
        const auto [height, radius] = pair_in(data);
        if (!height.is<float>() || !radius.is<float>()) {
            return refuse("a capsule takes Vector2(radius, height) or [height, radius]", data);
        }
        size = {radius.as<float>(), height.as<float>()};
    }
    return checked(Shape::capsule(size.x, size.y), size);
}

std::optional<ShapeData> read_points(Result<Shape> (*make)(std::span<const Vec2>), const PackedVector2Array& points) {
    return checked(points.empty() ? Shape() : make(points.items()), points);
}

std::optional<ShapeData> read_convex(const Variant& data) {
    constexpr std::size_t floats_per_point = 4;
    if (data.is<PackedVector2Array>()) {
        return read_points(Shape::convex, data.as<PackedVector2Array>());
    }
    const auto packed = data.as<PackedFloat32Array>();
    const std::span<const float> floats = packed.items();
    if (!data.is<PackedFloat32Array>() || floats.size() % floats_per_point != 0) {
        return refuse("a convex polygon takes points, or four floats for each point", data);
    }
    PackedVector2Array points;
    const float* next = floats.data();
    for (Vec2& point : points.allocate(floats.size() / floats_per_point)) {
        point = {next[0], next[1]};
        next += floats_per_point;
    }
    return read_points(Shape::convex, points);
}

}  // namespace

std::optional<ShapeData> read_shape_data(physics::ShapeType type, const Variant& data) {
    switch (type) {
        case physics::SHAPE_WORLD_BOUNDARY:
            return read_world_boundary(data);
        case physics::SHAPE_SEPARATION_RAY:
            return read_separation_ray(data);
        case physics::SHAPE_SEGMENT: {
            const auto ends = data.as<Rect2>();
            return data.is<Rect2>() ? checked(Shape::segment(ends.position, ends.size), ends)
                                    : refuse("a segment takes a Rect2 of its two ends", data);
        }
        case physics::SHAPE_CIRCLE:
            return data.is<float>() ? checked(Shape::circle(data.as<float>()), data.as<float>())
                                    : refuse("a circle takes a radius", data);
        case physics::SHAPE_RECTANGLE:
            return data.is<Vec2>() ? checked(Shape::rectangle(data.as<Vec2>()), data.as<Vec2>())
                                   : refuse("a rectangle takes a Vector2 of half its size", data);
        case physics::SHAPE_CAPSULE:
            return read_capsule(data);
        case physics::SHAPE_CONVEX_POLYGON:
            return read_convex(data);
        default:
            return data.is<PackedVector2Array>() ? read_points(Shape::concave, data.as<PackedVector2Array>())
                                                 : refuse("a concave polygon takes points in pairs", data);
    }
}

}  // namespace graze::gd

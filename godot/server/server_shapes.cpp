#include "base/platform.hpp"
#include "server/lifetime.hpp"
#include "server/server.hpp"
#include "server/shape_data.hpp"
#include "server/space_state.hpp"

namespace graze::gd {
namespace {

Rid create_shape(physics::ShapeType type) {
    const Call call(Intent::write);
    const Rid rid = store->shapes.add(Kind::shape);
    store->shapes[index_of(rid)].type = type;
    return rid;
}

physics::ShapeType type_of(Rid shape, const char* name = GRAZE_CALLER_NAME()) {
    const Call call(Intent::read, name);
    const ShapeRecord* const record = call.shape(shape);
    return record != nullptr ? record->type : physics::SHAPE_CUSTOM;
}

bool collide(const Call& call, const ShapeSweep& own, const ShapeSweep& other, void* results, std::int32_t max_results,
             std::int32_t* result_count) {
    std::vector<PointPair> pairs;
    const Result<bool> touch = shapes_touch(own, other, max_results > 0 ? &pairs : nullptr);
    *result_count = write_pairs(pairs, results, max_results);
    return call.check(touch) && *touch;
}

}  // namespace

Rid Server::world_boundary_shape_create() {
    return create_shape(physics::SHAPE_WORLD_BOUNDARY);
}

Rid Server::separation_ray_shape_create() {
    return create_shape(physics::SHAPE_SEPARATION_RAY);
}

Rid Server::segment_shape_create() {
    return create_shape(physics::SHAPE_SEGMENT);
}

Rid Server::circle_shape_create() {
    return create_shape(physics::SHAPE_CIRCLE);
}

Rid Server::rectangle_shape_create() {
    return create_shape(physics::SHAPE_RECTANGLE);
}

Rid Server::capsule_shape_create() {
    return create_shape(physics::SHAPE_CAPSULE);
}

Rid Server::convex_polygon_shape_create() {
    return create_shape(physics::SHAPE_CONVEX_POLYGON);
}

Rid Server::concave_polygon_shape_create() {
    return create_shape(physics::SHAPE_CONCAVE_POLYGON);
}

void Server::shape_set_data(Rid shape, const Variant& data) {
    // The geometry is built outside the lock, so that a loading thread's large outline does not hold up a frame.
    const physics::ShapeType type = type_of(shape);
    std::optional<ShapeData> read = type != physics::SHAPE_CUSTOM ? read_shape_data(type, data) : std::nullopt;
    if (!read) {
        return;
    }
    const Call call(Intent::write);
    if (ShapeRecord* const record = call.shape(shape)) {
        record->shape = std::move(read->shape);
        record->data = std::move(read->data);
        update_users(call, *record);
    }
}

void Server::shape_set_custom_solver_bias(Rid shape, float bias) {
    const Call call(Intent::write);
    if (ShapeRecord* const record = call.shape(shape); record != nullptr && call.require_finite(bias)) {
        record->custom_bias = bias;
    }
}

physics::ShapeType Server::shape_get_type(Rid shape) {
    return type_of(shape);
}

Variant Server::shape_get_data(Rid shape) {
    const Call call(Intent::read);
    const ShapeRecord* const record = call.shape(shape);
    if (record == nullptr || !call.require(!record->data.is_nil(), "the shape has not been given any data")) {
        return {};
    }
    const bool is_shared = record->data.type() >= Dictionary::tag;
    return is_shared ? record->data.call("duplicate"_name) : record->data;
}

float Server::shape_get_custom_solver_bias(Rid shape) {
    const Call call(Intent::read);
    const ShapeRecord* const record = call.shape(shape);
    return record != nullptr ? record->custom_bias : 0;
}

bool Server::shape_collide(Rid shape_a, const Transform& transform_a, Vec2 motion_a, Rid shape_b,
                           const Transform& transform_b, Vec2 motion_b, void* results, std::int32_t max_results,
                           std::int32_t* result_count) {
    const Call call(Intent::read);
    const ShapeRecord* const a = call.shape(shape_a);
    const ShapeRecord* const b = call.shape(shape_b);
    return a != nullptr && b != nullptr &&
           collide(call, {a->shape, transform_a, motion_a}, {b->shape, transform_b, motion_b}, results, max_results,
                   result_count);
}

bool Server::body_collide_shape(Rid body, std::int32_t index, Rid shape, const Transform& transform, Vec2 motion,
                                void* results, std::int32_t max_results, std::int32_t* result_count) {
    const ObjectCall call = read_body(body);
    const ShapeRecord* const other = call.shape(shape);
    if (other == nullptr || !call.has_shape(index)) {
        return false;
    }
    const ShapeInstance own = call.shape_instance(index);
    return collide(call, {own.shape, call.get<&World::transform>() * own.transform}, {other->shape, transform, motion},
                   results, max_results, result_count);
}

}  // namespace graze::gd

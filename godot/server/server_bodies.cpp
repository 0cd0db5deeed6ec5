#include "generated/server/engine.hpp"
#include "server/body_parameters.hpp"
#include "server/body_state.hpp"
#include "server/held_motion.hpp"
#include "server/lifetime.hpp"
#include "server/motion_call.hpp"
#include "server/server.hpp"
#include "server/trails.hpp"
#include "server/walls.hpp"

namespace graze::gd {
namespace {

static_assert(have_same_value(BodyMode::fixed, physics::BODY_MODE_STATIC));
static_assert(have_same_value(BodyMode::kinematic, physics::BODY_MODE_KINEMATIC));
static_assert(have_same_value(BodyMode::rigid, physics::BODY_MODE_RIGID));
static_assert(have_same_value(BodyMode::rigid_linear, physics::BODY_MODE_RIGID_LINEAR));

/// Defaults, for a body that has none or a bad RID.
const BodyExtras& extras_of(const ObjectCall& call) {
    static const BodyExtras none;
    return call && call.details().extras ? *call.details().extras : none;
}

void note_callbacks(const ObjectCall& call) {
    call.record().has_body_callback = call.details().callbacks[0] || extras_of(call).force_callback;
}

}  // namespace

Rid Server::body_create() {
    return create_object(Call(Intent::write), Kind::body);
}

void Server::body_set_space(Rid body, Rid space) {
    const ObjectCall call = edit_body(body);
    call.set_space(space);
    note_whether_wall(call);
}

Rid Server::body_get_space(Rid body) {
    return read_body(body).space_rid();
}

void Server::body_set_mode(Rid body, physics::BodyMode mode) {
    const ObjectCall call = edit_body(body);
    if (!call || !call.require_below(mode, physics::BODY_MODE_RIGID_LINEAR + 1, "body mode")) {
        return;
    }
    change_mode(call, call.record(), static_cast<BodyMode>(mode));
    call.details().mass_at_mode_change = call.field(&BodySettings::mass);
    note_whether_wall(call);
}

physics::BodyMode Server::body_get_mode(Rid body) {
    return static_cast<physics::BodyMode>(read_body(body).field(&BodySettings::mode));
}

void Server::body_add_shape(Rid body, Rid shape, const Transform& transform, bool disabled) {
    edit_body(body).add_shape(shape, transform, disabled);
}

void Server::body_set_shape(Rid body, std::int32_t index, Rid shape) {
    edit_body(body).replace_shape(index, shape);
}

void Server::body_set_shape_transform(Rid body, std::int32_t index, const Transform& transform) {
    const ObjectCall call = edit_body(body);
    if (call.move_shape(index, transform)) {
        note_reshaping(call.record());
    }
}

std::int32_t Server::body_get_shape_count(Rid body) {
    return read_body(body).shape_count();
}

Rid Server::body_get_shape(Rid body, std::int32_t index) {
    return read_body(body).shape_rid(index);
}

Transform Server::body_get_shape_transform(Rid body, std::int32_t index) {
    return read_body(body).shape_instance(index).transform;
}

void Server::body_set_shape_disabled(Rid body, std::int32_t index, bool disabled) {
    const ObjectCall call = edit_body(body);
    bool before = disabled;
    call.edit_shape(index, [&](ShapeInstance& instance) { before = std::exchange(instance.disabled, disabled); });
    if (before != disabled && call.record().in_space) {
        note_reshaping(call.record());
    }
}

void Server::body_set_shape_as_one_way_collision(Rid body, std::int32_t index, bool enable, float margin) {
    body_set_shape_as_one_way_collision(body, index, enable, margin, {0, 1});
}

void Server::body_set_shape_as_one_way_collision(Rid body, std::int32_t index, bool enable, float margin,
                                                 Vec2 direction) {
    edit_body(body).edit_shape(index, [&](ShapeInstance& instance) {
        instance.one_way = enable;
        instance.one_way_margin = margin;
        instance.one_way_direction = direction;
    });
}

void Server::body_remove_shape(Rid body, std::int32_t index) {
    edit_body(body).remove_shape(index);
}

void Server::body_clear_shapes(Rid body) {
    edit_body(body).clear_shapes();
}

void Server::body_attach_object_instance_id(Rid body, std::uint64_t id) {
    const ObjectCall call = edit_body(body);
    call.set_instance_id(id);
    note_whether_wall(call);
}

std::uint64_t Server::body_get_object_instance_id(Rid body) {
    return read_body(body).instance_id();
}

void Server::body_attach_canvas_instance_id(Rid body, std::uint64_t id) {
    edit_body(body).set_canvas_id(id);
}

std::uint64_t Server::body_get_canvas_instance_id(Rid body) {
    return read_body(body).canvas_id();
}

void Server::body_set_continuous_collision_detection_mode(Rid body, physics::CCDMode mode) {
    const ObjectCall call = edit_body(body);
    if (call.require_below(mode, physics::CCD_MODE_CAST_SHAPE + 1, "CCD mode") &&
        call.set_field(&BodySettings::continuous, mode != physics::CCD_MODE_DISABLED)) {
        call.details().make_extras().ccd_mode = mode;
    }
}

physics::CCDMode Server::body_get_continuous_collision_detection_mode(Rid body) {
    return extras_of(read_body(body)).ccd_mode;
}

void Server::body_set_collision_layer(Rid body, std::uint32_t layer) {
    edit_body(body).set_field_and_wake(&Filter::layer, layer);
}

std::uint32_t Server::body_get_collision_layer(Rid body) {
    return read_body(body).field(&Filter::layer);
}

void Server::body_set_collision_mask(Rid body, std::uint32_t mask) {
    edit_body(body).set_field_and_wake(&Filter::mask, mask);
}

std::uint32_t Server::body_get_collision_mask(Rid body) {
    return read_body(body).field(&Filter::mask);
}

void Server::body_set_collision_priority(Rid body, float priority) {
    edit_body(body).set_field_and_wake(&BodySettings::collision_priority, priority);
}

float Server::body_get_collision_priority(Rid body) {
    return read_body(body).field(&BodySettings::collision_priority);
}

void Server::body_set_param(Rid body, physics::BodyParameter param, const Variant& value) {
    if (const ObjectCall call = edit_body(body)) {
        set_body_parameter(call, param, value);
    }
}

Variant Server::body_get_param(Rid body, physics::BodyParameter param) {
    const ObjectCall call = read_body(body);
    return call ? get_body_parameter(call, param) : Variant();
}

void Server::body_reset_mass_properties(Rid body) {
    const ObjectCall call = edit_body(body);
    BodySettings settings = call.get<&World::body_settings>();
    settings.inertia = 0;
    settings.center_of_mass.reset();
    if (call.set<&World::set_body_settings>(settings) && call.details().extras) {
        call.details().extras->huge_inertia = 0;
    }
}

void Server::body_set_state(Rid body, physics::BodyState state, const Variant& value) {
    const MotionCall call(body);
    // Nodes send some of their settings this way.
    if (state != physics::BODY_STATE_TRANSFORM && call &&
        (state == physics::BODY_STATE_CAN_SLEEP || !call.record().is_rigid())) {
        store->note_change(call.record(), Change::edited);
    }
    switch (state) {
        case physics::BODY_STATE_TRANSFORM:
            if (const auto transform = call.unbox<Transform>(value)) {
                call.set_transform(*transform);
            }
            return;
        case physics::BODY_STATE_LINEAR_VELOCITY:
            if (const auto velocity = call.unbox<Vec2>(value)) {
                call.set_linear_velocity(*velocity, Lasting::yes);
            }
            return;
        case physics::BODY_STATE_ANGULAR_VELOCITY:
            if (const auto velocity = call.unbox<float>(value)) {
                call.set_angular_velocity(*velocity, Lasting::yes);
            }
            return;
        case physics::BODY_STATE_SLEEPING:
            if (const auto sleeping = call.unbox<bool>(value)) {
                call.set_sleeping(*sleeping);
            }
            return;
        case physics::BODY_STATE_CAN_SLEEP:
            if (const auto can_sleep = call.unbox<bool>(value)) {
                call.set_field(&BodySettings::can_sleep, *can_sleep);
            }
            return;
    }
    call.require_below(state, 0, "body state");
}

Variant Server::body_get_state(Rid body, physics::BodyState state) {
    const ObjectCall call = read_body(body);
    if (!call) {
        return {};
    }
    switch (state) {
        case physics::BODY_STATE_TRANSFORM:
            return call.get<&World::transform>();
        case physics::BODY_STATE_LINEAR_VELOCITY:
            return velocity_of(call.record()).linear;
        case physics::BODY_STATE_ANGULAR_VELOCITY:
            return velocity_of(call.record()).angular;
        case physics::BODY_STATE_SLEEPING:
            return reads_as_sleeping(call.record());
        case physics::BODY_STATE_CAN_SLEEP:
            return call.field(&BodySettings::can_sleep);
    }
    call.require_below(state, 0, "body state");
    return {};
}

void Server::body_apply_central_impulse(Rid body, Vec2 impulse) {
    MotionCall(body).apply_impulse({.linear = impulse});
}

void Server::body_apply_torque_impulse(Rid body, float impulse) {
    MotionCall(body).apply_impulse({.angular = impulse});
}

void Server::body_apply_impulse(Rid body, Vec2 impulse, Vec2 position) {
    MotionCall(body).push_at<&MotionCall::apply_impulse>(impulse, position);
}

void Server::body_apply_central_force(Rid body, Vec2 force) {
    MotionCall(body).apply_force({.linear = force});
}

void Server::body_apply_force(Rid body, Vec2 force, Vec2 position) {
    MotionCall(body).push_at<&MotionCall::apply_force>(force, position);
}

void Server::body_apply_torque(Rid body, float torque) {
    MotionCall(body).apply_force({.angular = torque});
}

void Server::body_add_constant_central_force(Rid body, Vec2 force) {
    MotionCall(body).add_constant_force({.linear = force});
}

void Server::body_add_constant_force(Rid body, Vec2 force, Vec2 position) {
    MotionCall(body).push_at<&MotionCall::add_constant_force>(force, position);
}

void Server::body_add_constant_torque(Rid body, float torque) {
    MotionCall(body).add_constant_force({.angular = torque});
}

void Server::body_set_constant_force(Rid body, Vec2 force) {
    MotionCall(body).set_field(&Push::linear, force);
}

Vec2 Server::body_get_constant_force(Rid body) {
    return read_body(body).field(&Push::linear);
}

void Server::body_set_constant_torque(Rid body, float torque) {
    MotionCall(body).set_field(&Push::angular, torque);
}

float Server::body_get_constant_torque(Rid body) {
    return read_body(body).field(&Push::angular);
}

void Server::body_set_axis_velocity(Rid body, Vec2 axis_velocity) {
    const MotionCall call(body);
    const Vec2 before = call ? velocity_of(call.record()).linear : Vec2{};
    const float speed = distance(axis_velocity, {});
    const Vec2 axis = speed > 0 ? axis_velocity / speed : Vec2{};
    call.set_linear_velocity(before - axis * (axis.x * before.x + axis.y * before.y) + axis_velocity);
}

void Server::body_add_collision_exception(Rid body, Rid other) {
    const ObjectCall call = edit_body(body);
    if (ObjectRecord* const excepted = call ? call.object(other, Kind::body) : nullptr) {
        set_exception(call.record(), *excepted, true);
    }
}

void Server::body_remove_collision_exception(Rid body, Rid other) {
    const ObjectCall call = edit_body(body);
    // Freeing a body has removed its entries already, which a game cannot know.
    const bool was_freed = kind_of(other) == Kind::body && store->objects.find(other) == nullptr;
    if (ObjectRecord* const excepted = call && !was_freed ? call.object(other, Kind::body) : nullptr) {
        remove_exception(call, call.record(), *excepted);
    }
}

Array Server::body_get_collision_exceptions(Rid body) {
    const ObjectCall call = read_body(body);
    const std::vector<Rid>& exceptions = extras_of(call).exceptions;
    TypedArray<Rid> list;
    std::ranges::copy(exceptions, list.resize(exceptions.size()).begin());
    return list;
}

void Server::body_set_max_contacts_reported(Rid body, std::int32_t amount) {
    const ObjectCall call = edit_body(body);
    if (call.require(amount >= 0, "the number of contacts is negative") &&
        call.set_field(&BodySettings::max_contacts, static_cast<std::uint32_t>(amount)) && amount > 0) {
        resume_conveyor(call.record());
    }
}

std::int32_t Server::body_get_max_contacts_reported(Rid body) {
    return static_cast<std::int32_t>(read_body(body).field(&BodySettings::max_contacts));
}

void Server::body_set_contacts_reported_depth_threshold(Rid body, float threshold) {
    const ObjectCall call = edit_body(body);
    if (call && call.require_finite(threshold)) {
        call.details().make_extras().depth_threshold = threshold;
    }
}

float Server::body_get_contacts_reported_depth_threshold(Rid body) {
    return extras_of(read_body(body)).depth_threshold;
}

void Server::body_set_omit_force_integration(Rid body, bool enable) {
    edit_body(body).set_field(&BodySettings::custom_integrator, enable);
}

bool Server::body_is_omitting_force_integration(Rid body) {
    return read_body(body).field(&BodySettings::custom_integrator);
}

void Server::body_set_state_sync_callback(Rid body, const Callable& callback) {
    if (const ObjectCall call = edit_body(body)) {
        Callback replaced = std::exchange(call.details().callbacks[0], Callback(callback));
        Listener& listener = call.details().listener;
        listener = listener == Listener::nobody ? Listener::first : Listener::other;
        note_callbacks(call);
        store->retire(std::move(replaced));
    }
}

void Server::body_set_force_integration_callback(Rid body, const Callable& callback, const Variant& userdata) {
    if (const ObjectCall call = edit_body(body)) {
        BodyExtras& extras = call.details().make_extras();
        std::pair replaced(std::exchange(extras.force_callback, Callback(callback)),
                           std::exchange(extras.force_userdata, callback.is_null() ? Variant() : userdata));
        note_callbacks(call);
        store->retire(std::move(replaced));
    }
}

void Server::body_set_pickable(Rid body, bool pickable) {
    edit_body(body).set_pickable(pickable);
}

Object Server::body_get_direct_state(Rid body) {
    // Characters in thread groups ask for their floor's state all the time, and need not queue up for one that exists.
    for (const Intent intent : {Intent::read, Intent::write}) {
        const Call call(intent);
        const ObjectRecord* const record = kind_of(body) == Kind::body ? store->objects.find(body) : nullptr;
        const StandIn* const stand_in = store->stand_in;
        if (record == nullptr || !record->in_space ||
            (stand_in != nullptr && stand_in->answers_tests() && !stand_in->platform_layer)) {
            break;
        }
        if (ObjectDetails& details = store->details(*record); details.state || intent == Intent::write) {
            return BodyState::of(body, details).object();
        }
    }
    return {};
}

bool Server::body_test_motion(Rid body, const Transform& from, Vec2 motion, float margin, bool collide_separation_ray,
                              bool recovery_as_collision, MotionResult* result) {
    const auto is_wanted = [self = object()](ObjectId /*object*/, std::uint64_t rid) {
        return !engine::PhysicsServer2DExtension::body_test_motion_is_excluding_body(self, {rid}) &&
               !engine::PhysicsServer2DExtension::body_test_motion_is_excluding_object(
                   self, store->objects[index_of({rid})].instance_id);
    };
    if (store->stand_in != nullptr && store->stand_in->answers_tests() && result != nullptr) [[unlikely]] {
        return store->stand_in->test_motion(*result);
    }
    const ObjectCall call = read_body(body);
    const bool can_move = call && call.require(call.record().in_space, "the body is in no space");
    const graze::MotionResult found =
        can_move ? call.get<&World::test_motion>(
                       MotionQuery{from, motion, margin, collide_separation_ray, recovery_as_collision, is_wanted})
                 : graze::MotionResult{};
    if (result != nullptr) {
        const Rid collider{found.hit ? found.collider.user_data : 0};
        *result = {.travel = found.travel,
                   .remainder = found.remainder,
                   .collision_point = found.point,
                   .collision_normal = found.normal,
                   .collider_velocity = found.collider_velocity,
                   .collision_depth = found.depth,
                   .collision_safe_fraction = found.fractions.safe,
                   .collision_unsafe_fraction = found.fractions.unsafe,
                   .collision_local_shape = static_cast<std::int32_t>(found.own_shape),
                   .collider_id = collider ? store->objects[index_of(collider)].instance_id : 0,
                   .collider = collider,
                   .collider_shape = static_cast<std::int32_t>(found.collider.shape)};
        if (can_move && call.record().home->journal != nullptr && recovery_as_collision) [[unlikely]] {
            note_test(object(), call.record(), {*result, found.hit, collide_separation_ray});
        }
    }
    return found.hit;
}

}  // namespace graze::gd

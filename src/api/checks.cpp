#include "api/checks.hpp"

namespace graze {
namespace {

Status in_range(bool holds, const char* call, const char* cause) {
    return require(holds, ErrorCode::out_of_range, call, cause);
}

Status check(const Gravity& gravity, const char* call) {
    return require_finite(call, "the gravity is not finite", gravity.vector, gravity.strength, gravity.unit_distance);
}

/// Values that are finite and not negative.
template <class... Values>
Status require_amounts(const char* call, const char* cause, Values... values) {
    return (is_finite(values) && ...) ? in_range(((values >= 0) && ...), call, cause)
                                      : require_finite(call, cause, values...);
}

Status check_axis(Vec2 axis, const char* call) {
    return all_of(
        {require_finite(call, "an axis is not finite", axis), in_range(axis != Vec2{}, call, "an axis is zero")});
}

/// The settings of the kinds from `weld` on.
Status check_further_kinds(const JointDef& def, const char* call) {
    const auto& [weld, rope, slider, wheel, drag] = std::tie(def.weld, def.rope, def.slider, def.wheel, def.drag);
    return all_of({
        require_amounts(call, "a frequency or a damping ratio is negative or not finite", weld.hertz,
                        weld.damping_ratio, wheel.hertz, wheel.damping_ratio, drag.hertz, drag.damping_ratio),
        require_amounts(call, "a maximum is negative or not finite", slider.max_motor_force, wheel.max_motor_torque,
                        drag.max_acceleration),
        require_amounts(call, "the least length or the travel is negative or not finite", rope.min_length,
                        wheel.travel),
        require_finite(call, "an angle, a length, a limit or a motor's speed is not finite", weld.reference_angle,
                       rope.max_length, slider.reference_angle, slider.lower, slider.upper, slider.motor_speed,
                       wheel.motor_speed),
        check_axis(slider.axis, call),
        check_axis(wheel.axis, call),
    });
}

}  // namespace

Result<ColliderIndex> find_shape(const State& state, ObjectId id, std::uint32_t index, const char* call) {
    return with<Result<ColliderIndex>>(find_object(state, id, call), [&](ObjectIndex object) -> Result<ColliderIndex> {
        if (index >= state.objects[object].colliders.size) {
            return failure(ErrorCode::out_of_range, call, "the object has no shape with that index");
        }
        return state.lists[state.objects[object].colliders][index];
    });
}

Status check(const ShapeInstance& instance, const char* call) {
    const Material material = instance.material.value_or(Material{});
    return all_of({check(instance.transform, call),
                   require_finite(call, "the friction or the bounce is not finite", material.friction, material.bounce),
                   require_finite(call, "the one-way margin is not finite", instance.one_way_margin),
                   require_finite(call, "the one-way direction is not finite", instance.one_way_direction),
                   require(!instance.one_way || instance.one_way_direction != Vec2{}, ErrorCode::out_of_range, call,
                           "the one-way direction is zero")});
}

Status check(const BodySettings& settings, const char* call) {
    return all_of({
        require_finite(call, "the mass or the inertia is not finite", settings.mass, settings.inertia),
        in_range(settings.mass > 0, call, "the mass must be above 0"),
        require_finite(call, "the mass or the inertia is too small to divide by", 1 / settings.mass,
                       settings.inertia > 0 ? 1 / settings.inertia : 0),
        require_finite(call, "the centre of mass is not finite", settings.center_of_mass.value_or(Vec2{})),
        require_finite(call, "the friction or the bounce is not finite", settings.friction, settings.bounce),
        require_finite(call, "the gravity scale is not finite", settings.gravity_scale),
        require_finite(call, "a damp is not finite", settings.linear_damp.value, settings.angular_damp.value),
        require_finite(call, "the collision priority is not finite", settings.collision_priority),
        in_range(settings.collision_priority > 0, call, "the collision priority must be above 0"),
        in_range(settings.mode <= BodyMode::rigid_linear, call, "there is no such body mode"),
    });
}

Status check(const AreaSettings& settings, const char* call) {
    const AreaOverrides& overrides = settings.overrides;
    const auto exists = [](Override mode) { return mode <= Override::replace_combine; };
    return all_of({
        check(overrides.gravity, call),
        require_finite(call, "a damp is not finite", overrides.linear_damp, overrides.angular_damp),
        in_range(
            exists(overrides.gravity_mode) && exists(overrides.linear_damp_mode) && exists(overrides.angular_damp_mode),
            call, "there is no such override mode"),
    });
}

Status check(const WorldSettings& settings, const char* call) {
    return all_of({
        check(settings.gravity, call),
        require_finite(call, "a damp is not finite", settings.linear_damp, settings.angular_damp),
        require_finite(call, "a sleep threshold is not finite", settings.sleep_linear_speed,
                       settings.sleep_angular_speed, settings.time_to_sleep),
        require_finite(call, "the joint bias or the pixel size is not finite", settings.joint_bias,
                       settings.pixel_size),
        in_range(settings.sleep_linear_speed >= 0 && settings.sleep_angular_speed >= 0 && settings.time_to_sleep >= 0,
                 call, "a sleep threshold is negative"),
        require_finite(call, "the slowest bounce or the fastest push-out is not finite", settings.slowest_bounce,
                       settings.fastest_push_out),
        in_range(settings.slowest_bounce >= 0 && settings.fastest_push_out >= 0, call,
                 "the slowest bounce or the fastest push-out is negative"),
        in_range(settings.sub_steps >= 1 && settings.sub_steps <= 64, call, "there must be from 1 to 64 sub-steps"),
        in_range(settings.pixel_size >= 1e-4F && settings.pixel_size <= 1e4F, call,
                 "the pixel size must be from 1e-4 to 1e4"),
    });
}

Status check(const State& state, const JointDef& def, const char* call) {
    const PinSettings& pin = def.pin;
    const SpringSettings& spring = def.spring;
    return all_of({
        def.body_a != ObjectId{} ? Status(find_body(state, def.body_a, call))
                                 : require(has_constraints(def.kind), ErrorCode::unknown_id, call,
                                           "a pin, groove or spring needs body_a; for the world, leave body_b empty"),
        def.body_b == ObjectId{} ? Status{} : Status(find_body(state, def.body_b, call)),
        in_range(def.body_a != def.body_b, call,
                 def.body_a == ObjectId{} ? "the joint has no body" : "a body cannot be jointed to itself"),
        in_range(def.kind <= JointKind::drag, call, "there is no such kind of joint"),
        require_finite(call, "an anchor is not finite", def.anchor_a, def.anchor_b, def.groove_end),
        require_finite(call, "a pin setting is not finite", pin.softness, pin.lower_angle, pin.upper_angle,
                       pin.reference_angle, pin.motor_speed),
        require_finite(call, "a spring setting is not finite", spring.rest_length, spring.stiffness, spring.drag),
        require_finite(call, "the bias or a maximum is not finite", def.bias, def.max_correction, def.max_force),
        in_range(pin.softness >= 0 && spring.rest_length >= 0 && spring.stiffness >= 0 && spring.drag >= 0, call,
                 "the softness, rest length, stiffness or drag is negative"),
        in_range(def.max_correction >= 0 && def.max_force >= 0, call, "a maximum is negative"),
        require_amounts(call, "the break force or torque is negative or not finite", def.break_force, def.break_torque),
        check_further_kinds(def, call),
    });
}

Status check_room(const State& state, std::uint32_t objects, std::uint32_t shapes, const char* call) {
    return require(
        state.object_slots.in_use() + objects <= max_objects && state.collider_slots.in_use() + shapes <= max_objects,
        ErrorCode::limit_reached, call, "the world is full (max_objects)");
}

}  // namespace graze

#pragma once

/// The stored order of each record's fields. This is the format: a new field goes at the end of its record, under a new
/// version, and no line here is ever changed.

#include <optional>

#include "bytes/stream.hpp"
#include "state/fields.hpp"

namespace graze::stored {

/// All fields of a record. One that is added to the record and not here does not compile.
template <class Record, class... Fields>
auto all(Record& /*record*/, Fields&... fields) {
    static_assert(sizeof...(Fields) == member_count<Record>, "Store the new field, under a new version.");
    return std::tie(fields...);
}

// clang-format off
auto order(RecordOf<Vec2> auto& it) { return all(it, it.x, it.y); }
auto order(RecordOf<Transform> auto& it) { return all(it, it.x, it.y, it.origin); }
auto order(RecordOf<Pose> auto& it) { return all(it, it.position, it.rotation); }
auto order(RecordOf<Bounds> auto& it) { return all(it, it.min, it.max); }
auto order(RecordOf<ObjectId> auto& it) { return all(it, it.index, it.generation); }
auto order(RecordOf<Filter> auto& it) { return all(it, it.layer, it.mask); }
auto order(RecordOf<Velocity> auto& it) { return all(it, it.linear, it.angular); }
auto order(RecordOf<Push> auto& it) { return all(it, it.linear, it.angular); }
auto order(RecordOf<BodyDamp> auto& it) { return all(it, it.value, it.replaces); }
auto order(RecordOf<Environment> auto& it) { return all(it, it.gravity, it.linear_damp, it.angular_damp); }
auto order(RecordOf<Gravity> auto& it) { return all(it, it.vector, it.strength, it.is_point, it.unit_distance); }
auto order(RecordOf<LocalPoint> auto& it) { return all(it, it.on_a, it.on_b); }
auto order(RecordOf<ContactImpulses> auto& it) { return all(it, it.normal, it.tangent); }
auto order(RecordOf<JointImpulses> auto& it) { return all(it, it.point, it.main, it.lower, it.upper, it.boost); }
auto order(RecordOf<SpringSettings> auto& it) { return all(it, it.rest_length, it.stiffness, it.drag); }
auto order(RecordOf<Strike> auto& it) { return all(it, it.victim, it.earlier); }
auto order(RecordOf<Cells> auto& it) { return all(it, it.scale, it.slack, it.starts); }
auto order(RecordOf<SwarmSettings> auto& it) { return all(it, it.is_crowd, it.enabled, it.crowd, it.bullets); }
auto order(RecordOf<ShapeRef> auto& it) { return all(it, it.object, it.user_data, it.shape); }
auto order(RecordOf<Transition> auto& it) { return all(it, it.event, it.epoch, it.order); }
auto order(RecordOf<Parting> auto& it) { return all(it, it.a, it.b); }
auto order(RecordOf<Material> auto& it) { return all(it, it.friction, it.bounce); }
auto order(RecordOf<WeldSettings> auto& it) { return all(it, it.reference_angle, it.hertz, it.damping_ratio); }
auto order(RecordOf<RopeSettings> auto& it) { return all(it, it.min_length, it.max_length); }
auto order(RecordOf<DragSettings> auto& it) { return all(it, it.hertz, it.damping_ratio, it.max_acceleration); }
// clang-format on

auto order(RecordOf<WorldSettings> auto& it) {
    return all(it, it.gravity, it.linear_damp, it.angular_damp, it.sleep_linear_speed, it.sleep_angular_speed,
               it.time_to_sleep, it.joint_bias, it.sub_steps, it.pixel_size, it.slowest_bounce, it.fastest_push_out,
               it.unmonitorable_areas_see_fixed, it.all_contact_events);
}

auto order(RecordOf<BodySettings> auto& it) {
    return all(it, it.mode, it.mass, it.inertia, it.center_of_mass, it.friction, it.bounce, it.gravity_scale,
               it.linear_damp, it.angular_damp, it.collision_priority, it.max_contacts, it.can_sleep, it.continuous,
               it.custom_integrator, it.is_wall, it.contact_events);
}

auto order(RecordOf<AreaOverrides> auto& it) {
    return all(it, it.priority, it.gravity_mode, it.gravity, it.linear_damp_mode, it.linear_damp, it.angular_damp_mode,
               it.angular_damp);
}

auto order(RecordOf<AreaEvent> auto& it) {
    return all(it, it.area, it.visitor, it.entered, it.visitor_is_area, it.whole_object);
}

auto order(RecordOf<ContactPoint> auto& it) {
    return all(it, it.other, it.own_shape, it.own_position, it.other_position, it.normal, it.own_velocity,
               it.other_velocity, it.impulse);
}

auto order(RecordOf<PinSettings> auto& it) {
    return all(it, it.softness, it.limit_enabled, it.lower_angle, it.upper_angle, it.reference_angle, it.motor_enabled,
               it.motor_speed, it.motor_throttles);
}

auto order(RecordOf<SliderSettings> auto& it) {
    return all(it, it.axis, it.reference_angle, it.limit_enabled, it.lower, it.upper, it.motor_speed,
               it.max_motor_force);
}

auto order(RecordOf<WheelSettings> auto& it) {
    return all(it, it.axis, it.hertz, it.damping_ratio, it.travel, it.motor_speed, it.max_motor_torque);
}

auto order(RecordOf<JointDef> auto& it) {
    return all(it, it.kind, it.body_a, it.body_b, it.anchor_a, it.anchor_b, it.groove_end, it.pin, it.spring, it.bias,
               it.max_correction, it.max_force, it.disable_collision, it.weld, it.rope, it.slider, it.wheel, it.drag,
               it.break_force, it.break_torque);
}

auto order(RecordOf<CrowdSettings> auto& it) {
    return all(it, it.radius, it.speed, it.weight, it.filter, it.path_cell, it.target);
}

auto order(RecordOf<BulletSettings> auto& it) {
    return all(it, it.radius, it.mask, it.hits_areas, it.lifetime, it.pierce, it.bounces, it.acceleration,
               it.turn_speed, it.gravity, it.target, it.homing_range, it.homing_speed);
}

auto order(RecordOf<Member> auto& it) {
    return all(it, it.position, it.start, it.pace, it.aim, it.knock, it.entry, it.order, it.timer, it.effort, it.course,
               it.task, it.lean, it.party, it.by_wall, it.faces_left, it.is_marked);
}

auto order(RecordOf<MemberDetail> auto& it) {
    return all(it, it.user_data, it.born, it.color, it.row, it.pierced, it.bounced, it.last_strike);
}

auto order(RecordOf<Population> auto& it) {
    return all(it, it.members, it.cells, it.ids, it.places, it.details, it.strikes, it.count, it.last_order,
               it.fastest_walk, it.clock, it.beats);
}

template <class Stream, class... Values>
void transfer(Stream& stream, Values&... values);

/// The stream translates the user data of the two records that hold some.
template <class Stream, class Record>
void transfer_record(Stream& stream, Record& record) {
    const auto transfer_fields = [&](auto& it) {
        std::apply([&](auto&... fields) { transfer(stream, fields...); }, order(it));
    };
    if constexpr (!requires { record.user_data; }) {
        transfer_fields(record);
    } else if constexpr (Stream::reads) {
        transfer_fields(record);
        record.user_data = stream.translated(record);
    } else {
        std::remove_const_t<Record> copy = record;
        copy.user_data = stream.translated(record);
        transfer_fields(copy);
    }
}

/// An optional is a flag and then any value. A vector is a count and then its items.
template <class Stream, class Value>
void transfer_one(Stream& stream, Value& value) {
    if constexpr (Number<std::remove_const_t<Value>>) {
        stream.number(value);
    } else if constexpr (requires { value.has_value(); }) {
        bool has_value = value.has_value();
        stream.number(has_value);
        if constexpr (Stream::reads) {
            value = has_value ? Value(std::in_place) : std::nullopt;
        }
        if (value) {
            transfer_one(stream, *value);
        }
    } else if constexpr (requires { value.begin(); }) {
        if constexpr (requires { value.capacity(); }) {
            // A stored item is at least half as long as one in memory.
            [[maybe_unused]] const std::uint32_t count = stream.count(value.size(), (sizeof(*value.data()) + 1) / 2);
            if constexpr (Stream::reads) {
                value.resize(count);
            }
        }
        for (auto& item : value) {
            transfer_one(stream, item);
        }
    } else {
        transfer_record(stream, value);
    }
}

template <class Stream, class... Values>
void transfer(Stream& stream, Values&... values) {
    (transfer_one(stream, values), ...);
}

}  // namespace graze::stored

#include "server/body_state.hpp"

#include <algorithm>

#include "generated/server/engine.hpp"
#include "server/held_motion.hpp"
#include "server/motion_call.hpp"
#include "server/trails.hpp"
#include "server/waking.hpp"

namespace graze::gd {
namespace {

BodyState& as_body_state(const OwnedExtension& state) {
    return static_cast<BodyState&>(*state);
}

/// A class of another extension may have an `_integrate_forces` that no script declares, so it does not count.
bool is_own_rigid_node(Object node, Rid body) {
    if (!node.is("RigidBody2D") || engine::CollisionObject2D::get_rid(node) != body) {
        return false;
    }
    const std::string type = engine::Object::get_class(node).utf8();
    return type == "RigidBody2D" || type == "PhysicalBone2D";
}

/// Empty for a body that is not rigid, which spares a static one the sum over its shapes.
MassProperties rigid_mass_of(const ObjectCall& call) {
    return call && call.record().is_rigid() ? call.get<&World::mass_properties>() : MassProperties{};
}

const StandIn* stand_in_for(Rid body) {
    return store->stand_in != nullptr && store->stand_in->body == body ? store->stand_in : nullptr;
}

const Listed* stood_in_contact(Rid body, std::int32_t index) {
    const StandIn* const stand_in = stand_in_for(body);
    return stand_in != nullptr && index >= 0 && index < std::ssize(stand_in->contacts) ? &stand_in->contacts[index]
                                                                                       : nullptr;
}

}  // namespace

OwnedExtension BodyState::make(Rid body) {
    auto* const state = create<BodyState>(body);
    state->boxed_ = state->object();
    return OwnedExtension(state);
}

BodyState& BodyState::of(Rid body, ObjectDetails& details) {
    if (!details.state) {
        details.state = make(body);
    }
    return as_body_state(details.state);
}

BodyState& BodyState::for_sync(const ObjectRecord& body, ObjectDetails& details) {
    const Rid rid = store->objects.rid_of(body);
    if (details.listener == Listener::first) {
        details.rigid_node = Object::from_id(body.instance_id);
        details.listener = is_own_rigid_node(details.rigid_node, rid) ? Listener::rigid_node : Listener::other;
    }
    // A node can be given a script at any time, so this is asked before each call.
    if (details.listener != Listener::rigid_node || details.state ||
        details.rigid_node.script_has("_integrate_forces"_name)) {
        return of(rid, details);
    }
    if (!store->spare_state) {
        store->spare_state = make(rid);
    }
    BodyState& spare = as_body_state(store->spare_state);
    spare.body_ = rid;
    return spare;
}

Vec2 BodyState::get_total_gravity() {
    return read_body(body_).get<&World::environment>().gravity;
}

float BodyState::get_total_linear_damp() {
    return read_body(body_).get<&World::environment>().linear_damp;
}

float BodyState::get_total_angular_damp() {
    return read_body(body_).get<&World::environment>().angular_damp;
}

Vec2 BodyState::get_center_of_mass() {
    return read_body(body_).get<&World::mass_properties>().center;
}

Vec2 BodyState::get_center_of_mass_local() {
    return read_body(body_).get<&World::mass_properties>().local_center;
}

float BodyState::get_inverse_mass() {
    return rigid_mass_of(read_body(body_)).inverse_mass;
}

float BodyState::get_inverse_inertia() {
    const ObjectCall call = read_body(body_);
    const float inverse = rigid_mass_of(call).inverse_inertia;
    const BodyExtras* const extras = inverse > 0 ? call.details().extras.get() : nullptr;
    return extras != nullptr && extras->huge_inertia > 0 ? 1 / extras->huge_inertia : inverse;
}

void BodyState::set_linear_velocity(Vec2 velocity) {
    MotionCall(body_).set_linear_velocity(velocity);
}

Vec2 BodyState::get_linear_velocity() {
    const ObjectCall call = read_body(body_);
    return call ? velocity_of(call.record()).linear : Vec2{};
}

void BodyState::set_angular_velocity(float velocity) {
    MotionCall(body_).set_angular_velocity(velocity);
}

float BodyState::get_angular_velocity() {
    const ObjectCall call = read_body(body_);
    return call ? velocity_of(call.record()).angular : 0;
}

void BodyState::set_transform(const Transform& transform) {
    MotionCall(body_).set_transform(transform);
}

Transform BodyState::get_transform() {
    const StandIn* const stand_in = stand_in_for(body_);
    return stand_in != nullptr ? stand_in->transform : read_body(body_).get<&World::transform>();
}

Vec2 BodyState::get_velocity_at_local_position(Vec2 local_position) {
    const ObjectCall call = read_body(body_);
    return call ? velocity_at(call, call.record(), local_position) : Vec2{};
}

void BodyState::apply_central_impulse(Vec2 impulse) {
    MotionCall(body_).apply_impulse({.linear = impulse});
}

void BodyState::apply_impulse(Vec2 impulse, Vec2 position) {
    MotionCall(body_).push_at<&MotionCall::apply_impulse>(impulse, position);
}

void BodyState::apply_torque_impulse(float impulse) {
    MotionCall(body_).apply_impulse({.angular = impulse});
}

void BodyState::apply_central_force(Vec2 force) {
    MotionCall(body_).apply_force({.linear = force});
}

void BodyState::apply_force(Vec2 force, Vec2 position) {
    MotionCall(body_).push_at<&MotionCall::apply_force>(force, position);
}

void BodyState::apply_torque(float torque) {
    MotionCall(body_).apply_force({.angular = torque});
}

void BodyState::add_constant_central_force(Vec2 force) {
    MotionCall(body_).add_constant_force({.linear = force});
}

void BodyState::add_constant_force(Vec2 force, Vec2 position) {
    MotionCall(body_).push_at<&MotionCall::add_constant_force>(force, position);
}

void BodyState::add_constant_torque(float torque) {
    MotionCall(body_).add_constant_force({.angular = torque});
}

void BodyState::set_constant_force(Vec2 force) {
    MotionCall(body_).set_field(&Push::linear, force);
}

Vec2 BodyState::get_constant_force() {
    return read_body(body_).field(&Push::linear);
}

void BodyState::set_constant_torque(float torque) {
    MotionCall(body_).set_field(&Push::angular, torque);
}

float BodyState::get_constant_torque() {
    return read_body(body_).field(&Push::angular);
}

void BodyState::set_sleep_state(bool enabled) {
    const MotionCall call(body_);
    if (enabled) {
        call.suspend();
    } else {
        call.set_sleeping(false);
    }
}

bool BodyState::is_sleeping() {
    const ObjectCall call = read_body(body_);
    return call && reads_as_sleeping(call.record());
}

void BodyState::set_collision_layer(std::uint32_t layer) {
    edit_body(body_).set_field_and_wake(&Filter::layer, layer);
}

std::uint32_t BodyState::get_collision_layer() {
    const ObjectCall call = read_body(body_);
    if (store->stand_in != nullptr && store->stand_in->platform_layer) {
        return *store->stand_in->platform_layer;
    }
    const std::uint32_t layer = call.field(&Filter::layer);
    if (call && call.record().home->journal != nullptr) {
        note_layer_request(body_, layer);
    }
    return layer;
}

void BodyState::set_collision_mask(std::uint32_t mask) {
    edit_body(body_).set_field_and_wake(&Filter::mask, mask);
}

std::uint32_t BodyState::get_collision_mask() {
    return read_body(body_).field(&Filter::mask);
}

std::int32_t BodyState::get_contact_count() {
    const StandIn* const stand_in = stand_in_for(body_);
    return static_cast<std::int32_t>(stand_in != nullptr ? stand_in->contacts.size()
                                                         : read_body(body_).get<&World::contact_count>());
}

ContactPoint BodyState::contact(std::int32_t index, const char* name) const {
    if (const Listed* const listed = stood_in_contact(body_, index)) {
        return {.other = {.user_data = listed->other.id, .shape = listed->other_shape}, .own_shape = listed->own_shape};
    }
    return read_body(body_, name).get<&World::contact>(static_cast<std::uint32_t>(index));
}

Vec2 BodyState::get_contact_local_position(std::int32_t index) {
    return contact(index).own_position;
}

Vec2 BodyState::get_contact_local_normal(std::int32_t index) {
    return contact(index).normal;
}

std::int32_t BodyState::get_contact_local_shape(std::int32_t index) {
    return static_cast<std::int32_t>(contact(index).own_shape);
}

Vec2 BodyState::get_contact_local_velocity_at_position(std::int32_t index) {
    return contact(index).own_velocity;
}

Rid BodyState::get_contact_collider(std::int32_t index) {
    return {contact(index).other.user_data};
}

Vec2 BodyState::get_contact_collider_position(std::int32_t index) {
    return contact(index).other_position;
}

std::uint64_t BodyState::collider_id(std::int32_t index, const char* name) const {
    if (const Listed* const listed = stood_in_contact(body_, index)) {
        return listed->instance_id;
    }
    const ObjectCall call = read_body(body_, name);
    const Rid collider{call.get<&World::contact>(static_cast<std::uint32_t>(index)).other.user_data};
    return collider ? store->instance_id(*call.record().home, collider) : 0;
}

std::uint64_t BodyState::get_contact_collider_id(std::int32_t index) {
    return collider_id(index);
}

Object BodyState::get_contact_collider_object(std::int32_t index) {
    return Object::from_id(collider_id(index));
}

std::int32_t BodyState::get_contact_collider_shape(std::int32_t index) {
    return static_cast<std::int32_t>(contact(index).other.shape);
}

Vec2 BodyState::get_contact_collider_velocity_at_position(std::int32_t index) {
    return contact(index).other_velocity;
}

Vec2 BodyState::get_contact_impulse(std::int32_t index) {
    return contact(index).impulse;
}

float BodyState::get_step() {
    const ObjectCall call = read_body(body_);
    return call ? call.record().home->last_step : 0;
}

void BodyState::integrate_forces() {
    const MotionCall call(body_);
    if (!call) {
        return;
    }
    const float seconds = call.record().home->last_step;
    const Environment around = call.get<&World::environment>();
    const Velocity before = velocity_of(call.record());
    const auto kept = [seconds](float damp) { return std::max(0.0F, 1 - damp * seconds); };
    call.set_linear_velocity((before.linear + around.gravity * seconds) * kept(around.linear_damp));
    call.set_angular_velocity(before.angular * kept(around.angular_damp));
}

Object BodyState::get_space_state() {
    const ObjectCall call = read_body(body_);
    return call.space_rid() ? call.record().home->state->object() : Object();
}

}  // namespace graze::gd

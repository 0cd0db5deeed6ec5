#include "edit/joints.hpp"

#include "relations/contacts.hpp"
#include "relations/sleep.hpp"

namespace graze {
namespace {

bool has_axis(JointKind kind) {
    return kind == JointKind::slider || kind == JointKind::wheel;
}

void stretch_anchors(const State& state, Joint& joint) {
    const auto stretched = [&](BodyIndex body, Vec2 point) {
        return body == BodyIndex::ground
                   ? point
                   : bounded({state.object_details[state.bodies[body].object].stretch() * point}).linear;
    };
    joint.anchor_a = stretched(joint.body_a, joint.def.anchor_a);
    joint.anchor_b = stretched(joint.body_b, joint.def.anchor_b);
    const JointDef& def = joint.def;
    joint.groove_end = stretched(joint.body_a, def.groove_end);
    if (has_axis(def.kind)) {
        const Vec2 given = def.kind == JointKind::slider ? def.slider.axis : def.wheel.axis;
        const Vec2 axis = normalized(stretched(joint.body_a, given / extent_of(given)));
        joint.groove_end = axis != Vec2{} ? axis : Vec2{1, 0};
    }
}

Pose pose_of(const State& state, BodyIndex body) {
    return body == BodyIndex::ground ? Pose{} : state.objects[state.bodies[body].object].pose();
}

/// Sets what follows from the joint's `def`.
void derive(const State& state, Joint& joint) {
    JointDef& def = joint.def;
    stretch_anchors(state, joint);
    joint.can_break = lesser(def.break_force, def.break_torque) < max_magnitude;
    if (def.kind == JointKind::rope && def.rope.max_length < 0) {
        def.rope.max_length = clamped(travel_of(state, joint), def.rope.min_length, max_magnitude);
    }
}

void note_joint_and_bodies(State& state, JointIndex index) {
    state.note_change(index);
    state.note_change(state.joints[index].body_a);
    state.note_change(state.joints[index].body_b);
}

}  // namespace

float travel_of(const State& state, const Joint& joint) {
    const Pose a = pose_of(state, joint.body_a);
    const Vec2 apart = relative(a, pose_of(state, joint.body_b)) * joint.anchor_b - joint.anchor_a;
    return has_axis(joint.def.kind) ? dot(apart, joint.groove_end) : length(apart);
}

bool is_motor_running(const State& state, const Joint& joint) {
    const JointDef& def = joint.def;
    const Motion speed = state.velocities[joint.body_b] + state.velocities[joint.body_a] * -1;
    const auto reaches = [](float actual, float target, float effort) {
        return effort > 0 && 2 * actual * target > target * target;
    };
    switch (def.kind) {
        case JointKind::pin:
            return def.pin.motor_enabled && (!def.pin.motor_throttles || def.max_force < max_magnitude) &&
                   reaches(speed.angular, def.pin.motor_speed, def.max_force);
        case JointKind::wheel:
            return reaches(speed.angular, def.wheel.motor_speed, def.wheel.max_motor_torque);
        case JointKind::slider:
            return reaches(dot(speed.linear, rotated(state.centers[joint.body_a].rotation, joint.groove_end)),
                           def.slider.motor_speed, def.slider.max_motor_force);
        default:
            return false;
    }
}

void restretch_joints(State& state, BodyIndex body) {
    for (const JointIndex index : state.lists[state.bodies[body].joints]) {
        stretch_anchors(state, state.joints[index]);
        state.note_change(index);
    }
}

void shift_slack(State& state, BodyIndex body, float sign) {
    for (const JointIndex index : state.lists[state.bodies[body].joints]) {
        Joint& joint = state.joints[index];
        state.note_change(index);
        const bool is_b = joint.body_b == body;
        const Vec2 anchor = pose_of(state, body) * (is_b ? joint.anchor_b : joint.anchor_a);
        joint.slack = bounded({joint.slack + anchor * (is_b ? sign : -sign)}).linear;
    }
}

JointIndex create_joint(Core& core, const JointDef& def) {
    const JointIndex index = core.state.joint_slots.take(core.state.joints);
    core.state.joint_generations.resize(core.state.joints.size());
    ++core.state.joint_generations[index];
    link_joint(core, index, def);
    return index;
}

void attach_joint(State& state, JointIndex index) {
    Joint& joint = state.joints[index];
    const auto body_of = [&](ObjectId id) {
        return id == ObjectId{} ? BodyIndex::ground : state.objects[index_of(id)].body;
    };
    joint.body_a = body_of(joint.def.body_a);
    joint.body_b = body_of(joint.def.body_b);
    derive(state, joint);
    note_joint_and_bodies(state, index);
    state.lists.insert_sorted(state.bodies[joint.body_a].joints, index);
    state.lists.insert_sorted(state.bodies[joint.body_b].joints, index);
}

void link_joint(Core& core, JointIndex index, const JointDef& def) {
    Joint& joint = core.state.joints[index];
    joint.def = def;
    attach_joint(core.state, index);
    review_pair(core, joint.body_a, joint.body_b);
}

void set_joint(Core& core, JointIndex index, const JointDef& def) {
    Joint& joint = core.state.joints[index];
    const JointDef before = joint.def;
    core.state.note_change(index);
    joint.def = def;
    derive(core.state, joint);
    if (def.pin.motor_enabled != before.pin.motor_enabled || def.pin.limit_enabled != before.pin.limit_enabled) {
        joint.impulses = {.point = joint.impulses.point};
    }
    if (def.disable_collision != before.disable_collision) {
        review_pair(core, joint.body_a, joint.body_b);
    } else if (def != before) {
        keep_awake(core, joint.body_a);
        keep_awake(core, joint.body_b);
    }
}

void set_joint_enabled(Core& core, JointIndex index, bool enabled) {
    Joint& joint = core.state.joints[index];
    if (std::exchange(joint.enabled, enabled) != enabled) {
        joint.impulses = {};
        joint.load = {};
        joint.slack = {};
        joint.last_payout = 0;
        core.state.note_change(index);
        review_pair(core, joint.body_a, joint.body_b);
    }
}

void destroy_joint(Core& core, JointIndex index) {
    State& state = core.state;
    const Joint joint = state.joints[index];
    note_joint_and_bodies(state, index);
    state.lists.erase_sorted(state.bodies[joint.body_a].joints, index);
    state.lists.erase_sorted(state.bodies[joint.body_b].joints, index);
    state.joints[index] = {};
    ++state.joint_generations[index];
    state.joint_slots.release(index);
    review_pair(core, joint.body_a, joint.body_b);
}

}  // namespace graze

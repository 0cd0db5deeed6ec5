#include "world/joints.hpp"

#include <algorithm>

#include "world/contacts.hpp"
#include "world/sleep.hpp"

namespace graze {
namespace {

bool is_enabled(const State& state, std::uint32_t body) {
    return body == ground_body || state.active_bodies.has(body) || state.objects[state.bodies[body].object].enabled;
}

bool is_awake(const State& state, std::uint32_t body) {
    return state.active_bodies.has(body) && state.inertias[body].inverse_mass > 0;
}

/// Each joint is taken by the lower of its awake bodies.
void colour_joints_of(Core& core, std::uint32_t body) {
    const State& state = core.state;
    Scratch& scratch = core.scratch;
    std::vector<std::uint32_t>& taken = scratch.by_body;
    for (const std::uint32_t index : state.lists[state.bodies[body].joints]) {
        const Joint& joint = state.joints[index];
        const std::uint32_t other = joint.body_a == body ? joint.body_b : joint.body_a;
        const std::uint32_t partner = is_awake(state, other) ? other : body;
        if (partner >= body && is_enabled(state, other)) {
            const std::uint8_t colour = first_free_colour(taken[body] | taken[partner]);
            taken[body] |= 1U << colour;
            taken[partner] |= 1U << colour;
            scratch.joints.push_back(index);
            scratch.joint_buckets.push_back(scratch.regions.bucket_of(body, partner, colour));
        }
    }
}

void stretch_anchors(const State& state, Joint& joint) {
    const auto stretched = [&](std::uint32_t body, Vec2 point) {
        return body == ground_body
                   ? point
                   : bounded({state.object_details[state.bodies[body].object].stretch() * point}).linear;
    };
    joint.anchor_a = stretched(joint.body_a, joint.def.anchor_a);
    joint.anchor_b = stretched(joint.body_b, joint.def.anchor_b);
    joint.groove_end = stretched(joint.body_a, joint.def.groove_end);
}

}  // namespace

void restretch_joints(State& state, std::uint32_t body) {
    for (const std::uint32_t index : state.lists[state.bodies[body].joints]) {
        stretch_anchors(state, state.joints[index]);
    }
}

std::uint32_t create_joint(Core& core, const JointDef& def) {
    const std::uint32_t index = core.state.joint_slots.take(core.state.joints);
    next_generation(core.state.joint_generations, index);
    link_joint(core, index, def);
    return index;
}

void link_joint(Core& core, std::uint32_t index, const JointDef& def) {
    State& state = core.state;
    Joint& joint = state.joints[index];
    joint.body_a = state.objects[def.body_a.index].body;
    joint.body_b = def.body_b == ObjectId{} ? ground_body : state.objects[def.body_b.index].body;
    joint.def = def;
    stretch_anchors(state, joint);
    state.lists.insert_sorted(state.bodies[joint.body_a].joints, index);
    state.lists.insert_sorted(state.bodies[joint.body_b].joints, index);
    review_pair(core, joint.body_a, joint.body_b);
}

void set_joint(Core& core, std::uint32_t index, const JointDef& def) {
    Joint& joint = core.state.joints[index];
    const JointDef before = joint.def;
    joint.def = def;
    stretch_anchors(core.state, joint);
    if (def.pin.motor_enabled != before.pin.motor_enabled || def.pin.limit_enabled != before.pin.limit_enabled) {
        joint.impulses = {.point = joint.impulses.point};
    }
    if (def.disable_collision != before.disable_collision) {
        review_pair(core, joint.body_a, joint.body_b);
    } else if (def != before) {
        wake(core, joint.body_a);
        wake(core, joint.body_b);
    }
}

void destroy_joint(Core& core, std::uint32_t index) {
    State& state = core.state;
    const Joint joint = state.joints[index];
    state.lists.erase_sorted(state.bodies[joint.body_a].joints, index);
    state.lists.erase_sorted(state.bodies[joint.body_b].joints, index);
    state.joints[index] = {};
    next_generation(state.joint_generations, index);
    state.joint_slots.release(index);
    review_pair(core, joint.body_a, joint.body_b);
}

void schedule_joints(Core& core) {
    const State& state = core.state;
    Scratch& scratch = core.scratch;
    scratch.joints.clear();
    scratch.joint_buckets.clear();
    if (state.joint_slots.in_use() > 0) {
        scratch.by_body.resize(state.bodies.size());
        for (const std::uint32_t body : scratch.rigid) {
            scratch.by_body[body] = 0;
        }
        for (const std::uint32_t body : scratch.rigid) {
            colour_joints_of(core, body);
        }
    }
    scratch.joint_schedule.sort(scratch.joints, scratch.joint_buckets, scratch.regions.bucket_count());
}

void wake_across_joints(Core& core) {
    const State& state = core.state;
    for (const std::uint32_t body : core.scratch.bodies) {
        if (state.bodies[body].joints.size == 0 || !(is_awake(state, body) || state.velocities[body] != Motion{})) {
            continue;
        }
        for (const std::uint32_t index : state.lists[state.bodies[body].joints]) {
            const Joint& joint = state.joints[index];
            const std::uint32_t other = joint.body_a == body ? joint.body_b : joint.body_a;
            if (!state.active_bodies.has(other) || !is_awake(state, body)) {
                wake(core, other);
            }
        }
    }
}

}  // namespace graze

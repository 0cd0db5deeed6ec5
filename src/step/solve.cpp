#include "step/solve.hpp"

#include "edit/joints.hpp"

namespace graze {
namespace {

bool is_enabled(const State& state, BodyIndex body) {
    return body == BodyIndex::ground || state.active_bodies.has(body) ||
           state.objects[state.bodies[body].object].enabled;
}

/// Whether nothing else holds the side that turns more easily, and it is a wheel on its centre or a flipper with
/// limits.
bool turns_freely(const State& state, const Joint& joint) {
    const bool turns_a = state.inertias[joint.body_a].inverse_inertia > state.inertias[joint.body_b].inverse_inertia;
    const BodyIndex index = turns_a ? joint.body_a : joint.body_b;
    const Body& wheel = state.bodies[index];
    const Inertia& inertia = state.inertias[index];
    const float offset = length_squared((turns_a ? joint.anchor_a : joint.anchor_b) - inertia.local_center);
    const bool is_balanced = offset * inertia.inverse_inertia <= inertia.inverse_mass / 4;
    return wheel.colours == 0 && wheel.joints.size == 1 && (is_balanced || joint.def.pin.limit_enabled);
}

/// An island that weighs this much is too deep for one step's passes to carry its loads from end to end. Each contact
/// that bears a weight counts 1.
constexpr std::uint32_t deep_weight = 200;
/// So four hard joints make a chain.
constexpr std::uint32_t link_weight = deep_weight / 4;

std::uint32_t weight_of(const State& state, const Joint& joint) {
    constexpr float lopsided = 20;
    constexpr float softest = 0.02F;
    if (has_constraints(joint.def.kind)) {
        return deep_weight;
    }
    const float a = state.inertias[joint.body_a].inverse_mass;
    const float b = state.inertias[joint.body_b].inverse_mass;
    const bool is_hard = joint.def.kind == JointKind::groove ||
                         (joint.def.kind == JointKind::pin && joint.def.pin.softness <= softest * (a + b));
    if (!is_hard || a == 0 || b == 0) {
        return 0;
    }
    return greater(a, b) > lopsided * lesser(a, b) ? deep_weight : link_weight;
}

/// Each joint is taken by the lower of its awake bodies. It joins their islands too, while it is in the cache.
void colour_joints_of(State& state, Scratch& scratch, BodyIndex body, std::uint32_t& total) {
    ArrayBy<BodyIndex, std::uint32_t>& taken = scratch.joint_colours;
    for (const JointIndex index : state.lists[state.bodies[body].joints]) {
        Joint& joint = state.joints[index];
        const BodyIndex other = joint.other_than(body);
        const BodyIndex partner = state.is_awake(other) ? other : body;
        if (!joint.enabled || !is_enabled(state, other)) {
            joint.load = {};
        } else if (partner >= body) {
            const std::uint8_t colour = first_free_colour(taken[body] | taken[partner]);
            taken[body] |= 1U << colour;
            taken[partner] |= 1U << colour;
            scratch.joints.push_back(index);
            if (joint.def.pin.motor_enabled) {
                joint.turns_freely = turns_freely(state, joint);
            }
            if (partner != body || has_constraints(joint.def.kind)) {
                std::uint32_t& weight = scratch.islands.join(body, partner);
                const std::uint32_t added = weight < deep_weight ? weight_of(state, joint) : 0;
                weight += added;
                total += added;
            }
            scratch.joint_buckets.push_back(scratch.regions.bucket_of(body, partner, colour));
        }
    }
}

/// Returns the weight that the joints give all islands together.
std::uint32_t colour_joints(State& state, Scratch& scratch) {
    std::uint32_t total = 0;
    scratch.joints.clear();
    scratch.joint_buckets.clear();
    if (state.joint_slots.in_use() > 0) {
        scratch.joint_colours.resize(state.bodies.size());
        for (const BodyIndex body : scratch.rigid) {
            scratch.joint_colours[body] = 0;
        }
        for (const BodyIndex body : scratch.rigid) {
            colour_joints_of(state, scratch, body, total);
        }
    }
    return total;
}

/// Joins the islands by their contacts too. False, with nothing done, if there are too few to make one deep.
bool weigh_contacts(const State& state, Scratch& scratch, std::uint32_t joints_weight) {
    const std::uint32_t bucket_count = scratch.regions.bucket_count();
    const auto is_solved = [&](Bucket outcome) { return outcome < bucket_count; };
    if (joints_weight + std::count_if(scratch.outcomes.begin(), scratch.outcomes.end(), is_solved) < deep_weight) {
        return false;
    }
    for (std::size_t place = 0; place < scratch.contacts.size(); ++place) {
        const Contact& contact = state.contacts[scratch.contacts[place]];
        if (is_solved(scratch.outcomes[place]) && state.is_awake(contact.body_a) && state.is_awake(contact.body_b)) {
            std::uint32_t& weight = scratch.islands.join(contact.body_a, contact.body_b);
            weight += weight < deep_weight && scratch.accelerations[contact.body_b].linear != Vec2{} ? 1 : 0;
        }
    }
    return true;
}

void run_solver(const Step& step, std::span<const BodyIndex> rigid, bool sub_stepped) {
    State& state = step.state;
    Scratch& scratch = step.scratch;
    const SolverBodies bodies{state.centers, state.inertias,   scratch.accelerations, scratch.last_velocities,
                              scratch.moves, state.velocities, scratch.shifts};
    scratch.has_overloaded_joints |=
        scratch.solver.solve({bodies, rigid, scratch.driven, scratch.regions, state.contacts, &scratch.contact_schedule,
                              state.joints, &scratch.joint_schedule, step.parameters, sub_stepped},
                             step.team);
}

/// Solves the islands that are deep, or those that are not.
void solve_group(const Step& step, bool sub_stepped) {
    const State& state = step.state;
    Scratch& scratch = step.scratch;
    const auto belongs = [&](BodyIndex body) { return (scratch.islands.weight(body) >= deep_weight) == sub_stepped; };
    scratch.group_bodies.clear();
    std::copy_if(scratch.rigid.begin(), scratch.rigid.end(), std::back_inserter(scratch.group_bodies), belongs);
    if (scratch.group_bodies.empty()) {
        return;
    }
    const std::uint32_t bucket_count = scratch.regions.bucket_count();
    const auto schedule = [&](auto& sorted, const auto& indices, const std::vector<Bucket>& buckets,
                              const auto& records) {
        scratch.group_buckets = buckets;
        for (std::size_t place = 0; scratch.group_bodies.size() < scratch.rigid.size() && place < indices.size();
             ++place) {
            const auto& it = records[indices[place]];
            if (buckets[place] < bucket_count && !belongs(state.is_awake(it.body_a) ? it.body_a : it.body_b)) {
                scratch.group_buckets[place] = static_cast<Bucket>(bucket_count);
            }
        }
        sorted.sort(indices, scratch.group_buckets, bucket_count);
    };
    schedule(scratch.contact_schedule, scratch.contacts, scratch.outcomes, state.contacts);
    schedule(scratch.joint_schedule, scratch.joints, scratch.joint_buckets, state.joints);
    run_solver(step, scratch.group_bodies, sub_stepped);
}

}  // namespace

void solve(const Step& step) {
    Scratch& scratch = step.scratch;
    if (scratch.rigid.empty()) {
        return;
    }
    scratch.islands.start(step.state, scratch.rigid);
    const std::uint32_t joints_weight = colour_joints(step.state, scratch);
    if (weigh_contacts(step.state, scratch, joints_weight)) {
        solve_group(step, false);
        solve_group(step, true);
        return;
    }
    scratch.contact_schedule.sort(scratch.contacts, scratch.outcomes, scratch.regions.bucket_count());
    scratch.joint_schedule.sort(scratch.joints, scratch.joint_buckets, scratch.regions.bucket_count());
    run_solver(step, scratch.rigid, false);
}

void break_joints(const Step& step) {
    if (!std::exchange(step.scratch.has_overloaded_joints, false)) {
        return;
    }
    State& state = step.state;
    std::ranges::sort(step.scratch.joints);
    for (const JointIndex index : step.scratch.joints) {
        if (const Push load = state.joints[index].load; state.joints[index].is_overloaded()) {
            set_joint_enabled(step.core, index, false);
            state.joints[index].load = load;
            step.core.events.broken_joints.push_back({number_of(index), state.joint_generations[index]});
        }
    }
}

}  // namespace graze

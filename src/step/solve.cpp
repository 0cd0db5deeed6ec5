#include "step/solve.hpp"

namespace graze {
namespace {

bool is_enabled(const State& state, BodyIndex body) {
    return body == BodyIndex::ground || state.active_bodies.has(body) ||
           state.objects[state.bodies[body].object].enabled;
}

/// Each joint is taken by the lower of its awake bodies.
void colour_joints_of(const State& state, Scratch& scratch, BodyIndex body) {
    ArrayBy<BodyIndex, std::uint32_t>& taken = scratch.joint_colours;
    for (const JointIndex index : state.lists[state.bodies[body].joints]) {
        const BodyIndex other = state.joints[index].other_than(body);
        const BodyIndex partner = state.is_awake(other) ? other : body;
        if (partner >= body && is_enabled(state, other)) {
            const std::uint8_t colour = first_free_colour(taken[body] | taken[partner]);
            taken[body] |= 1U << colour;
            taken[partner] |= 1U << colour;
            scratch.joints.push_back(index);
            scratch.joint_buckets.push_back(scratch.regions.bucket_of(body, partner, colour));
        }
    }
}

void schedule_joints(const State& state, Scratch& scratch) {
    scratch.joints.clear();
    scratch.joint_buckets.clear();
    if (state.joint_slots.in_use() > 0) {
        scratch.joint_colours.resize(state.bodies.size());
        for (const BodyIndex body : scratch.rigid) {
            scratch.joint_colours[body] = 0;
        }
        for (const BodyIndex body : scratch.rigid) {
            colour_joints_of(state, scratch, body);
        }
    }
    scratch.joint_schedule.sort(scratch.joints, scratch.joint_buckets, scratch.regions.bucket_count());
}

}  // namespace

void solve(const Step& step) {
    State& state = step.state;
    Scratch& scratch = step.scratch;
    if (scratch.rigid.empty()) {
        return;
    }
    schedule_joints(state, scratch);
    const SolverBodies bodies{state.centers, state.inertias, scratch.accelerations, state.velocities, scratch.shifts};
    scratch.solver.solve({bodies, scratch.rigid, scratch.driven, scratch.regions, state.contacts,
                          &scratch.contact_schedule, state.joints, &scratch.joint_schedule, step.parameters},
                         step.team);
}

}  // namespace graze

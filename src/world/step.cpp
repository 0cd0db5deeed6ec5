

#include "graze/world.hpp"
#include "world/area_events.hpp"
#include "world/joints.hpp"
#include "world/overlaps.hpp"
#include "world/reports.hpp"
#include "world/sleep.hpp"
#include "world/stages.hpp"

namespace graze {
namespace {

/// Shorter steps count as 0, since dividing by them could overflow.
constexpr float shortest_step = 1e-9F;

struct Crowding {
    bool of_overlaps = false;
    bool of_contacts = false;
};

/// Shorter steps allow stiffer contacts and joints. If they stiffened at once, as slow motion begins, a pile would
/// spring out of its own sag. So they take about half a second for each factor of three.
float spring_seconds_for(const State& state, float seconds) {
    constexpr float longest_remembered = 1.0F / 30;
    return greater(seconds, lesser(state.spring_seconds, longest_remembered) * (1 - 2 * seconds));
}

StepParameters parameters_for(const State& state, float seconds) {
    const Tolerances tolerances = state.tolerances();
    return {.seconds = seconds,
            .sub_steps = state.settings.sub_steps,
            .sub_step = seconds / static_cast<float>(state.settings.sub_steps),
            .spring_seconds = spring_seconds_for(state, seconds),
            .warm_scale = state.last_seconds > 0 ? lesser(seconds / state.last_seconds, 4) : 1,
            .slop = tolerances.slop(),
            .fastest_push_out = tolerances.fastest_push_out(),
            .slowest_bounce = tolerances.slowest_bounce(),
            .joint_bias = state.settings.joint_bias};
}

/// Waking helpers takes tens of microseconds, so only a step that takes many times that is shared.
bool is_worth_threads(const Core& core) {
    const State& state = core.state;
    const std::size_t rigid = core.scratch.rigid.size();
    const std::size_t constraints = rigid > 0 ? state.active_contacts.most_members() + state.joint_slots.in_use() : 0;
    const std::size_t samples = state.watching_count > 0 ? state.unsampled.most_members() : 0;
    return 2 * rigid + constraints + samples > 6000;
}

void list_bodies(Core& core) {
    Scratch& scratch = core.scratch;
    core.state.active_bodies.list(scratch.bodies);
    scratch.rigid.clear();
    scratch.driven.clear();
    for (const std::uint32_t body : scratch.bodies) {
        (core.state.inertias[body].inverse_mass > 0 ? scratch.rigid : scratch.driven).push_back(body);
    }
}

void include_woken(Core& core, Team& team, float seconds) {
    core.state.active_bodies.list_without(core.scratch.bodies, core.scratch.listed);
    apply_forces(core, team, core.scratch.listed, seconds);
    list_bodies(core);
}

void solve(Core& core, Team& team, const StepParameters& step) {
    State& state = core.state;
    Scratch& scratch = core.scratch;
    if (scratch.rigid.empty()) {
        return;
    }
    schedule_joints(core);
    const SolverBodies bodies{state.centers.data(), state.inertias.data(), scratch.accelerations.data(),
                              state.velocities.data(), scratch.shifts.data()};
    core.solver.solve({bodies, scratch.rigid, scratch.driven, scratch.regions, state.contacts.data(),
                       &scratch.contact_schedule, state.joints.data(), &scratch.joint_schedule, step},
                      team);
}

Crowding run_stages(Core& core, Team& team, const StepParameters& step) {
    Crowding crowding;
    const std::uint64_t wakes = core.wakes;
    drive_kinematic_bodies(core, step.seconds);
    crowding.of_overlaps = !sample_overlaps(core, team);
    apply_forces(core, team, core.scratch.bodies, step.seconds);
    if (step.seconds > 0) {
        crowding.of_contacts = !find_pairs(core, team);
        update_contacts(core, team);
        if (core.wakes != wakes) {
            include_woken(core, team, step.seconds);
        }
        solve(core, team, step);
        report_contacts(core);
    }
    if (finish_bodies(core, team, step)) {
        sleep_still_islands(core);
    }
    return crowding;
}

}  // namespace

Status World::step(float seconds) {
    if (!is_finite(seconds)) {
        return Error{ErrorCode::not_finite, __func__, "the time is not finite"};
    }
    if (seconds < 0) {
        return Error{ErrorCode::out_of_range, __func__, "the time is negative"};
    }
    Core& core = *core_;
    State& state = core.state;
    const StepParameters step = parameters_for(state, seconds < shortest_step ? 0 : seconds);
    core.events.transitions.clear();
    state.active_bodies.tidy();
    list_bodies(core);
    Crowding crowding;
    core.threads.run(is_worth_threads(core), [&](Team& team) { crowding = run_stages(core, team, step); });
    take_departures(core);
    publish_area_events(core);
    if (step.seconds > 0) {
        state.last_seconds = step.seconds;
        state.spring_seconds = step.spring_seconds;
        ++state.steps;
    }
    if (crowding.of_contacts || crowding.of_overlaps) {
        return Error{ErrorCode::limit_reached, __func__,
                     crowding.of_contacts
                         ? "too many bodies overlap (max_contact_pairs); those in the crowd pass through each other"
                         : "too many areas overlap (max_overlap_pairs); those in the crowd detect nothing new"};
    }
    return {};
}

}  // namespace graze

#include "step/step.hpp"

#include "edit/mass.hpp"
#include "relations/overlap_lists.hpp"
#include "state/validate.hpp"
#include "step/apply_forces.hpp"
#include "step/contact_events.hpp"
#include "step/drive.hpp"
#include "step/find_pairs.hpp"
#include "step/finish.hpp"
#include "step/report.hpp"
#include "step/sample.hpp"
#include "step/solve.hpp"
#include "step/sweep.hpp"
#include "step/update_contacts.hpp"
#include "swarms/swarm_step.hpp"

namespace graze {
namespace {

/// Shorter steps count as 0, since dividing by them could overflow.
constexpr float shortest_step = 1e-9F;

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
            .spring_seconds = spring_seconds_for(state, seconds),
            .warm_scale = state.last_seconds > 0 ? lesser(seconds / state.last_seconds, 4) : 1,
            .tolerances = tolerances,
            .fastest_push_out = state.settings.fastest_push_out * tolerances.pixel,
            .slowest_bounce = state.settings.slowest_bounce * tolerances.pixel,
            .joint_bias = state.settings.joint_bias};
}

/// Waking helpers takes tens of microseconds, so only a step that takes many times that is shared.
bool is_worth_threads(const State& state, std::size_t rigid) {
    const std::size_t constraints = rigid > 0 ? state.active_contacts.most_members() + state.joint_slots.in_use() : 0;
    const std::size_t samples = state.watching_count > 0 ? state.unsampled.most_members() : 0;
    return 2 * rigid + constraints + samples > 6000 ||
           std::min<std::size_t>(rigid, state.joint_slots.in_use()) >= many_joints;
}

void cover_bodies(const State& state, Scratch& scratch) {
    if (const std::size_t count = state.bodies.size(); count > scratch.shifts.size()) {
        const auto resize = [&](auto&... rows) { (rows.resize(count + count / 8), ...); };
        resize(scratch.accelerations, scratch.shifts, scratch.moves, scratch.last_velocities, scratch.swept);
    }
}

void list_bodies(const State& state, Scratch& scratch) {
    state.active_bodies.list(scratch.bodies);
    scratch.rigid.clear();
    scratch.driven.clear();
    for (const BodyIndex body : scratch.bodies) {
        (state.inertias[body].inverse_mass > 0 ? scratch.rigid : scratch.driven).push_back(body);
    }
}

void include_woken(const Step& step) {
    step.state.active_bodies.list_without(step.scratch.bodies, step.scratch.woken_bodies);
    apply_forces(step, step.scratch.woken_bodies);
    list_bodies(step.state, step.scratch);
}

/// The stages write to these without a note.
void note_what_moved(State& state, const Scratch& scratch) {
    const auto note = [&](auto index) { state.note_change(index); };
    for (const BodyIndex body : scratch.bodies) {
        note(body);
        state.for_each_live(state.objects[state.bodies[body].object], note);
        std::ranges::for_each(state.lists[state.bodies[body].joints], note);
    }
    std::ranges::for_each(scratch.contacts, note);
}

Crowding run_stages(const Step& step) {
    Crowding crowding;
    const std::uint64_t wakes = step.core.wakes;
    drive_kinematic_bodies(step);
    // As in the built-in engine, a field acts on a rigid body from the step after the one that finds it inside.
    apply_forces(step, step.scratch.rigid);
    crowding.of_overlaps = !sample_overlaps(step);
    apply_forces(step, step.scratch.driven);
    if (step.parameters.seconds > 0) {
        crowding.of_contacts = !find_pairs(step);
        update_contacts(step);
        if (step.core.wakes != wakes) {
            include_woken(step);
        }
        solve(step);
        report_contacts(step);
        find_contact_events(step);
        crowding.of_contacts |= !sweep_fast_bodies(step);
    }
    finish_bodies(step);
    break_joints(step);
    return crowding;
}

}  // namespace

Crowding run_step(Core& core, Scratch& scratch, SwarmScratch& swarm_scratch, const Threads& threads, float seconds) {
    State& state = core.state;
    const StepParameters parameters = parameters_for(state, seconds < shortest_step ? 0 : seconds);
    core.events.transitions.clear();
    core.events.forget_step();
    settle_masses(core);
    tidy_overlaps(core);
    state.active_bodies.tidy();
    cover_bodies(state, scratch);
    list_bodies(state, scratch);
    reset_swarm_events(state.swarms, swarm_scratch);
    const bool moves_swarms = state.swarms.slots.in_use() > 0 && parameters.seconds > 0;
    if (moves_swarms) {
        swarm_scratch.travels.note_starts(state, scratch.bodies);
    }
    Crowding crowding;
    threads.run(is_worth_threads(state, scratch.rigid.size()), [&](Team& team) {
        crowding = run_stages({core, state, scratch, team, parameters});
    });
    if (state.is_watched()) {
        note_what_moved(state, scratch);
    }
    crowding.of_paths = moves_swarms && !step_swarms(core, swarm_scratch, threads, seconds);
    take_departures(core);
    publish_area_events(core);
    publish_contact_events(core);
    if (parameters.seconds > 0) {
        state.last_seconds = parameters.seconds;
        state.spring_seconds = parameters.spring_seconds;
        ++state.steps;
    }
    assert_valid(core);
    return crowding;
}

}  // namespace graze

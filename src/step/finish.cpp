#include "step/finish.hpp"

#include <algorithm>

#include "edit/joints.hpp"
#include "edit/placement.hpp"
#include "math/trigonometry.hpp"
#include "relations/sleep.hpp"

namespace graze {
namespace {

constexpr std::uint32_t bodies_per_slice = 256;

/// A sleeper that has woken keeps its timer. With a weak pull or a short step it would doze off again in mid-air.
bool starts_to_fall(const Step& step, BodyIndex body) {
    const Vec2 pull = step.scratch.accelerations[body].linear * step.parameters.seconds;
    const Vec2 gain = step.state.velocities[body].linear - step.scratch.last_velocities[body].linear;
    return step.state.bodies[body].still_time > step.state.settings.time_to_sleep &&
           4 * length_squared(gain - pull) < 3 * length_squared(pull);
}

/// Being pushed out gives no velocity. Where a setting slows it down, it can outlast the timer.
bool is_pushed_out_slowly(const StepParameters& step, const Motion& velocity, const Motion& shift) {
    return 2 * extent_of(shift.linear - velocity.linear * step.seconds) > step.fastest_push_out * step.seconds;
}

void advance(Pose& center, const Motion& shift) {
    center.position = bounded({center.position + shift.linear}).linear;
    if (shift.angular != 0) {
        const Vec2 turned = rotated(small_turn(shift.angular), center.rotation);
        // One Newton step keeps a vector that is nearly of unit length so.
        center.rotation = turned * (1.5F - 0.5F * length_squared(turned));
    }
}

void finish_rigid(const Step& step, BodyIndex index, WorkerOutput& output) {
    State& state = step.state;
    Body& body = state.bodies[index];
    const Motion velocity = bounded(state.velocities[index]);
    const Motion shift = bounded(step.scratch.shifts[index]);
    state.velocities[index] = velocity;
    if (determinant(state.objects[body.object].transform) < 0) {
        output.mirrored.push_back(index);
    }
    advance(state.centers[index], shift);
    follow_center(step.core, index, extent_of(shift.linear) + std::abs(shift.angular) * body.swing);
    const bool still = body.settings.can_sleep && state.is_still(velocity) && !starts_to_fall(step, index) &&
                       !is_pushed_out_slowly(step.parameters, velocity, shift);
    body.still_time = still ? body.still_time + step.parameters.seconds : 0;
    output.any_ready_to_sleep |= body.still_time > state.settings.time_to_sleep;
}

void finish_kinematic(const Step& step, BodyIndex index) {
    State& state = step.state;
    state.centers[index] = state.objects[state.bodies[index].object].pose();
    if (state.velocities[index] == Motion{} && !state.bodies[index].lists_contacts()) {
        state.active_bodies.remove(index);
    }
}

/// An island's weight counts its bodies that are not ready to sleep. A running motor counts too, however slow.
void sleep_still_islands(const Step& step) {
    State& state = step.state;
    Scratch& scratch = step.scratch;
    scratch.islands.find(state, scratch.bodies, scratch.contacts);
    for (const BodyIndex body : scratch.rigid) {
        scratch.islands.weight(body) += state.bodies[body].still_time <= state.settings.time_to_sleep ? 1 : 0;
    }
    for (const JointIndex index : scratch.joints) {
        const Joint& joint = state.joints[index];
        std::uint32_t& weight = scratch.islands.weight(state.is_awake(joint.body_a) ? joint.body_a : joint.body_b);
        weight += weight == 0 && is_motor_running(state, joint) ? 1 : 0;
    }
    for (const BodyIndex body : scratch.rigid) {
        if (scratch.islands.weight(body) == 0) {
            put_to_sleep(state, body);
        }
    }
}

}  // namespace

void finish_bodies(const Step& step) {
    State& state = step.state;
    Scratch& scratch = step.scratch;
    const std::span<WorkerOutput> outputs = step.outputs();
    clear_each(outputs, &WorkerOutput::mirrored);
    for (WorkerOutput& output : outputs) {
        output.any_ready_to_sleep = false;
    }
    step.core.events.bodies.resize(scratch.bodies.size());
    step.team.for_each(scratch.bodies.size(), bodies_per_slice, [&](Slice slice) {
        for (std::uint32_t place = slice.begin; place < slice.end; ++place) {
            const BodyIndex index = scratch.bodies[place];
            const Body& body = state.bodies[index];
            if (!body.is_rigid()) {
                finish_kinematic(step, index);
            } else if (step.parameters.seconds > 0) {
                finish_rigid(step, index, outputs[slice.worker]);
            }
            scratch.accelerations[index] = {};
            scratch.shifts[index] = {};
            scratch.moves[index] = {};
            scratch.last_velocities[index] = {};
            step.core.events.bodies[place] = {state.id_of(body.object), state.objects[body.object].user_data};
        }
    });
    for (const BodyIndex body : merge_each(outputs, &WorkerOutput::mirrored)) {
        drop_mirroring(step.core, body);
    }
    if (std::any_of(outputs.begin(), outputs.end(), [](const WorkerOutput& it) { return it.any_ready_to_sleep; })) {
        sleep_still_islands(step);
    }
}

}  // namespace graze

#include "step/finish.hpp"

#include <algorithm>

#include "edit/placement.hpp"
#include "math/trigonometry.hpp"
#include "relations/sleep.hpp"
#include "step/stop_at_walls.hpp"

namespace graze {
namespace {

constexpr std::uint32_t bodies_per_slice = 256;

/// Sub-steps fall a little short of Godot's formula for free flight, which games' jumps are tuned to. A body that
/// no impulse reached has, bit for bit, what the bare sub-steps give, and is put on the formula's path instead.
void correct_free_flight(const Motion& first, const Motion& acceleration, const StepParameters& step, Motion& velocity,
                         Motion& shift) {
    Motion free_velocity = first;
    Motion free_shift;
    for (std::uint32_t done = 0; done < step.sub_steps; ++done) {
        free_velocity = free_velocity + acceleration * step.sub_step;
        free_shift = free_shift + free_velocity * step.sub_step;
    }
    if (velocity == free_velocity && shift == free_shift) {
        velocity = first + acceleration * step.seconds;
        shift = velocity * step.seconds;
    }
}

bool is_still(const WorldSettings& settings, const Motion& velocity, const Motion& shift, float seconds) {
    const float speed = settings.sleep_linear_speed;
    // The shift too, as being pushed out of an overlap leaves no velocity.
    return length_squared(velocity.linear) < speed * speed &&
           std::abs(velocity.angular) < settings.sleep_angular_speed &&
           length_squared(shift.linear) < speed * seconds * speed * seconds;
}

void advance(Pose& center, const Motion& shift) {
    center.position = bounded({center.position + shift.linear}).linear;
    if (shift.angular != 0) {
        const Vec2 turned = rotated(small_turn(shift.angular), center.rotation);
        // One Newton step keeps a vector that is nearly of unit length so.
        center.rotation = turned * (1.5F - 0.5F * length_squared(turned));
    }
}

/// Too short to take a body through anything.
float safe_shift(const State& state, BodyIndex body) {
    return greater(state.bodies[body].thickness / 2, state.tolerances().speculation());
}

/// A body that races along a surface needs only a small turn of its path in each step to work its way through a bend.
bool is_thrown_off(const State& state, BodyIndex body, Vec2 shift, Vec2 swept) {
    const float safe = safe_shift(state, body);
    const bool races = state.bodies[body].colours != 0 && extent_of(shift) > 4 * safe;
    return races || (extent_of(shift) > safe && extent_of(shift - swept) > safe);
}

/// Whether a body in contact turns so far that its contact points no longer say where its outline is.
bool whirls(const State& state, BodyIndex body, float turn) {
    const Body& it = state.bodies[body];
    return it.colours != 0 && turn * (state.reaches[body] - it.thickness) > safe_shift(state, body);
}

void finish_rigid(const Step& step, BodyIndex index, WorkerOutput& output) {
    State& state = step.state;
    Scratch& scratch = step.scratch;
    Body& body = state.bodies[index];
    const float seconds = step.parameters.seconds;
    Motion velocity = state.velocities[index];
    Motion shift = scratch.shifts[index];
    correct_free_flight(scratch.first_velocities[index], scratch.accelerations[index], step.parameters, velocity,
                        shift);
    velocity = bounded(velocity);
    shift = bounded(shift);
    state.velocities[index] = velocity;
    advance(state.centers[index], shift);
    follow_center(step.core, index);
    const bool still = body.settings.can_sleep && is_still(state.settings, velocity, shift, seconds);
    body.still_time = still ? body.still_time + seconds : 0;
    output.any_ready_to_sleep |= body.still_time > state.settings.time_to_sleep;
    // Its flight was swept, but not its turn. Only one that was thrown off it, or whirls, can have gone through.
    const bool strayed =
        is_thrown_off(state, index, shift.linear, scratch.travels[index].linear) ||
        whirls(state, index, greater(std::abs(shift.angular), std::abs(scratch.travels[index].angular)));
    scratch.shifts[index] = strayed ? shift : Motion{};
    if (strayed) {
        output.strays.push_back(index);
    }
}

void finish_kinematic(const Step& step, BodyIndex index) {
    State& state = step.state;
    state.centers[index] = state.objects[state.bodies[index].object].pose();
    step.scratch.shifts[index] = {};
    if (state.velocities[index] == Motion{} && !state.bodies[index].lists_contacts()) {
        state.active_bodies.remove(index);
    }
}

void stop_strays(const Step& step, std::span<WorkerOutput> outputs, float seconds) {
    for (const BodyIndex body : merge_each(outputs, &WorkerOutput::strays)) {
        const Motion& shift = step.scratch.shifts[body];
        const Vec2 normal = stop_at_walls(step.core, body, shift.linear, seconds);
        // A plank that was hit at one end has slapped the wall with the other, which no contact saw.
        if (normal != Vec2{} && whirls(step.state, body, std::abs(shift.angular))) {
            Motion& velocity = step.state.velocities[body];
            velocity = bounded({velocity.linear - normal * lesser(dot(velocity.linear, normal), 0)});
        }
        step.scratch.shifts[body] = {};
    }
}

void sleep_still_islands(const Step& step) {
    State& state = step.state;
    Scratch& scratch = step.scratch;
    scratch.islands.find(state, scratch.bodies, scratch.contact_schedule.all());
    scratch.stays_awake.resize(state.bodies.size());
    // A root comes before the rest of its island, so it is cleared before any of them marks it.
    for (const BodyIndex body : scratch.rigid) {
        scratch.stays_awake[body] = 0;
        if (state.bodies[body].still_time <= state.settings.time_to_sleep) {
            scratch.stays_awake[scratch.islands.root(body)] = 1;
        }
    }
    for (const BodyIndex body : scratch.rigid) {
        if (scratch.stays_awake[scratch.islands.root(body)] == 0) {
            put_to_sleep(state, body);
        }
    }
}

}  // namespace

void finish_bodies(const Step& step) {
    State& state = step.state;
    Scratch& scratch = step.scratch;
    const std::span<WorkerOutput> outputs = step.outputs();
    clear_each(outputs, &WorkerOutput::strays);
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
            scratch.travels[index] = {};
            step.core.events.bodies[place] = {state.id_of(body.object), state.objects[body.object].user_data};
        }
    });
    stop_strays(step, outputs, step.parameters.seconds);
    if (std::any_of(outputs.begin(), outputs.end(), [](const WorkerOutput& it) { return it.any_ready_to_sleep; })) {
        sleep_still_islands(step);
    }
}

}  // namespace graze

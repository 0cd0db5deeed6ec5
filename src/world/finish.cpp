#include <algorithm>

#include "math/trigonometry.hpp"
#include "world/bodies.hpp"
#include "world/colliders.hpp"
#include "world/stages.hpp"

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
float safe_shift(const State& state, std::uint32_t body) {
    return greater(state.bodies[body].thickness / 2, state.tolerances().speculation());
}

/// A body that races along a surface needs only a small turn of its path in each step to work its way through a bend.
bool is_thrown_off(const State& state, std::uint32_t body, Vec2 shift, Vec2 swept) {
    const float safe = safe_shift(state, body);
    const bool races = state.bodies[body].colours != 0 && extent_of(shift) > 4 * safe;
    return races || (extent_of(shift) > safe && extent_of(shift - swept) > safe);
}

/// Whether a body in contact turns so far that its contact points no longer say where its outline is.
bool whirls(const State& state, std::uint32_t body, float turn) {
    const Body& it = state.bodies[body];
    return it.colours != 0 && turn * (state.reaches[body] - it.thickness) > safe_shift(state, body);
}

void finish_rigid(Core& core, std::uint32_t index, const StepParameters& step, WorkerOutput& output) {
    State& state = core.state;
    Scratch& scratch = core.scratch;
    Body& body = state.bodies[index];
    Motion velocity = state.velocities[index];
    Motion shift = scratch.shifts[index];
    correct_free_flight(scratch.first_velocities[index], scratch.accelerations[index], step, velocity, shift);
    velocity = bounded(velocity);
    shift = bounded(shift);
    state.velocities[index] = velocity;
    advance(state.centers[index], shift);
    follow_center(core, index);
    const bool still = body.settings.can_sleep && is_still(state.settings, velocity, shift, step.seconds);
    body.still_time = still ? body.still_time + step.seconds : 0;
    output.count += body.still_time > state.settings.time_to_sleep ? 1 : 0;
    // Its flight was swept, but not its turn. Only one that was thrown off it, or whirls, can have gone through.
    const bool strayed =
        is_thrown_off(state, index, shift.linear, scratch.travels[index].linear) ||
        whirls(state, index, greater(std::abs(shift.angular), std::abs(scratch.travels[index].angular)));
    scratch.shifts[index] = strayed ? shift : Motion{};
    if (strayed) {
        output.indices.push_back(index);
    }
}

void finish_kinematic(Core& core, std::uint32_t index) {
    State& state = core.state;
    state.centers[index] = state.objects[state.bodies[index].object].pose();
    core.scratch.shifts[index] = {};
    if (state.velocities[index] == Motion{} && !state.bodies[index].lists_contacts()) {
        state.active_bodies.remove(index);
    }
}

void stop_strays(Core& core, std::span<WorkerOutput> outputs, float seconds) {
    for (const std::uint32_t body : merge_each(outputs, &WorkerOutput::indices)) {
        const Motion& shift = core.scratch.shifts[body];
        const Vec2 normal = stop_at_walls(core, body, shift.linear, seconds);
        // A plank that was hit at one end has slapped the wall with the other, which no contact saw.
        if (normal != Vec2{} && whirls(core.state, body, std::abs(shift.angular))) {
            Motion& velocity = core.state.velocities[body];
            velocity = bounded({velocity.linear - normal * lesser(dot(velocity.linear, normal), 0)});
        }
        core.scratch.shifts[body] = {};
    }
}

}  // namespace

void follow_center(Core& core, std::uint32_t body) {
    State& state = core.state;
    const Pose& center = state.centers[body];
    const Vec2 origin = center.position - center_offset(state, body);
    const Pose pose{is_finite(origin) ? origin : bounded({origin}).linear, center.rotation};
    Object& object = state.objects[state.bodies[body].object];
    object.transform = to_transform(pose);
    object.rotation = pose.rotation;
    const Tolerances tolerances = state.tolerances();
    float room = endless;
    state.for_each_live(object, [&](std::uint32_t collider) {
        const Bounds tight = follow_pose(state, collider, pose);
        const Bounds& bounds = state.bounds[collider];
        if (!encloses(bounds, tight)) {
            set_body_bounds(core, collider, grown(tight, tolerances.speculation() + tolerances.padding()));
        }
        const Vec2 least = lesser(tight.min - bounds.min, bounds.max - tight.max);
        const Vec2 most = greater(tight.min - bounds.min, bounds.max - tight.max);
        const bool needs_a_look =
            greater(most.x, most.y) > 4 * tolerances.padding() || state.geometry(collider).segments;
        room = lesser(needs_a_look ? -1 : lesser(least.x, least.y) - tolerances.speculation(), room);
    });
    state.bodies[body].room = room;
}

bool finish_bodies(Core& core, Team& team, const StepParameters& step) {
    State& state = core.state;
    Scratch& scratch = core.scratch;
    const std::span<WorkerOutput> outputs = std::span(scratch.workers).first(team.size());
    clear_each(outputs, &WorkerOutput::indices);
    for (WorkerOutput& output : outputs) {
        output.count = 0;
    }
    core.events.bodies.resize(scratch.bodies.size());
    team.for_each(scratch.bodies.size(), bodies_per_slice, [&](Slice slice) {
        for (std::uint32_t place = slice.begin; place < slice.end; ++place) {
            const std::uint32_t index = scratch.bodies[place];
            const Body& body = state.bodies[index];
            if (!body.is_rigid()) {
                finish_kinematic(core, index);
            } else if (step.seconds > 0) {
                finish_rigid(core, index, step, outputs[slice.worker]);
            }
            scratch.accelerations[index] = {};
            scratch.travels[index] = {};
            core.events.bodies[place] = {state.id_of(body.object), state.objects[body.object].user_data};
        }
    });
    stop_strays(core, outputs, step.seconds);
    return std::any_of(outputs.begin(), outputs.end(), [](const WorkerOutput& output) { return output.count > 0; });
}

}  // namespace graze

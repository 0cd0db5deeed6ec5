#include "step/drive.hpp"

#include "edit/colliders.hpp"
#include "edit/placement.hpp"
#include "math/trigonometry.hpp"

namespace graze {
namespace {

/// Covers the arc too, so that the sweep finds what lies in it.
void cover_swing(Core& core, const Object& object, const Pose& before, float turn) {
    const State& state = core.state;
    const float bulge = state.reaches[object.body] * turn * turn / 8;
    state.for_each_live(object, [&](ColliderIndex collider) {
        set_body_bounds(core, collider,
                        grown(merged(state.bounds_of(collider, before), state.bounds_of(collider, object.pose())),
                              bulge + state.tolerances().margin()));
    });
}

void drive(const Step& step, BodyIndex index) {
    State& state = step.state;
    Body& body = state.bodies[index];
    step.scratch.last_velocities[index] = state.velocities[index];
    state.velocities[index] = {body.surface.linear, body.surface.angular};
    body.placed = true;
    const Object& object = state.objects[body.object];
    const bool moves = body.has_target && body.target != object.transform;
    body.has_target = false;
    if (!moves) {
        return;
    }
    Pose before = object.pose();
    const bool flips = (determinant(body.target) < 0) != (determinant(object.transform) < 0);
    store_transform(step.core, body.object, body.target);
    // Mirroring reads as half a turn, but it sweeps nothing.
    before.rotation = flips ? object.rotation : before.rotation;
    state.centers[index] = before;
    place_body(step.core, object);
    const float turn = object.rotation == before.rotation ? 0 : angle_of(unrotated(before.rotation, object.rotation));
    const Motion move = bounded({object.transform.origin - before.position, turn});
    step.scratch.moves[index] = move;
    if (is_swinging(state, index, turn)) {
        cover_swing(step.core, object, before, turn);
    }
    if (const float seconds = step.parameters.seconds; seconds > 0) {
        state.velocities[index] = bounded(state.velocities[index] + Motion{move.linear / seconds, turn / seconds});
    }
}

}  // namespace

void drive_kinematic_bodies(const Step& step) {
    for (const BodyIndex body : step.scratch.driven) {
        drive(step, body);
    }
}

}  // namespace graze

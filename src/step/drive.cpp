#include "step/drive.hpp"

#include "edit/colliders.hpp"
#include "edit/placement.hpp"
#include "math/trigonometry.hpp"

namespace graze {
namespace {

void drive(const Step& step, BodyIndex index) {
    State& state = step.state;
    Body& body = state.bodies[index];
    state.velocities[index] = {body.surface.linear, body.surface.angular};
    body.placed = true;
    const Object& object = state.objects[body.object];
    const bool moves = body.has_target && body.target != object.transform;
    body.has_target = false;
    if (!moves) {
        return;
    }
    const Pose before = object.pose();
    store_transform(step.core, body.object, body.target);
    state.centers[index] = before;
    place_body(step.core, object);
    const Vec2 shift = object.transform.origin - before.position;
    const float turn = object.rotation == before.rotation ? 0 : angle_of(unrotated(before.rotation, object.rotation));
    const bool jumps = extent_of(shift) > 2 * state.reaches[index];
    step.scratch.travels[index] = {jumps ? Vec2{} : shift, 0, jumps};
    if (const float seconds = step.parameters.seconds; seconds > 0) {
        state.velocities[index] = bounded(state.velocities[index] + Motion{shift / seconds, turn / seconds});
    }
}

}  // namespace

void drive_kinematic_bodies(const Step& step) {
    for (const BodyIndex body : step.scratch.driven) {
        drive(step, body);
    }
}

}  // namespace graze

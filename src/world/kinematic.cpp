#include "math/trigonometry.hpp"
#include "world/colliders.hpp"
#include "world/objects.hpp"
#include "world/stages.hpp"

namespace graze {
namespace {

void drive(Core& core, std::uint32_t index, float seconds) {
    State& state = core.state;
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
    store_transform(core, body.object, body.target);
    state.centers[index] = before;
    place_body(core, object);
    const Vec2 shift = object.transform.origin - before.position;
    const float turn = object.rotation == before.rotation ? 0 : angle_of(unrotated(before.rotation, object.rotation));
    const bool jumps = extent_of(shift) > 2 * state.reaches[index];
    core.scratch.travels[index] = {jumps ? Vec2{} : shift, 0, jumps ? 1.0F : 0};
    if (seconds > 0) {
        state.velocities[index] = bounded(state.velocities[index] + Motion{shift / seconds, turn / seconds});
    }
}

}  // namespace

void drive_kinematic_bodies(Core& core, float seconds) {
    for (const std::uint32_t body : core.scratch.driven) {
        drive(core, body, seconds);
    }
}

}  // namespace graze

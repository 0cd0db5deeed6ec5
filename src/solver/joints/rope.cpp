#include "solver/joints/rope.hpp"

namespace graze {

/// A length that changes in step after step is a winch, and gives its load that speed. One change alone is an error to
/// correct, which flings nothing.
void prepare_rope(const JointContext& context, Joint& joint, JointRow& row) {
    const float length = joint.def.rope.max_length;
    const float payout = joint.last_length >= 0 ? length - joint.last_length : 0;
    const float steady = clamped(payout, lesser(joint.last_payout, 0), greater(joint.last_payout, 0));
    row.reel_speed = clamped(steady / context.step.seconds, -joint.def.max_correction, joint.def.max_correction);
    joint.last_length = length;
    joint.last_payout = payout;
}

void aim_rope(Aim& aim) {
    const RopeSettings& rope = aim.joint.def.rope;
    const float distance = length(aim.error());
    const Vec2 along = distance > 1e-12F ? aim.error() / distance : Vec2{0, 1};
    // A swing along the tangent takes the end further away.
    const float swing =
        lesser(std::abs(cross(along, aim.visit.anchor_speed())) * aim.sub_step(), widest_turn * distance);
    const float bend = distance > 0 ? swing * swing / (2 * distance) + dot(aim.bend(), along) : 0;
    const JointContext& context = aim.visit.context;
    const float reel_speed = aim.visit.row.reel_speed;
    const float to_come = reel_speed * (context.step.seconds - context.elapsed);
    const float shortest = rope.min_length >= rope.max_length ? infinity : rope.min_length;
    aim.hold_between(aim.visit.through_anchors(along), distance, rope.min_length > 0 ? shortest : -infinity,
                     rope.max_length - to_come, bend, reel_speed);
}

}  // namespace graze

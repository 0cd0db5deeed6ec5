#include "solver/joints/rope.hpp"

namespace graze {

void aim_rope(Aim& aim) {
    const RopeSettings& rope = aim.joint.def.rope;
    const float distance = length(aim.error());
    const Vec2 along = distance > 1e-12F ? aim.error() / distance : Vec2{0, 1};
    // A swing along the tangent takes the end further away.
    const float swing =
        lesser(std::abs(cross(along, aim.visit.anchor_speed())) * aim.sub_step(), widest_turn * distance);
    const float bend = distance > 0 ? swing * swing / (2 * distance) + dot(aim.bend(), along) : 0;
    aim.hold_between(aim.visit.through_anchors(along), distance, rope.min_length > 0 ? rope.min_length : -infinity,
                     rope.max_length, bend);
}

}  // namespace graze

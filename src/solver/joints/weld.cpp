#include "solver/joints/weld.hpp"

namespace graze {

void aim_weld(Aim& aim) {
    const WeldSettings& weld = aim.joint.def.weld;
    const JointRow& row = aim.visit.row;
    for (const Vec2 direction : {Vec2{1, 0}, Vec2{0, 1}}) {
        const Axis axis = aim.visit.through_anchors(direction);
        if (weld.hertz > 0) {
            aim.spring(axis, dot(aim.error(), direction), weld.hertz, weld.damping_ratio, aim.inverse_mass());
        } else {
            aim.hold(axis, dot(aim.error(), direction), dot(aim.bend(), direction));
        }
    }
    aim.spring({}, aim.angle_from(weld.reference_angle), weld.hertz, weld.damping_ratio,
               row.a.inverse_inertia + row.b.inverse_inertia);
}

}  // namespace graze

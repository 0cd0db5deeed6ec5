#include "solver/joints/drag.hpp"

namespace graze {
namespace {

/// A rigid one would correct its error without gaining speed, which its bounded force makes far too slow.
DragSettings settings_of(const Aim& aim) {
    const DragSettings& drag = aim.joint.def.drag;
    return drag.hertz > 0 ? drag : DragSettings{aim.per_second / 16, 1, drag.max_acceleration};
}

/// The shares of the greatest force that X and Y may take, so that it is the same in every direction.
Vec2 shares_of(const Aim& aim, const DragSettings& drag) {
    const float turn = lesser(2 * pi * drag.hertz, aim.per_second);
    const Vec2 wanted = (aim.error() * turn + aim.visit.anchor_speed() * (2 * drag.damping_ratio)) * turn;
    const Vec2 used = wanted / greater(greater(length(wanted), drag.max_acceleration), 1e-18F);
    return {std::sqrt(greater(1 - used.y * used.y, 0)), std::sqrt(greater(1 - used.x * used.x, 0))};
}

}  // namespace

void aim_drag(Aim& aim) {
    const DragSettings drag = settings_of(aim);
    const Vec2 shares = shares_of(aim, drag);
    const float force = aim.inverse_mass() > 0 ? drag.max_acceleration / aim.inverse_mass() : 0;
    for (const Vec2 direction : {Vec2{1, 0}, Vec2{0, 1}}) {
        aim.spring(aim.visit.through_anchors(direction), dot(aim.error(), direction), drag.hertz, drag.damping_ratio,
                   aim.inverse_mass(), force * dot(shares, direction));
    }
}

}  // namespace graze

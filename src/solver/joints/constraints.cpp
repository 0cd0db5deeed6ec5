#include "solver/joints/constraints.hpp"

#include "solver/joints/drag.hpp"
#include "solver/joints/rope.hpp"
#include "solver/joints/slider.hpp"
#include "solver/joints/weld.hpp"
#include "solver/joints/wheel.hpp"

namespace graze {
namespace {

/// For a simple pin in a linkage.
void aim_pin(Aim& aim) {
    for (const Vec2 direction : {Vec2{1, 0}, Vec2{0, 1}}) {
        aim.hold(aim.visit.through_anchors(direction), dot(aim.error(), direction));
    }
}

}  // namespace

void start_constraints(const JointContext& context, JointRow& row, const JointImpulses& impulses) {
    const std::array<float, most_constraints> kept{impulses.point.x, impulses.point.y, impulses.main, impulses.lower};
    aim_constraints(context, row);
    for (std::uint32_t number = 0; number < row.constraint_count; ++number) {
        Constraint& it = constraint_of(context, row, number);
        it.impulse = it.mass > 0 ? clamped(kept[number], it.low, it.high) : 0;
    }
}

void aim_constraints(const JointContext& context, JointRow& row) {
    Aim aim(context, row, context.joints[row.joint]);
    switch (row.kind) {
        case JointKind::weld:
            return aim_weld(aim);
        case JointKind::rope:
            return aim_rope(aim);
        case JointKind::slider:
            return aim_slider(aim);
        case JointKind::wheel:
            return aim_wheel(aim);
        case JointKind::drag:
            return aim_drag(aim);
        default:
            return aim_pin(aim);
    }
}

void total_constraints(const JointContext& context, JointRow& row) {
    Push total = row.total;
    for (std::uint32_t number = 0; number < row.constraint_count; ++number) {
        const Constraint& it = constraint_of(context, row, number);
        total.linear += it.axis.direction * it.impulse;
        total.angular += it.axis.direction == Vec2{} ? it.impulse : 0;
    }
    row.total = total;
}

JointImpulses impulses_of(const JointContext& context, const JointRow& row) {
    const auto kept = [&](std::uint32_t number) {
        return number < row.constraint_count ? constraint_of(context, row, number).impulse : 0;
    };
    return {{kept(0), kept(1)}, kept(2), kept(3)};
}

}  // namespace graze

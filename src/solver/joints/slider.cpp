#include "solver/joints/slider.hpp"

namespace graze {

void aim_slider(Aim& aim) {
    const SliderSettings& slider = aim.joint.def.slider;
    const Vec2 rail = aim.rail();
    const Axis along = aim.visit.line(rail);
    const float travel = dot(aim.error(), rail);
    if (slider.limit_enabled) {
        const auto [lower, upper] = std::minmax(slider.lower, slider.upper);
        // The motor stops at a limit by itself, so the two never fight.
        const float speed = clamped(slider.motor_speed, lesser(lower - travel, 0) / aim.sub_step(),
                                    greater(upper - travel, 0) / aim.sub_step());
        aim.drive(along, speed, slider.max_motor_force);
        aim.hold_between(along, travel, lower, upper);
    } else {
        aim.drive(along, slider.motor_speed, slider.max_motor_force);
        aim.drive(along, 0, 0);
    }
    aim.hold(aim.visit.line(perpendicular(rail)), cross(rail, aim.error()), cross(rail, aim.bend()));
    aim.hold({}, aim.angle_from(slider.reference_angle));
}

}  // namespace graze

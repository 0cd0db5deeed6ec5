#include "solver/joints/wheel.hpp"

namespace graze {

void aim_wheel(Aim& aim) {
    const WheelSettings& wheel = aim.joint.def.wheel;
    const Vec2 rail = aim.rail();
    const Axis along = aim.visit.line(rail);
    const float travel = dot(aim.error(), rail);
    aim.drive({}, wheel.motor_speed, wheel.max_motor_torque);
    aim.spring(along, travel, wheel.hertz, wheel.damping_ratio, aim.inverse_mass());
    aim.hold_between(along, travel, -wheel.travel, wheel.travel);
    aim.hold_firmly(aim.visit.line(perpendicular(rail)), cross(rail, aim.error()));
}

}  // namespace graze

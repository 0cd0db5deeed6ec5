#pragma once

/// The singleton's methods for joints of any kind.

#include "binding/values.hpp"

namespace graze::gd {

[[nodiscard]] Vec2 joint_get_force(Rid joint);
[[nodiscard]] float joint_get_torque(Rid joint);
void joint_set_break_force(Rid joint, float force, float torque);
void joint_set_enabled(Rid joint, bool enabled);
[[nodiscard]] bool joint_is_enabled(Rid joint);
void joint_set_max_motor_torque(Rid joint, float torque);

}  // namespace graze::gd

#include "joints/wheel.hpp"

namespace graze::gd {

void WheelNode::register_class() {
    Class<WheelNode> type = register_kind<WheelNode>();
    add_setting<&JointDef::wheel, &WheelSettings::hertz, "hertz">(type, hertz_hint);
    add_setting<&JointDef::wheel, &WheelSettings::damping_ratio, "damping_ratio">(type, ratio_hint);
    // The usual name of its getter is taken.
    add_setting<&JointDef::wheel, &WheelSettings::travel, "travel">(
        type, {.kind = length_hint.kind, .text = length_hint.text, .accessor = "max_travel"});
    add_setting<&JointDef::wheel, &WheelSettings::motor_speed, "motor_speed", Range::any>(
        type, {engine::global::PROPERTY_HINT_NONE, "suffix:rad/s"});
    add_setting<&JointDef::wheel, &WheelSettings::max_motor_torque, "max_motor_torque">(type, strength_hint);
    type.method<&WheelNode::travel>("get_travel");
}

const char* WheelNode::own_warning(const JointDef& def) const {
    return def.wheel.motor_speed != 0 && def.wheel.max_motor_torque == 0
               ? "The motor does nothing until Max Motor Torque is above 0."
               : nullptr;
}

void WheelNode::sketch(Sketch& sketch, const JointDef& def) const {
    sketch.rail(-def.wheel.travel, def.wheel.travel, true);
    sketch.ring(sketch.layout.b, 10);
}

}  // namespace graze::gd

#include "joints/slider.hpp"

namespace graze::gd {

void SliderNode::register_class() {
    Class<SliderNode> type = register_kind<SliderNode>();
    add_setting<&JointDef::slider, &SliderSettings::limit_enabled, "limit_enabled">(type);
    add_setting<&JointDef::slider, &SliderSettings::lower, "lower", Range::any>(
        type, {engine::global::PROPERTY_HINT_NONE, "suffix:px"});
    add_setting<&JointDef::slider, &SliderSettings::upper, "upper", Range::any>(
        type, {engine::global::PROPERTY_HINT_NONE, "suffix:px"});
    add_setting<&JointDef::slider, &SliderSettings::motor_speed, "motor_speed", Range::any>(
        type, {engine::global::PROPERTY_HINT_NONE, "suffix:px/s"});
    add_setting<&JointDef::slider, &SliderSettings::max_motor_force, "max_motor_force">(type, strength_hint);
    type.method<&SliderNode::travel>("get_travel");
}

const char* SliderNode::own_warning(const JointDef& def) const {
    const SliderSettings& it = def.slider;
    return it.limit_enabled && it.lower > it.upper          ? "Lower is above Upper."
           : it.motor_speed != 0 && it.max_motor_force == 0 ? "The motor does nothing until Max Motor Force is above 0."
                                                            : nullptr;
}

void SliderNode::sketch(Sketch& sketch, const JointDef& def) const {
    constexpr float open_end = 50;
    const SliderSettings& it = def.slider;
    sketch.rail(it.limit_enabled ? it.lower : -open_end, it.limit_enabled ? it.upper : open_end, it.limit_enabled);
    sketch.ring(sketch.layout.b, 4);
}

}  // namespace graze::gd

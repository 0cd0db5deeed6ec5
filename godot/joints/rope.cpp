#include "joints/rope.hpp"

#include "server/joint_links.hpp"

namespace graze::gd {

void RopeNode::register_class() {
    Class<RopeNode> type = register_kind<RopeNode>();
    type.property<&RopeNode::end, &RopeNode::set_end>("end", {engine::global::PROPERTY_HINT_NONE, "suffix:px"});
    add_setting<&JointDef::rope, &RopeSettings::min_length, "min_length">(type, length_hint);
    type.property<&RopeNode::max_length, &RopeNode::set_max_length>(
        "max_length", {engine::global::PROPERTY_HINT_RANGE, "-1,1000,0.1,or_greater,suffix:px"});
    type.method<&RopeNode::travel>("get_length");
}

/// In play it is the true length, so that a script can add to it.
float RopeNode::max_length() const {
    const JointRecord joint = record();
    return joint.has_bodies() ? length_of_rope(joint) : joint.def.rope.max_length;
}

void RopeNode::set_max_length(float length) {
    if (require("max_length", is_finite(length), "the value is not finite")) {
        edit([&](JointDef& def) { def.rope.max_length = length; });
    }
}

void RopeNode::set_end(Vec2 end) {
    if (require("end", is_finite(end), "the point is not finite") && std::exchange(end_, end) != end) {
        join();
    }
}

const char* RopeNode::own_warning(const JointDef& def) const {
    return def.rope.max_length >= 0 && def.rope.min_length > def.rope.max_length
               ? "Min Length is above Max Length, so only Max Length counts."
               : nullptr;
}

void RopeNode::sketch(Sketch& sketch, const JointDef& /*def*/) const {
    const Layout& at = sketch.layout;
    sketch.ring(at.a, 5);
    sketch.line(at.a, at.b);
    sketch.ring(at.b, 3);
}

}  // namespace graze::gd

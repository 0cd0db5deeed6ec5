#include "joints/drag.hpp"

namespace graze::gd {

void DragNode::register_class() {
    Class<DragNode> type = register_kind<DragNode>();
    add_setting<&JointDef::drag, &DragSettings::hertz, "hertz">(type, hertz_hint);
    add_setting<&JointDef::drag, &DragSettings::damping_ratio, "damping_ratio">(type, ratio_hint);
    add_setting<&JointDef::drag, &DragSettings::max_acceleration, "max_acceleration">(
        type, {engine::global::PROPERTY_HINT_RANGE, "0,100000,1,or_greater,suffix:px/s²"});
}

DragNode::DragNode() : JointNode(class_name, JointKind::drag) {
    if (store != nullptr) {
        const Call call(Intent::write);
        store->drags.push_back(rid());
    }
}

DragNode::~DragNode() {
    if (store != nullptr) {
        const Call call(Intent::write);
        erase_one(store->drags, rid());
    }
}

void DragNode::sketch(Sketch& sketch, const JointDef& /*def*/) const {
    const Layout& at = sketch.layout;
    sketch.line(at.a - Vec2{9, 0}, at.a + Vec2{9, 0});
    sketch.line(at.a - Vec2{0, 9}, at.a + Vec2{0, 9});
    sketch.line(at.a, at.b);
    sketch.ring(at.b, 4);
}

}  // namespace graze::gd

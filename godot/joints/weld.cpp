#include "joints/weld.hpp"

namespace graze::gd {

void WeldNode::register_class() {
    Class<WeldNode> type = register_kind<WeldNode>();
    add_setting<&JointDef::weld, &WeldSettings::hertz, "hertz">(type, hertz_hint);
    add_setting<&JointDef::weld, &WeldSettings::damping_ratio, "damping_ratio">(type, ratio_hint);
}

void WeldNode::sketch(Sketch& sketch, const JointDef& /*def*/) const {
    const Layout& at = sketch.layout;
    sketch.line(at.a - Vec2{7, 7}, at.a + Vec2{7, 7});
    sketch.line(at.a - Vec2{7, -7}, at.a + Vec2{7, -7});
    sketch.ring(at.b, 10);
}

}  // namespace graze::gd

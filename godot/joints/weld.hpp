#pragma once

#include "joints/joint_node.hpp"

namespace graze::gd {

class WeldNode final : public JointNode {
public:
    using Parent = JointNode;
    static constexpr const char* class_name = "GrazeWeld2D";

    static void register_class();
    WeldNode() : JointNode(class_name, JointKind::weld) {}

private:
    void sketch(Sketch& sketch, const JointDef& def) const override;
};

}  // namespace graze::gd

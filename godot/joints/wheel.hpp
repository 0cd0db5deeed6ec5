#pragma once

#include "joints/joint_node.hpp"

namespace graze::gd {

class WheelNode final : public JointNode {
public:
    using Parent = JointNode;
    static constexpr const char* class_name = "GrazeWheel2D";

    static void register_class();
    WheelNode() : JointNode(class_name, JointKind::wheel) {}

private:
    void sketch(Sketch& sketch, const JointDef& def) const override;
    [[nodiscard]] Layout layout() const override { return {.axis = {0, 1}}; }
    [[nodiscard]] const char* own_warning(const JointDef& def) const override;
};

}  // namespace graze::gd

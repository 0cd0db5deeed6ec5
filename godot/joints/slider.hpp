#pragma once

#include "joints/joint_node.hpp"

namespace graze::gd {

class SliderNode final : public JointNode {
public:
    using Parent = JointNode;
    static constexpr const char* class_name = "GrazeSlider2D";

    static void register_class();
    SliderNode() : JointNode(class_name, JointKind::slider) {}

private:
    void sketch(Sketch& sketch, const JointDef& def) const override;
    [[nodiscard]] const char* own_warning(const JointDef& def) const override;
};

}  // namespace graze::gd

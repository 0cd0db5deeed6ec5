#pragma once

#include "joints/joint_node.hpp"

namespace graze::gd {

class DragNode final : public JointNode {
public:
    using Parent = JointNode;
    static constexpr const char* class_name = "GrazeDrag2D";

    static void register_class();
    DragNode();
    ~DragNode() override;

private:
    void sketch(Sketch& sketch, const JointDef& def) const override;
};

}  // namespace graze::gd

#pragma once

#include "joints/joint_node.hpp"

namespace graze::gd {

class RopeNode final : public JointNode {
public:
    using Parent = JointNode;
    static constexpr const char* class_name = "GrazeRope2D";

    static void register_class();
    RopeNode() : JointNode(class_name, JointKind::rope) {}

private:
    void sketch(Sketch& sketch, const JointDef& def) const override;
    [[nodiscard]] Layout layout() const override { return {.b = end_}; }
    [[nodiscard]] const char* own_warning(const JointDef& def) const override;
    [[nodiscard]] Vec2 end() const { return end_; }
    void set_end(Vec2 end);
    [[nodiscard]] float max_length() const;
    void set_max_length(float length);

    Vec2 end_{0, 50};
};

}  // namespace graze::gd

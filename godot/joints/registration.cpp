#include "joints/registration.hpp"

#include "joints/drag.hpp"
#include "joints/rope.hpp"
#include "joints/slider.hpp"
#include "joints/weld.hpp"
#include "joints/wheel.hpp"

namespace graze::gd {

void register_joints() {
    JointNode::register_class();
    WeldNode::register_class();
    RopeNode::register_class();
    SliderNode::register_class();
    WheelNode::register_class();
    DragNode::register_class();
}

}  // namespace graze::gd

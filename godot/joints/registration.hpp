#pragma once

namespace graze::gd {

/// GrazeJoint2D and the five nodes that extend it.
void register_joints();

}  // namespace graze::gd

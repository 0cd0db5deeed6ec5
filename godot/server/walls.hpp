#pragma once

#include "server/object_call.hpp"

namespace graze::gd {

/// To bullets, an AnimatableBody2D and a kinematic tile are walls and a CharacterBody2D is a target, though the server
/// is told the same of all three. So this asks the body's node, whenever its mode, space or node may have changed.
void note_whether_wall(const ObjectCall& body);

}  // namespace graze::gd

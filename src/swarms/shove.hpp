#pragma once

#include "state/core.hpp"
#include "swarms/travels.hpp"

namespace graze {

/// Has the bodies that moved fast in this step sweep a crowd's members before them. Slower ones only come to overlap
/// members, which walk out of them.
void shove_members(Core& core, const Travels& travels, SwarmIndex crowd);

}  // namespace graze

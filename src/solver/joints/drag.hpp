#pragma once

#include "solver/joints/constraint.hpp"

namespace graze {

void aim_drag(Aim& aim);

}  // namespace graze

#pragma once

#include "solver/joints/constraint.hpp"

namespace graze {

void aim_weld(Aim& aim);

}  // namespace graze

#pragma once

#include "solver/joints/constraint.hpp"

namespace graze {

void aim_rope(Aim& aim);

}  // namespace graze

#pragma once

#include "solver/joints/constraint.hpp"

namespace graze {

void aim_wheel(Aim& aim);

}  // namespace graze

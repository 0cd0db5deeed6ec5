#pragma once

#include "solver/joints/constraint.hpp"

namespace graze {

void aim_slider(Aim& aim);

}  // namespace graze

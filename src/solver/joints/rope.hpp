#pragma once

#include "solver/joints/constraint.hpp"

namespace graze {

void prepare_rope(const JointContext& context, Joint& joint, JointRow& row);
void aim_rope(Aim& aim);

}  // namespace graze

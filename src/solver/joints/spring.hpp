#pragma once

#include "solver/joints/row.hpp"

namespace graze {

void visit_spring(JointVisit& visit, Joint& joint);

}  // namespace graze

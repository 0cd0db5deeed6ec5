#pragma once

#include "solver/joints/row.hpp"

namespace graze {

void visit_groove(JointVisit& visit, Joint& joint);

}  // namespace graze

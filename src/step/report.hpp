#pragma once

#include "step/scratch.hpp"

namespace graze {

/// Lists the contact points of active bodies that ask for them. It runs after the solver, before bodies move.
void report_contacts(const Step& step);

}  // namespace graze

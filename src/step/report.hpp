#pragma once

#include "step/scratch.hpp"

namespace graze {

/// Lists the contact points of active bodies that ask for them. It runs after the solver, before bodies move.
void report_contacts(const Step& step);

/// With this step's gravity and forces, and none of its contacts.
Motion velocity_before(const Step& step, BodyIndex body);

}  // namespace graze

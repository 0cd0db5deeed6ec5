#pragma once

#include "step/scratch.hpp"

namespace graze {

/// Sorts the joints of awake bodies into colours, and solves them with the contacts.
void solve(const Step& step);

/// Disables those whose load was too great. It wakes their bodies, so it follows the last stage.
void break_joints(const Step& step);

}  // namespace graze

#pragma once

#include "step/scratch.hpp"

namespace graze {

/// Sorts the joints of awake bodies into colours, and solves them with the contacts.
void solve(const Step& step);

}  // namespace graze

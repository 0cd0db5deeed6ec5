#pragma once

#include "step/scratch.hpp"

namespace graze {

/// The narrow phase: finds the points of active contacts, wakes what is touched, and gives those to be solved
/// their colours.
void update_contacts(const Step& step);

}  // namespace graze

#pragma once

#include "step/scratch.hpp"

namespace graze {

/// Moves bodies by their shifts, lists them as events, and puts still islands to sleep.
void finish_bodies(const Step& step);

}  // namespace graze

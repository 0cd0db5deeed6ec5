#pragma once

#include "swarms/work.hpp"

namespace graze {

/// How long a knock-back lasts. It fades evenly.
inline constexpr float knock_seconds = 0.5F;

/// Shows a sorted crowd to its neighbours as it is now.
void present_walkers(const SwarmStep& step, SwarmIndex crowd);

/// Moves a crowd by one sub-step, among all the crowds as they were presented.
void walk(const SwarmStep& step, SwarmIndex crowd, bool is_first_sub_step);

}  // namespace graze

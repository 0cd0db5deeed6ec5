#pragma once

#include "swarms/work.hpp"

namespace graze {

/// Moves a sorted set of bullets by one step, after the bodies and the crowds have moved.
void fly(const SwarmStep& step, SwarmIndex bullets);

}  // namespace graze

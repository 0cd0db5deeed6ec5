#pragma once

#include "swarms/work.hpp"

namespace graze {

/// Empties the events, and makes room for each swarm's work.
void reset_swarm_events(const Swarms& swarms, SwarmScratch& scratch);

/// Moves the crowds and then the bullets, after the bodies have moved. `scratch.travels` has noted the bodies' starts.
/// False if a limit on paths made some members walk straight.
bool step_swarms(Core& core, SwarmScratch& scratch, const Threads& threads, float seconds);

}  // namespace graze

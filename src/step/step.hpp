#pragma once

#include "step/scratch.hpp"
#include "swarms/work.hpp"

namespace graze {

/// Which limits a step ran into.
struct Crowding {
    bool of_overlaps = false;
    bool of_contacts = false;
    bool of_paths = false;
};

/// As `World::step`. `seconds` has been checked.
Crowding run_step(Core& core, Scratch& scratch, SwarmScratch& swarm_scratch, const Threads& threads, float seconds);

}  // namespace graze

#pragma once

#include "step/scratch.hpp"

namespace graze {

/// Which limits on pairs a step ran into.
struct Crowding {
    bool of_overlaps = false;
    bool of_contacts = false;
};

/// As `World::step`. `seconds` has been checked.
Crowding run_step(Core& core, Scratch& scratch, const Threads& threads, float seconds);

}  // namespace graze

#pragma once

#include "graze/world.hpp"
#include "state/core.hpp"

namespace graze {

/// As `Snapshot::bytes`.
std::size_t size_in_bytes(const State& state);

/// As `World::restore`, with a state that was saved from this core.
void restore(Core& core, const State& saved, Restore what);

}  // namespace graze

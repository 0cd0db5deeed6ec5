#pragma once

/// Which areas overlap what. Each pair is listed on both sides, so only what has moved is ever looked at.

#include "world/core.hpp"

namespace graze {

/// The exact test of two live colliders.
bool shapes_meet(const State& state, std::uint32_t first, std::uint32_t second);

/// Brings the pairs of unsampled colliders up to date, and leaves their changes in the events' transitions.
/// False if `max_overlap_pairs` kept some out.
bool sample_overlaps(Core& core, Team& team);

void link_overlap(State& state, std::uint32_t area, std::uint32_t visitor);
void unlink_overlap(State& state, std::uint32_t area, std::uint32_t visitor);

/// Ends all pairs of a collider that is about to stop being live. The exits wait among the departures.
void end_overlaps(State& state, std::uint32_t collider);
/// Ends the area's pairs with bodies, or with `areas`, in silence.
void forget_visitors(Core& core, std::uint32_t area, bool areas);

}  // namespace graze

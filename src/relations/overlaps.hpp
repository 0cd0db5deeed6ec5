#pragma once

/// Which areas overlap what. Each pair is listed on both sides, so only what has moved is ever looked at.

#include "state/core.hpp"

namespace graze {

/// The exact test of two live colliders.
bool shapes_meet(const State& state, ColliderIndex first, ColliderIndex second);

/// Ends all pairs of a collider that is about to stop being live. The exits wait among the departures.
void end_overlaps(State& state, ColliderIndex collider);
/// Gives the pairs of `from` to `to`, which is taking over its shape index and has none.
void hand_over_overlaps(State& state, ColliderIndex from, ColliderIndex to);
/// Ends the area's pairs with bodies, or with `areas`, in silence.
void forget_visitors(Core& core, ObjectIndex area, bool areas);

/// Stores the settings, and has all areas sampled again if they change what areas see.
void store_settings(State& state, const WorldSettings& settings);

}  // namespace graze

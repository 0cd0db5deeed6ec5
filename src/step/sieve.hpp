#pragma once

/// Tells which of the colliders near an area it overlaps.

#include "state/core.hpp"

namespace graze {

/// Whether the area detects the visitor and overlaps it.
bool overlaps(const State& state, ColliderIndex area, ColliderIndex visitor);

/// Moves to the front of `found` those that the area `overlaps`, and returns them. None may be a fixed body that the
/// area is blind to. `unsure` is memory to work in.
std::span<ColliderIndex> keep_overlapping(const State& state, ColliderIndex area, Found& found, Found& unsure);

}  // namespace graze

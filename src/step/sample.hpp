#pragma once

#include "step/scratch.hpp"

namespace graze {

/// Brings the pairs of unsampled colliders up to date, and leaves their changes in the events' transitions. An area
/// that moved searches for its visitors; a visitor that moved searches for the areas that rest.
/// False if `max_overlap_pairs` kept some out.
bool sample_overlaps(const Step& step);

}  // namespace graze

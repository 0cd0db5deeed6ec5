#pragma once

/// The sorted lists in which overlaps stand on both sides. Shifting a long list for each change would cost by the
/// square, so there an entry is only struck, or put at the end, until the list is tidied.

#include "state/core.hpp"

namespace graze {

void link_overlap(State& state, ColliderIndex area, ColliderIndex visitor);
/// As `link_overlap`, for many at a time. `tidy_overlaps` must follow before any other use of the lists.
void append_overlap(State& state, ColliderIndex area, ColliderIndex visitor);
void unlink_overlap(State& state, ColliderIndex area, ColliderIndex visitor);

/// Leaves all lists sorted, with no struck entry.
void tidy_overlaps(Core& core);

}  // namespace graze

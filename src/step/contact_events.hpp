#pragma once

#include "step/scratch.hpp"

namespace graze {

/// After solving, lists the contacts that began, and ends those that have parted.
void find_contact_events(const Step& step);

/// Puts the ends since the last step before those beginnings.
void publish_contact_events(Core& core);

}  // namespace graze

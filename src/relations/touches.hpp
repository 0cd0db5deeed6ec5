#pragma once

/// Which contacts have been announced as begun, and so are owed an end.

#include "state/core.hpp"

namespace graze {

/// The next step lists the end, if the contact was announced.
void end_touch(State& state, ContactIndex index);

/// After the body's `contact_events` has changed.
void review_touches(State& state, BodyIndex body);
/// After the world's `all_contact_events` has.
void review_all_touches(State& state);

}  // namespace graze

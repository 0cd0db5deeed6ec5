#pragma once

/// Turns a space's events into callbacks, each once, whatever those do in between.

#include "server/store.hpp"

namespace graze::gd {

enum class EventCause : std::uint8_t { step, restore };

/// Moves the World's new events to the space's outbox, before the World replaces them. The caller holds the lock.
void collect_events(Space& space);

/// Collects, then calls bodies, areas and guests. The caller keeps the space alive, and does not hold the lock.
void deliver_events(Space& space, EventCause cause);

/// Single calls, for putting nodes back. The caller does not hold the lock.
void sync_body(Space& space, Rid body);
void tell_area(const Space& space, Rid area, const Listed& pair, bool entered);
void move_guests_nodes(const Space& space);

}  // namespace graze::gd

#pragma once

/// Tells a developer, once for each kind, that the game has met a deliberate difference from Godot's own engine.

#include "server/store.hpp"

namespace graze::gd {

/// Only a game that runs in a debug build warns.
[[nodiscard]] bool project_wants_warnings();

/// The caller holds the lock, for this and for each `notice_`, which it calls only while this is true.
[[nodiscard]] inline bool watches_for(Difference difference) {
    return store->warnings.wanted && !store->warnings.noticed[static_cast<std::size_t>(difference)];
}

void notice_entry(Rid area, Rid visitor);
void notice_impulse(const ObjectRecord& body, const Push& impulse);
void notice_pin_limits(const JointRecord& pin);

/// A node's path can be read only on the main thread, and once it is in the tree, so the warnings wait for a flush.
/// The caller does not hold the lock.
void log_noticed_differences();

}  // namespace graze::gd

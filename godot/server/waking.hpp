#pragma once

/// Where Godot's rules of sleep go beyond a World's. The caller holds the lock. Areas are ignored.

#include "server/store.hpp"

namespace graze::gd {

/// For the edits at which Godot's own engine wakes a body even if they change nothing.
void wake_after_edit(const ObjectRecord& object);
/// Godot's own engine takes up an edit of shapes when the next step begins, and wakes the body then. A collision
/// shape's node makes such an edit whenever it enters the tree.
void note_reshaping(const ObjectRecord& object);
/// For a body that a script has just put to sleep.
void wake_later_if_reshaped(const ObjectRecord& body);
void wake_pending(Space& space);

/// A static or kinematic body reads as sleeping unless the next step has work to do for it.
[[nodiscard]] bool reads_as_sleeping(const ObjectRecord& body);

}  // namespace graze::gd

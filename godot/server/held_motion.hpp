#pragma once

/// The life of each HeldMotion, from a change of mode to the step that drops it. The caller holds the lock.

#include "server/call.hpp"

namespace graze::gd {

/// Makes one if the body has none.
HeldMotion& hold(const ObjectRecord& body);

/// As a script reads them.
[[nodiscard]] Velocity velocity_of(const ObjectRecord& body);
[[nodiscard]] Vec2 velocity_at(const Call& call, const ObjectRecord& body, Vec2 offset);

void change_mode(const Call& call, ObjectRecord& body, BodyMode mode);
/// Does nothing unless the body's conveyor waits.
void resume_conveyor(const ObjectRecord& body);

/// For just after a step.
void drop_driven_motion(Space& space);
/// Leaves out the bodies that have gone or turned rigid since `saved` was copied.
void restore_pending(Space& space, const Pending& saved);

}  // namespace graze::gd

#pragma once

/// What a step does for joints, beyond its World's own work.

#include "server/call.hpp"

namespace graze::gd {

/// Where a body stands, for a joint's anchors: only a rigid body's node never runs ahead of it. Null is the world. The
/// caller holds the lock, as for the next two.
[[nodiscard]] Transform frame_of(Rid body);

/// Before a step: has each drag pull to where its node is now.
void follow_drag_nodes(const Call& call, const Space& space);
/// After a step: puts the joints that it broke in the outbox.
void collect_broken_joints(Space& space);

/// In the flush, without the lock.
void announce_broken_joints(Space& space);

}  // namespace graze::gd

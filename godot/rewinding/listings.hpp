#pragma once

/// Changes what an Area2D lists as overlapping, or a RigidBody2D as touching. The caller does not hold the lock.

#include "rewinding/timeline.hpp"
#include "server/store.hpp"

namespace graze::gd {

/// These two block its signals. The first drops all from the first pair that `wanted` does not have in that place.
void trim_listing(Space& space, Rid object, const Listing& wanted);
/// Leaves out what has been freed.
void set_listing(Space& space, Rid object, Listing wanted);

/// For the sorted `nodes`, which are about to leave the tree, with the signals that Godot sends for that.
void unlist(Space& space, Rid object, const Keys& nodes);

}  // namespace graze::gd

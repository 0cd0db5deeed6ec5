#pragma once

/// Changes what an Area2D lists as overlapping, or a RigidBody2D as touching, with its signals blocked. The caller does
/// not hold the lock.

#include "server/store.hpp"

namespace graze::gd {

/// Drops all from the first pair that `wanted` does not have in that place.
void trim_listing(Space& space, Rid object, const Listing& wanted);
/// Leaves out what has been freed.
void set_listing(Space& space, Rid object, Listing wanted);

}  // namespace graze::gd

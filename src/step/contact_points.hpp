#pragma once

#include "step/scratch.hpp"

namespace graze {

/// Finds the contact's points anew, with B at `pose` as seen from A's centre of mass. `travel` is how far B would move
/// from A in this step, in the world's axes. Safe on threads, for different contacts.
void find_points(const Step& step, Contact& contact, const Pose& pose, Vec2 travel);

}  // namespace graze

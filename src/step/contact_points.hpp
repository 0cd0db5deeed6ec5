#pragma once

#include "step/scratch.hpp"

namespace graze {

/// Finds the contact's points anew, with B at `pose` as seen from A's centre of mass. Safe on threads, for different
/// contacts.
void find_points(const Step& step, Contact& contact, const Pose& pose);

/// How squarely `normal`, from A to B, pushes against the `down` of the contact's one-way shapes, from -1 to 1. B is
/// turned by `rotation`, and both are along A's axes.
float one_way_lift(const State& state, const Contact& contact, Vec2 normal, Vec2 rotation);

}  // namespace graze

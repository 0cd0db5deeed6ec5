#pragma once

#include "step/scratch.hpp"

namespace graze {

/// Finds the contact's points anew, with B at `pose` as seen from A's centre of mass. Safe on threads, for different
/// contacts.
void find_points(const Step& step, Contact& contact, const Pose& pose);

/// How squarely `normal`, from A to B, pushes against the `down` of the contact's one-way shapes, from -1 to 1. B is
/// turned by `rotation`, and both are along A's axes.
float one_way_lift(const State& state, const Contact& contact, Vec2 normal, Vec2 rotation);

/// How much further the pair may shift, now that B's centre is at `pose` from A's, before its points are found anew.
/// A pair with no points is at least this far apart.
inline float leeway_left(const State& state, const Contact& contact, const Pose& pose) {
    const auto sum_of_sizes = [](Vec2 v) { return std::abs(v.x) + std::abs(v.y); };
    return contact.leeway - (sum_of_sizes(pose.position - contact.found_at.position) +
                             sum_of_sizes(pose.rotation - contact.found_at.rotation) * state.reaches[contact.body_b]);
}

}  // namespace graze

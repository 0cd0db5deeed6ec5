#pragma once

#include "step/scratch.hpp"

namespace graze {

/// In radians. A kinematic body that turns further in one step has been snapped round, and hits nothing on the way.
inline constexpr float widest_swing = 1;

/// Whether a kinematic body's turn is fast enough to need sweeping, and is no snap.
inline bool is_swinging(const State& state, BodyIndex body, float turn) {
    return turn != 0 && std::abs(turn) <= widest_swing &&
           std::abs(turn) * state.bodies[body].swing > state.tolerances().sink();
}

/// Moves kinematic bodies to their targets for areas and queries. Contacts see them where they stood until
/// `finish_bodies`, with the velocity that takes them there.
void drive_kinematic_bodies(const Step& step);

}  // namespace graze

#pragma once

#include "step/scratch.hpp"

namespace graze {

/// Moves kinematic bodies to their targets for areas and queries. Contacts see them where they stood until
/// `finish_bodies`, with the velocity that takes them there.
void drive_kinematic_bodies(const Step& step);

}  // namespace graze

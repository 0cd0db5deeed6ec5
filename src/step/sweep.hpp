#pragma once

#include "step/scratch.hpp"

namespace graze {

/// Continuous collision. Cuts back the shift of each body whose path goes too deep into something, or through it. The
/// body ends a little inside and keeps its velocity, so the next step's contact stops or bounces it, and reports that,
/// just as after a slow hit. False if `max_contact_pairs` kept some pairs out.
bool sweep_fast_bodies(const Step& step);

}  // namespace graze

#pragma once

#include "step/scratch.hpp"

namespace graze {

/// Works out gravity, damping and forces for `bodies`, and fits their bounds to where that would take them.
void apply_forces(const Step& step, std::span<const BodyIndex> bodies);

}  // namespace graze

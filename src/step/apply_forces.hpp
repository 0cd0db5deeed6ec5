#pragma once

#include "step/scratch.hpp"

namespace graze {

/// Works out gravity, damping and forces for `bodies`.
void apply_forces(const Step& step, std::span<const BodyIndex> bodies);

}  // namespace graze

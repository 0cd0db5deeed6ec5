#pragma once

#include "binding/containers.hpp"

namespace graze::gd {

/// The singleton's list of the contacts that began in the last step.
[[nodiscard]] Dictionary space_get_impacts(Rid space, float min_impulse);

}  // namespace graze::gd

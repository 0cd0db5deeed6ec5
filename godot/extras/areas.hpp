#pragma once

/// The singleton's methods for areas.

#include "binding/containers.hpp"

namespace graze::gd {

[[nodiscard]] TypedArray<Rid> area_get_overlaps(Rid area);
void area_set_continuous(Rid area, bool enabled);

}  // namespace graze::gd

#pragma once

#include "binding/containers.hpp"

namespace graze::gd {

/// `Graze.explain`: why two objects do or do not meet, as a script reads it.
[[nodiscard]] Dictionary explain(Rid a, Rid b);

}  // namespace graze::gd

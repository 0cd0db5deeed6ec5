#pragma once

#include <string>

#include "server/store.hpp"

namespace graze::gd {

/// A BBCode table of which layers scan which, from the objects in the space. The caller holds the lock.
[[nodiscard]] std::string layer_grid(const Space& space);

}  // namespace graze::gd

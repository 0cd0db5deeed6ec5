#pragma once

#include "binding/class.hpp"

namespace graze::gd {

/// Adds the physics engine's classes that belong to `level`. They are removed when it ends.
void register_server(Level level);

}  // namespace graze::gd

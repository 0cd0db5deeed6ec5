#pragma once

/// What the public API does not show of a world, for tests.

#include <cstdint>

#include "graze/world.hpp"

namespace graze {

/// Changes with any field of the state, where `World::hash` sees only motion.
std::uint64_t fingerprint(const World& world);

/// The first invariant that is broken, or null.
const char* validate(const World& world);

}  // namespace graze

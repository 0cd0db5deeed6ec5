#pragma once

#include "state/swarm.hpp"

namespace graze {

/// The swarms' part of `validate`.
const char* validate(const Swarms& swarms);

}  // namespace graze

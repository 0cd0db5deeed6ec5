#pragma once

#include <cstdio>
#include <cstdlib>

#include "state/core.hpp"

namespace graze {

/// Checks every link of the state. Returns the first rule that is broken, or null if none is. It follows no index
/// before it has checked its range, so it is safe on any state.
const char* validate(const State& state);

/// As above, and that the index holds just the live colliders.
const char* validate(const Core& core);

/// In builds with assertions, ends the program with the rule that `validate` finds broken.
inline void assert_valid([[maybe_unused]] const Core& core) {
#ifndef NDEBUG
    if (const char* const broken = validate(core)) {
        std::fprintf(stderr, "Graze's state breaks the rule that %s.\n", broken);
        std::abort();
    }
#endif
}

}  // namespace graze

#pragma once

#include "graze/queries.hpp"
#include "state/state.hpp"

namespace graze {

/// As `World::explain`, for `a` of the first state and `b` of the second, which may be the same.
Explanation explain(const State& first, ObjectIndex a, const State& second, ObjectIndex b,
                    const ExplanationNames& names);

}  // namespace graze

#pragma once

/// What follows from going from one state to another: the index, and the events.

#include <vector>

#include "state/core.hpp"

namespace graze {

/// The rows, sorted, in which two states may differ. A row may be missing from either.
struct Differences {
    std::vector<ObjectIndex> objects;
    std::vector<BodyIndex> bodies;
    std::vector<ColliderIndex> colliders;
    std::vector<JointIndex> joints;

    static Differences everywhere(const State& first, const State& second);
};

/// Has the index and the crowds' paths follow the core's new state.
void reindex(Core& core, const Differences& differences);

/// Publishes the events that lead from `before` to the core's state.
void publish_changes(Core& core, const State& before, const Differences& differences);

}  // namespace graze

#pragma once

/// Searches and picks among the members of a swarm. Each replaces what its vector held.

#include <span>

#include "state/core.hpp"

namespace graze {

struct SwarmView {
    const Population& population;
    const SwarmSettings& settings;

    SwarmView(const State& state, SwarmIndex swarm)
        : population(state.swarms.populations[swarm]), settings(state.swarms.settings[swarm]) {}
};

/// These three give rising ids.
void find_in_circle(const SwarmView& swarm, Vec2 center, float radius, std::vector<MemberId>& found);
void find_in_rect(const SwarmView& swarm, const Bounds& rect, std::vector<MemberId>& found);
void find_touching(const State& state, const SwarmView& swarm, ObjectIndex object, const Transform& transform,
                   float margin, std::vector<MemberId>& found);

MemberId find_nearest(const Core& core, const SwarmView& swarm, Vec2 point, float radius, std::uint32_t blockers);

/// Those whose centres are in `region`, back first.
void list_for_drawing(const SwarmView& swarm, const Bounds& region, std::vector<MemberState>& found);

/// Front first. An empty outline is the circle.
void pick_at(const SwarmView& swarm, Vec2 point, std::span<const Vec2> outline, std::vector<MemberId>& found);
void pick_in(const SwarmView& swarm, const Bounds& rect, std::span<const Vec2> outline, std::vector<MemberId>& found);

}  // namespace graze

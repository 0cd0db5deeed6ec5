#pragma once

/// Rigid bodies under the conditions that Box2D is tuned for: sizes of a metre and gravity of 10 m/s^2. Their
/// quality is measured from the poses alone, by the same code for both engines.

#include "scenes.hpp"

namespace graze::bench {

using Role = Thing::Role;
using Poses = std::vector<Transform>;

inline constexpr float metre = 32;
inline constexpr float gravity = 10 * metre;

/// No two runs of a heap of boxes are alike, so a flaw may exceed the peer's by a twentieth.
inline Figure flaw(const char* name, double pixels) {
    return {name, pixels, 0.05, true};
}

template <class Inspect>
Contest contest_of(Contest contest, const Stage& stage, const Lineup& lineup, const Inspect& inspect) {
    for (const NamedEngine& it : engines_for(stage, lineup)) {
        const auto frame = [engine = it.engine] {
            EventCounts none;
            engine->step(none);
        };
        contest.entrants.push_back(
            {it.name, frame, [inspect, engine = it.engine] { return inspect(engine->transforms()); }});
    }
    return contest;
}

}  // namespace graze::bench

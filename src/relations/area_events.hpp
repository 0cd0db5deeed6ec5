#pragma once

#include "state/core.hpp"

namespace graze {

/// A pair of an area's collider and a visitor's that began or ceased to overlap.
struct OverlapChange {
    ColliderIndex area;
    ColliderIndex visitor;
    bool entered;
    float order;  ///< As in `Transition`.
};

/// Appends the change to `transitions`, if the area monitors that kind of visitor.
void note_transition(const State& state, const OverlapChange& change, std::vector<Transition>& transitions);

/// False if the area has gone, or has forgotten its visitors since.
bool is_current(const State& state, const Transition& transition);

/// Moves the departures to the events' transitions.
void take_departures(Core& core);
/// Leaves those whose shapes are back, for the next step to cancel or confirm.
void take_lasting_departures(Core& core);

/// Makes the area events from the transitions: drops what is void, cancels opposites and sorts.
void publish_area_events(Core& core);

}  // namespace graze

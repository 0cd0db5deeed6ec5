#pragma once

/// What a query's filter lets through.

#include <algorithm>

#include "graze/queries.hpp"
#include "state/core.hpp"

namespace graze {

inline bool admits(const QueryFilter& filter, const Traits& traits) {
    return (traits.layers & filter.mask) != 0 && (traits.category == Category::area ? filter.areas : filter.bodies);
}

inline bool accepts(const State& state, const Accept& accept, ObjectIndex object) {
    return !accept || accept(state.id_of(object), state.objects[object].user_data);
}

/// By object, then shape, which is the same whatever shape the index has.
inline void sort_colliders(const State& state, Found& colliders) {
    const auto key = [&](ColliderIndex index) {
        return std::uint64_t{number_of(state.colliders[index].object)} << 32 | state.colliders[index].shape_index;
    };
    if (colliders.size() > 1) {
        std::sort(colliders.begin(), colliders.end(),
                  [&](ColliderIndex a, ColliderIndex b) { return key(a) < key(b); });
    }
}

/// The sorted colliders on the filter's layers whose bounds meet `region`. `accept` is not asked, as it may be slow.
inline void find_candidates(const Core& core, const QueryFilter& filter, const Bounds& region, Found& found) {
    core.collect([&](const Traits& traits) { return admits(filter, traits); }, region, found);
    const auto* end = std::remove_if(found.begin(), found.end(), [&](ColliderIndex collider) {
        return (core.state.owner(collider).filter.layer & filter.mask) == 0;
    });
    found.resize(static_cast<std::uint32_t>(end - found.begin()));
    sort_colliders(core.state, found);
}

}  // namespace graze

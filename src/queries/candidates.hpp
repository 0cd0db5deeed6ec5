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

/// Moves to the front the colliders of the objects with the lowest indices, about `wanted` of them, and counts them.
inline std::size_t bring_lowest_forward(const Index& index, std::span<ColliderIndex> colliders, std::size_t wanted) {
    if (colliders.size() < 4 * wanted) {
        return colliders.size();
    }
    ObjectIndex last = ObjectIndex::none;
    for (std::size_t sample = 0; sample < colliders.size(); sample += wanted) {
        last = std::min(index.owner_of(colliders[sample]), last);
    }
    const auto is_low = [&](ColliderIndex it) { return index.owner_of(it) <= last; };
    return static_cast<std::size_t>(std::partition(colliders.begin(), colliders.end(), is_low) - colliders.begin());
}

/// As `visit_candidates`, for some of them. Returns false if `visit` did.
template <class MayMeet, class Visit>
bool visit_in_order(const State& state, const QueryFilter& filter, std::span<const ColliderIndex> colliders,
                    const MayMeet& may_meet, const Visit& visit) {
    SmallVector<std::uint64_t, 256> keys;
    keys.resize(static_cast<std::uint32_t>(colliders.size()));
    std::uint64_t* end = keys.begin();
    for (const ColliderIndex index : colliders) {
        const Collider& collider = state.colliders[index];
        *end = std::uint64_t{number_of(collider.object)} << 32 | collider.shape_index;
        end += may_meet(collider) ? 1 : 0;
    }
    // One object may have thousands of shapes, of which few are wanted.
    std::uint64_t* sorted = keys.begin() + std::min<std::size_t>(end - keys.begin(), filter.max_results);
    sorted == end ? std::sort(keys.begin(), end) : std::partial_sort(keys.begin(), sorted, end);
    for (std::uint64_t* key = keys.begin(); key != end; ++key) {
        if (key == sorted) {
            std::sort(key, end);
        }
        const Object& owner = state.objects[ObjectIndex{static_cast<std::uint32_t>(*key >> 32)}];
        const ColliderIndex collider = state.lists[owner.colliders][static_cast<std::uint32_t>(*key)];
        if ((state.filter_of(collider, owner).layer & filter.mask) != 0 && !visit(collider)) {
            return false;
        }
    }
    return true;
}

/// Calls `visit(collider)` for the colliders on the filter's layers whose bounds meet `region`, until it returns false.
/// They come by object, then shape, which is the same whatever shape the index has. `accept` is not asked, as it may be
/// slow. `may_meet(Collider)` drops some before they are sorted, and they are sorted in lots, as few may be wanted.
template <class MayMeet, class Visit>
void visit_candidates(const Core& core, const QueryFilter& filter, const Bounds& region, const MayMeet& may_meet,
                      const Visit& visit) {
    Found found;
    core.collect([&](const Traits& traits) { return admits(filter, traits); }, region, found);
    std::span<ColliderIndex> rest(found.begin(), found.size());
    for (std::size_t lot = std::size_t{std::min(filter.max_results, found.size())} + 4; !rest.empty(); lot *= 2) {
        const std::size_t count = bring_lowest_forward(core.index, rest, lot);
        if (!visit_in_order(core.state, filter, rest.first(count), may_meet, visit)) {
            return;
        }
        rest = rest.subspan(count);
    }
}

}  // namespace graze

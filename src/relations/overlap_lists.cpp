#include "relations/overlap_lists.hpp"

#include <algorithm>

namespace graze {
namespace {

using Overlaps = List<ColliderIndex>;

ColliderIndex struck(ColliderIndex item) {
    return ColliderIndex{number_of(item) | struck_bit};
}

/// An area's visitors are hashed with its object.
void note_pair(State& state, ColliderIndex area, ColliderIndex visitor) {
    if (state.is_watched()) {
        state.note_change(area);
        state.note_change(visitor);
        state.note_change(state.colliders[area].object);
    }
}

void insert(State& state, Overlaps& list, ColliderIndex item) {
    const std::size_t place = state.place_of_overlap(list, item);
    if (place == list.size || state.lists[list][place] != struck(item)) {
        state.lists.resize(list, list.size + 1);
        const std::span<ColliderIndex> tail = state.lists.edit(list).subspan(place);
        std::shift_right(tail.begin(), tail.end(), 1);
    }
    state.lists.edit(list)[place] = item;
}

void append(State& state, ColliderIndex owner, Overlaps& list, ColliderIndex item) {
    if (list.size <= longest_shifted_list) {
        state.lists.insert_sorted(list, item);
    } else {
        state.lists.push(list, item);
        state.untidy.add(owner);
    }
}

void erase(State& state, ColliderIndex owner, Overlaps& list, ColliderIndex item) {
    if (list.size <= longest_shifted_list) {
        state.lists.erase_sorted(list, item);
    } else {
        state.lists.edit(list)[state.place_of_overlap(list, item)] = struck(item);
        state.untidy.add(owner);
    }
}

void tidy(Core& core, Overlaps& list) {
    const std::span<ColliderIndex> items = core.state.lists.edit(list);
    const auto end = std::remove_if(items.begin(), items.end(), is_struck);
    auto old_end = std::is_sorted_until(items.begin(), end);
    std::vector<ColliderIndex>& newcomers = core.newcomers;
    newcomers.assign(old_end, end);
    std::ranges::sort(newcomers);
    // A merge from the back, as std::inplace_merge allocates.
    for (auto filled = end; !newcomers.empty(); newcomers.pop_back()) {
        const auto place = std::upper_bound(items.begin(), old_end, newcomers.back());
        filled = std::copy_backward(place, old_end, filled);
        *--filled = newcomers.back();
        old_end = place;
    }
    core.state.lists.resize(list, static_cast<std::uint32_t>(end - items.begin()));
}

}  // namespace

void link_overlap(State& state, ColliderIndex area, ColliderIndex visitor) {
    assert(state.colliders[area].is_area && state.colliders[area].live && state.colliders[visitor].live);
    insert(state, state.colliders[area].visitors, visitor);
    insert(state, state.colliders[visitor].watchers, area);
    ++state.overlap_count;
    note_pair(state, area, visitor);
}

void append_overlap(State& state, ColliderIndex area, ColliderIndex visitor) {
    assert(state.colliders[area].is_area && state.colliders[area].live && state.colliders[visitor].live);
    append(state, area, state.colliders[area].visitors, visitor);
    append(state, visitor, state.colliders[visitor].watchers, area);
    ++state.overlap_count;
    note_pair(state, area, visitor);
}

void unlink_overlap(State& state, ColliderIndex area, ColliderIndex visitor) {
    erase(state, area, state.colliders[area].visitors, visitor);
    erase(state, visitor, state.colliders[visitor].watchers, area);
    --state.overlap_count;
    note_pair(state, area, visitor);
}

void tidy_overlaps(Core& core) {
    State& state = core.state;
    if (!state.untidy.may_have_members()) {
        return;
    }
    state.untidy.list(core.to_tidy);
    for (const ColliderIndex collider : core.to_tidy) {
        state.note_change(collider);
        tidy(core, state.colliders[collider].visitors);
        tidy(core, state.colliders[collider].watchers);
    }
    state.untidy.clear();
}

}  // namespace graze

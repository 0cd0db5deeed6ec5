#include "relations/area_events.hpp"

#include <algorithm>
#include <tuple>

#include "relations/overlap_lists.hpp"

namespace graze {
namespace {

/// User data too: after a restore, one id can have named two objects.
auto visitor_of(const AreaEvent& event) {
    return std::tuple(event.visitor.object, event.visitor.user_data, event.visitor_is_area);
}

auto pair_of(const AreaEvent& event) {
    return std::tuple(visitor_of(event), event.area.shape, event.visitor.shape);
}

bool has_earlier_objects(const AreaEvent& a, const AreaEvent& b) {
    return std::tuple(a.area.object, visitor_of(a)) < std::tuple(b.area.object, visitor_of(b));
}

void sort_waiting(Core& core) {
    std::vector<AreaEvent>& waiting = core.events.waiting;
    waiting.clear();
    for (const Transition& departure : core.state.departures) {
        if (is_current(core.state, departure)) {
            waiting.push_back(departure.event);
        }
    }
    std::ranges::sort(waiting, has_earlier_objects);
}

/// Counts from the side with fewer shapes. Pairs whose exit has yet to be published still count.
std::uint32_t count_pairs(const Core& core, const AreaEvent& event) {
    const State& state = core.state;
    const std::vector<AreaEvent>& waiting = core.events.waiting;
    const auto [first, last] = std::equal_range(waiting.begin(), waiting.end(), event, has_earlier_objects);
    auto count = static_cast<std::uint32_t>(last - first);
    if (!state.has(event.visitor.object) ||
        state.objects[index_of(event.visitor.object)].user_data != event.visitor.user_data) {
        return count;
    }
    const Object& area = state.objects[index_of(event.area.object)];
    const Object& visitor = state.objects[index_of(event.visitor.object)];
    if (visitor.is_area() != event.visitor_is_area) {
        return count;
    }
    if (area.colliders.size * std::uint64_t{visitor.colliders.size} <= 64) {
        for (const ColliderIndex own : state.lists[area.colliders]) {
            for (const ColliderIndex other : state.lists[visitor.colliders]) {
                count += state.lists.has_sorted(state.colliders[own].visitors, other) ? 1 : 0;
            }
        }
        return count;
    }
    const bool from_area = area.colliders.size <= visitor.colliders.size;
    const ObjectIndex other = from_area ? index_of(event.visitor.object) : index_of(event.area.object);
    for (const ColliderIndex own : state.lists[from_area ? area.colliders : visitor.colliders]) {
        for (const ColliderIndex met :
             state.lists[from_area ? state.colliders[own].visitors : state.colliders[own].watchers]) {
            count += state.colliders[met].object == other ? 1 : 0;
        }
    }
    return count;
}

/// Flags the first enter or the last exit among the events of one area and one visitor.
void flag_whole_object(const Core& core, std::span<Transition> group) {
    const auto enters = static_cast<std::size_t>(
        std::count_if(group.begin(), group.end(), [](const Transition& it) { return it.event.entered; }));
    if (enters != 0 && enters != group.size()) {
        return;
    }
    if (count_pairs(core, group[0].event) == enters) {
        const auto nearer = [](const Transition& a, const Transition& b) { return a.order < b.order; };
        (enters == 0 ? group.back() : *std::min_element(group.begin(), group.end(), nearer)).event.whole_object = true;
    }
}

/// Calls `visit` for each run of neighbours that are the `same`.
template <class Same, class Visit>
void for_each_run(std::span<Transition> transitions, const Same& same, const Visit& visit) {
    for (std::size_t begin = 0, end = 0; begin < transitions.size(); begin = end) {
        while (++end < transitions.size() && same(transitions[begin].event, transitions[end].event)) {
        }
        visit(transitions.subspan(begin, end - begin));
    }
}

bool same_area(const AreaEvent& a, const AreaEvent& b) {
    return index_of(a.area.object) == index_of(b.area.object);
}

void sort_and_cancel(Core& core) {
    std::vector<Transition>& transitions = core.events.transitions;
    auto& keys = core.events.sort_keys;
    keys.clear();
    for (std::uint32_t index = 0; index < transitions.size(); ++index) {
        const AreaEvent& event = transitions[index].event;
        if (is_current(core.state, transitions[index])) {
            keys.emplace_back(std::uint64_t{event.area.object.index} << 32 | event.visitor.object.index, index);
        }
    }
    std::sort(keys.begin(), keys.end(), [&](const auto& a, const auto& b) {
        return a.first != b.first ? a.first < b.first
                                  : pair_of(transitions[a.second].event) < pair_of(transitions[b.second].event);
    });
    std::vector<Transition>& sorted = core.events.sorted;
    sorted.clear();
    for (const auto& [key, index] : keys) {
        const AreaEvent& event = transitions[index].event;
        if (!sorted.empty() && sorted.back().event.entered != event.entered && same_area(sorted.back().event, event) &&
            pair_of(sorted.back().event) == pair_of(event)) {
            sorted.pop_back();
        } else {
            sorted.push_back(transitions[index]);
            sorted.back().event.whole_object = false;
        }
    }
    transitions.assign(sorted.begin(), sorted.end());
}

void append_events(std::span<Transition> of_area, std::vector<AreaEvent>& events) {
    if (std::any_of(of_area.begin(), of_area.end(), [](const Transition& it) { return it.order > 0; })) {
        std::sort(of_area.begin(), of_area.end(), [](const Transition& a, const Transition& b) {
            return a.order != b.order ? a.order < b.order : pair_of(a.event) < pair_of(b.event);
        });
    }
    for (const bool entered : {true, false}) {
        for (const Transition& transition : of_area) {
            if (transition.event.entered == entered) {
                events.push_back(transition.event);
            }
        }
    }
}

bool is_live(const State& state, const ShapeRef& shape) {
    if (!state.has(shape.object)) {
        return false;
    }
    const std::span<const ColliderIndex> colliders = state.lists[state.objects[index_of(shape.object)].colliders];
    return shape.shape < colliders.size() && state.colliders[colliders[shape.shape]].live;
}

}  // namespace

void note_transition(const State& state, const OverlapChange& change, std::vector<Transition>& transitions) {
    const bool is_area = state.colliders[change.visitor].is_area;
    const ObjectIndex area = state.colliders[change.area].object;
    if (state.objects[area].monitors(is_area)) {
        transitions.push_back({{state.shape_ref(change.area), state.shape_ref(change.visitor), change.entered, is_area},
                               state.object_details[area].epochs[is_area ? 1 : 0],
                               change.order});
    }
}

bool is_current(const State& state, const Transition& transition) {
    const ObjectId area = transition.event.area.object;
    return state.has(area) &&
           state.object_details[index_of(area)].epochs[transition.event.visitor_is_area ? 1 : 0] == transition.epoch;
}

void take_departures(Core& core) {
    std::vector<Transition>& departures = core.state.departures;
    core.events.transitions.insert(core.events.transitions.end(), departures.begin(), departures.end());
    departures.clear();
}

void take_lasting_departures(Core& core) {
    std::erase_if(core.state.departures, [&](const Transition& departure) {
        const bool lasts = !is_live(core.state, departure.event.area) || !is_live(core.state, departure.event.visitor);
        if (lasts) {
            core.events.transitions.push_back(departure);
        }
        return lasts;
    });
}

void publish_area_events(Core& core) {
    Events& events = core.events;
    events.areas.clear();
    events.outdated = false;
    if (events.transitions.empty()) {
        return;
    }
    tidy_overlaps(core);
    sort_and_cancel(core);
    sort_waiting(core);
    const auto same_visitor = [](const AreaEvent& a, const AreaEvent& b) { return visitor_of(a) == visitor_of(b); };
    for_each_run(events.transitions, same_area, [&](std::span<Transition> of_area) {
        for_each_run(of_area, same_visitor, [&](std::span<Transition> group) { flag_whole_object(core, group); });
        append_events(of_area, events.areas);
    });
}

}  // namespace graze

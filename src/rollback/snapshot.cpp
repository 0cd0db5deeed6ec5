#include "rollback/snapshot.hpp"

#include <algorithm>

#include "edit/colliders.hpp"
#include "relations/area_events.hpp"
#include "relations/overlaps.hpp"
#include "rollback/reapply.hpp"
#include "state/fields.hpp"
#include "state/rules.hpp"
#include "state/validate.hpp"

namespace graze {

namespace {

bool same_visitors(const State& a, const State& b, ColliderIndex area) {
    const std::span<const ColliderIndex> first = a.lists[a.colliders[area].visitors];
    const std::span<const ColliderIndex> second = b.lists[b.colliders[area].visitors];
    return std::equal(first.begin(), first.end(), second.begin(), second.end());
}

/// Notes each overlap of `state` as an enter or an exit, but for areas that have the same ones in `twin`.
void note_overlaps(Core& core, const State& state, bool entered, const State* twin) {
    if (state.overlap_count == 0) {
        return;
    }
    for (const ColliderIndex area : state.colliders.indices()) {
        if (state.colliders[area].is_area && (twin == nullptr || !same_visitors(state, *twin, area))) {
            state.for_each_overlap(state.colliders[area].visitors, [&](ColliderIndex visitor) {
                note_transition(state, {area, visitor, entered, 0}, core.events.transitions);
            });
        }
    }
}

/// The transitions that lead from the overlaps reported in `from` to those reported in `to`. Opposites cancel later.
void note_differences(Core& core, const State& from, const State& to) {
    std::vector<Transition>& transitions = core.events.transitions;
    const bool alike = from.edit_stamp == to.edit_stamp;
    transitions.clear();
    note_overlaps(core, from, false, alike ? &to : nullptr);
    note_overlaps(core, to, true, alike ? &from : nullptr);
    for (const State* state : {&from, &to}) {
        for (Transition waiting : state->departures) {
            waiting.event.entered = state == &to;
            if (is_current(*state, waiting)) {
                transitions.push_back(waiting);
            }
        }
    }
    std::erase_if(transitions, [&](Transition& it) {
        const ShapeRef& area = it.event.area;
        if (!to.has(area.object)) {
            return true;
        }
        const Object& owner = to.objects[index_of(area.object)];
        it.epoch = to.object_details[index_of(area.object)].epochs[it.event.visitor_is_area ? 1 : 0];
        return owner.user_data != area.user_data || !owner.enabled || !owner.monitors(it.event.visitor_is_area);
    });
}

bool same_motion(const State& a, BodyIndex in_a, const State& b, BodyIndex in_b) {
    return a.centers[in_a].position == b.centers[in_b].position &&
           a.centers[in_a].rotation == b.centers[in_b].rotation && a.velocities[in_a] == b.velocities[in_b] &&
           a.active_bodies.has(in_a) == b.active_bodies.has(in_b);
}

void note_moved_bodies(Core& core, const State& from, const State& to) {
    const bool alike = from.edit_stamp == to.edit_stamp;
    core.events.bodies.clear();
    for (const BodyIndex body : to.bodies.indices()) {
        if ((alike && same_motion(from, body, to, body)) || to.bodies[body].is_kinematic()) {
            continue;
        }
        const ObjectIndex object = to.bodies[body].object;
        if (object == ObjectIndex::none || !to.objects[object].enabled) {
            continue;
        }
        const ObjectId id = to.id_of(object);
        if (alike || !from.has(id) || from.objects[object].is_area() ||
            !same_motion(from, from.objects[object].body, to, body)) {
            core.events.bodies.push_back({id, to.objects[object].user_data});
        }
    }
}

void note_changes(Core& core, const State& from, const State& to) {
    note_differences(core, from, to);
    note_moved_bodies(core, from, to);
}

void reindex(Core& core) {
    const State& state = core.state;
    const auto count = static_cast<std::uint32_t>(state.colliders.size());
    for (const ColliderIndex collider : IndexRange<ColliderIndex>{std::max(count, core.index.item_range())}) {
        if (state.colliders.covers(collider) && state.colliders[collider].live) {
            put_in_index(core, collider, traits_of(state, state.colliders[collider].object));
            core.index.touch_if_changed(collider, state.bounds[collider]);
        } else {
            core.index.remove(collider);
        }
    }
}

void replace_state(Core& core, const State& saved) {
    State& state = core.state;
    const bool alike = state.edit_stamp == saved.edit_stamp;
    for (const ColliderIndex collider : alike ? state.bounds.indices() : IndexRange<ColliderIndex>{}) {
        if (state.bounds[collider] != saved.bounds[collider] && state.colliders[collider].live) {
            core.index.touch(collider);
        }
    }
    state = saved;
    if (!alike) {
        reindex(core);
    }
}

/// The swarms with their settings, and with no members.
Swarms emptied(const Swarms& swarms) {
    Swarms empty{swarms.slots, swarms.generations, swarms.settings};
    empty.populations.resize(swarms.populations.size());
    return empty;
}

/// Replaces the `restored` swarms with the `present` ones, which take over their members.
void keep_present_swarms(Swarms& restored, Swarms present) {
    for (const SwarmIndex swarm : present.settings.indices()) {
        if (present.has(swarm) && restored.has(present.id_of(swarm)) &&
            restored.settings[swarm].is_crowd == present.settings[swarm].is_crowd) {
            present.populations[swarm] = std::move(restored.populations[swarm]);
        }
    }
    present.last_member = restored.last_member;
    restored = std::move(present);
}

template <class Value>
std::size_t bytes_on_heap(const Value& value) {
    if constexpr (std::is_trivially_copyable_v<Value>) {
        return 0;
    } else if constexpr (requires { value.begin(); }) {
        std::size_t bytes = std::span(value.begin(), value.size()).size_bytes();
        if constexpr (!std::is_trivially_copyable_v<typename Value::value_type>) {
            static_assert(std::is_same_v<typename Value::value_type, Population>, "The state must stay flat.");
            for (const Population& population : value) {
                bytes += bytes_on_heap(population);
            }
        }
        return bytes;
    } else {
        return std::apply([](const auto&... parts) { return (bytes_on_heap(parts) + ...); }, parts_of(value));
    }
}

}  // namespace

std::size_t size_in_bytes(const State& state) {
    return sizeof(State) + bytes_on_heap(state);
}

void restore(Core& core, const State& saved, Restore what) {
    const WorldSettings settings = what == Restore::motion ? core.state.settings : saved.settings;
    Swarms present_swarms = what == Restore::motion ? emptied(core.state.swarms) : Swarms{};
    core.level_edits.is_complete = false;
    if (what != Restore::motion || core.state.edit_stamp == saved.edit_stamp) {
        note_changes(core, core.state, saved);
        replace_state(core, saved);
        store_settings(core.state, settings);
    } else {
        const State present = std::move(core.state);
        core.state = saved;
        store_settings(core.state, settings);
        reindex(core);
        reapply_edits(core, present);
        core.state.departures.clear();
        note_changes(core, present, core.state);
    }
    if (what == Restore::motion) {
        keep_present_swarms(core.state.swarms, std::move(present_swarms));
    }
    publish_area_events(core);
    assert_valid(core);
}

}  // namespace graze

#include "rollback/differences.hpp"

#include <algorithm>

#include "edit/colliders.hpp"
#include "relations/area_events.hpp"
#include "state/rules.hpp"

namespace graze {
namespace {

template <class Index, class Record>
std::vector<Index> all_rows(const ArrayBy<Index, Record>& first, const ArrayBy<Index, Record>& second) {
    std::vector<Index> rows;
    for (const Index index : (first.size() > second.size() ? first : second).indices()) {
        rows.push_back(index);
    }
    return rows;
}

bool is_live(const State& state, ColliderIndex collider) {
    return state.colliders.covers(collider) && state.colliders[collider].live;
}

bool have_same_visitors(const State& a, const State& b, ColliderIndex area) {
    return std::ranges::equal(a.lists[a.colliders[area].visitors], b.lists[b.colliders[area].visitors]);
}

/// Notes each overlap of `state` that one of `colliders` has a part in. If the two states have the same objects, `twin`
/// is the other, and only the areas whose visitors differ count.
void note_overlaps(Core& core, const State& state, std::span<const ColliderIndex> colliders, bool entered,
                   const State* twin) {
    const auto note = [&](ColliderIndex area, ColliderIndex visitor) {
        note_transition(state, {area, visitor, entered, 0}, core.events.transitions);
    };
    for (const ColliderIndex collider : colliders.first(state.overlap_count > 0 ? colliders.size() : 0)) {
        if (!is_live(state, collider) || (twin != nullptr && have_same_visitors(state, *twin, collider))) {
            continue;
        }
        const Collider& it = state.colliders[collider];
        state.for_each_overlap(it.visitors, [&](ColliderIndex visitor) { note(collider, visitor); });
        state.for_each_overlap(it.watchers, [&](ColliderIndex area) {
            if (twin == nullptr && !std::ranges::binary_search(colliders, area)) {
                note(area, collider);
            }
        });
    }
}

/// The transitions that lead from the overlaps reported in `from` to those reported in `to`. Opposites cancel later.
void note_transitions(Core& core, const State& from, const State& to, std::span<const ColliderIndex> colliders) {
    std::vector<Transition>& transitions = core.events.transitions;
    const bool alike = from.edit_stamp == to.edit_stamp;
    transitions.clear();
    note_overlaps(core, from, colliders, false, alike ? &to : nullptr);
    note_overlaps(core, to, colliders, true, alike ? &from : nullptr);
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

void note_moved_bodies(Core& core, const State& from, const State& to, std::span<const BodyIndex> bodies) {
    core.events.bodies.clear();
    for (const BodyIndex body : bodies) {
        const ObjectIndex object = to.bodies.covers(body) ? to.bodies[body].object : ObjectIndex::none;
        if (object == ObjectIndex::none || to.bodies[body].is_kinematic() || !to.objects[object].enabled) {
            continue;
        }
        const ObjectId id = to.id_of(object);
        if (!from.has(id) || from.objects[object].is_area() ||
            !same_motion(from, from.objects[object].body, to, body)) {
            core.events.bodies.push_back({id, to.objects[object].user_data});
        }
    }
}

}  // namespace

Differences Differences::everywhere(const State& first, const State& second) {
    return {all_rows(first.objects, second.objects), all_rows(first.bodies, second.bodies),
            all_rows(first.colliders, second.colliders), all_rows(first.joints, second.joints)};
}

void reindex(Core& core, const Differences& differences) {
    const State& state = core.state;
    for (const ColliderIndex collider : differences.colliders) {
        core.level_edits.note(collider);
        if (is_live(state, collider)) {
            put_in_index(core, collider, traits_of(state, collider));
            core.index.touch_if_changed(collider, state.bounds[collider]);
        } else {
            core.index.remove(collider);
        }
    }
}

void publish_changes(Core& core, const State& before, const Differences& differences) {
    core.events.forget_step();
    note_transitions(core, before, core.state, differences.colliders);
    note_moved_bodies(core, before, core.state, differences.bodies);
    publish_area_events(core);
}

}  // namespace graze

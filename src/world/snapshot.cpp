#include <algorithm>

#include "graze/world.hpp"
#include "world/area_events.hpp"
#include "world/colliders.hpp"
#include "world/reapply.hpp"
#include "world/rules.hpp"

namespace graze {

struct detail::SavedState {
    State state;
    std::shared_ptr<const int> world;
};

namespace {

bool same_visitors(const State& a, const State& b, std::uint32_t area) {
    const std::span<const std::uint32_t> first = a.lists[a.colliders[area].partners];
    const std::span<const std::uint32_t> second = b.lists[b.colliders[area].partners];
    return std::equal(first.begin(), first.end(), second.begin(), second.end());
}

/// Notes each overlap of `state` as an enter or an exit, but for areas that have the same ones in `twin`.
void note_overlaps(Core& core, const State& state, bool entered, const State* twin) {
    if (state.overlap_count == 0) {
        return;
    }
    for (std::uint32_t area = 0; area < state.colliders.size(); ++area) {
        if (state.colliders[area].is_area && (twin == nullptr || !same_visitors(state, *twin, area))) {
            for (const std::uint32_t visitor : state.lists[state.colliders[area].partners]) {
                note_transition(state, {area, visitor, entered, 0}, core.events.transitions);
            }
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
        const Object& owner = to.objects[area.object.index];
        it.epoch = to.object_details[area.object.index].epochs[it.event.visitor_is_area ? 1 : 0];
        return owner.user_data != area.user_data || !owner.enabled || !owner.monitors(it.event.visitor_is_area);
    });
}

bool same_motion(const State& a, std::uint32_t in_a, const State& b, std::uint32_t in_b) {
    return a.centers[in_a].position == b.centers[in_b].position &&
           a.centers[in_a].rotation == b.centers[in_b].rotation && a.velocities[in_a] == b.velocities[in_b] &&
           a.active_bodies.has(in_a) == b.active_bodies.has(in_b);
}

void note_moved_bodies(Core& core, const State& from, const State& to) {
    const bool alike = from.edit_stamp == to.edit_stamp;
    core.events.bodies.clear();
    for (std::uint32_t body = 0; body < to.bodies.size(); ++body) {
        if ((alike && same_motion(from, body, to, body)) || to.bodies[body].is_kinematic()) {
            continue;
        }
        const std::uint32_t object = to.bodies[body].object;
        if (object == no_index || !to.objects[object].enabled) {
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
    for (std::uint32_t collider = 0; collider < std::max(count, core.index.item_range()); ++collider) {
        if (collider < count && state.colliders[collider].live) {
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
    for (std::uint32_t collider = 0; alike && collider < state.bounds.size(); ++collider) {
        if (state.bounds[collider] != saved.bounds[collider] && state.colliders[collider].live) {
            core.index.touch(collider);
        }
    }
    state = saved;
    core.cover_bodies();
    if (!alike) {
        reindex(core);
    }
}

}  // namespace

std::size_t Snapshot::bytes() const {
    if (state_ == nullptr) {
        return 0;
    }
    const State& it = state_->state;
    const auto sum_arrays = [](const auto&... arrays) { return (bytes_of(arrays) + ...); };
    const auto sum_others = [](const auto&... parts) { return (parts.bytes() + ...); };
    return sizeof(State) +
           sum_arrays(it.generations, it.objects, it.object_details, it.overrides, it.colliders, it.collider_details,
                      it.bounds, it.lost_shapes, it.departures, it.bodies, it.centers, it.velocities, it.inertias,
                      it.reaches, it.reports, it.contacts, it.contact_ends, it.joint_generations, it.joints) +
           sum_others(it.forms, it.lists, it.object_slots, it.override_slots, it.collider_slots, it.unsampled,
                      it.unpaired, it.watching, it.body_slots, it.active_bodies, it.listing_bodies, it.report_slots,
                      it.contact_slots, it.active_contacts, it.joint_slots);
}

void World::save(Snapshot& snapshot) const {
    if (snapshot.state_.use_count() != 1) {
        snapshot.state_ = std::make_shared<detail::SavedState>();
    }
    snapshot.state_->state = core_->state;
    snapshot.state_->world = core_->identity;
}

Status World::restore(const Snapshot& snapshot, Restore what) {
    if (snapshot.state_ == nullptr || snapshot.state_->world != core_->identity) {
        return Error{ErrorCode::unknown_id, __func__,
                     snapshot.state_ == nullptr ? "the snapshot is empty" : "the snapshot is of another world"};
    }
    Core& core = *core_;
    const State& saved = snapshot.state_->state;
    const WorldSettings settings = what == Restore::motion ? core.state.settings : saved.settings;
    if (what != Restore::motion || core.state.edit_stamp == saved.edit_stamp) {
        note_changes(core, core.state, saved);
        replace_state(core, saved);
        core.state.settings = settings;
    } else {
        const State present = std::move(core.state);
        core.state = saved;
        core.state.settings = settings;
        reindex(core);
        reapply_edits(core, present);
        core.state.departures.clear();
        note_changes(core, present, core.state);
    }
    publish_area_events(core);
    return {};
}

}  // namespace graze

#include "server/delivery.hpp"

#include <algorithm>

#include "base/platform.hpp"
#include "generated/server/engine.hpp"
#include "server/body_state.hpp"
#include "server/joint_steps.hpp"
#include "server/warnings.hpp"

namespace graze::gd {
namespace {

// Callbacks are called through views, which spares a reference count for each. A handler may replace or free the
// original, but `Store::retire` keeps its contents alive until the flush ends.

enum class BodyCallback : std::uint8_t { force, sync };

/// Godot's own work for each node leaves nothing of ours in the cache.
void prefetch_callbacks(std::span<const Rid> upcoming) {
    constexpr std::size_t far = 8;
    constexpr std::size_t near = 2;
    if (upcoming.size() > far) {
        const ObjectDetails& details = store->object_details[index_of(upcoming[far])];
        prefetch(&details.callbacks);
        prefetch(&details.listener);
        store->object_details[index_of(upcoming[near])].callbacks[0].prefetch();
    }
}

void note_sync(Space& space, const ObjectRecord& body) {
    static Listing contacts;
    const Rid rid = store->objects.rid_of(body);
    if (space.journal == nullptr) {
        if (body.mode == BodyMode::kinematic) {
            space.synced_kinematic.insert(rid);
        }
        return;
    }
    contacts.clear();
    for (std::uint32_t index = 0; index < *space.world.contact_count(body.id); ++index) {
        const ContactPoint point = *space.world.contact(body.id, index);
        const Rid other{point.other.user_data};
        contacts.push_back({other, store->instance_id(space, other), point.other.shape, point.own_shape});
    }
    space.journal->note_contacts(rid, contacts);
    space.journal->note(rid, Change::moved);
}

/// Calls the first of `upcoming`. With no force callback it gets its sync callback. Returns whether that is still due.
bool call_body(Space& space, std::span<const Rid> upcoming, BodyCallback which) {
    CallbackView callback;
    VariantView userdata;
    const BodyState* state = nullptr;
    bool forces = false;
    std::uint64_t synced_node = 0;
    {
        const BiasedLock::Guard guard(store->lock, Intent::write);
        prefetch_callbacks(upcoming);
        const ObjectRecord* const body = store->objects.find(upcoming.front());
        if (body == nullptr || body->home != &space || !(body->in_space || store->stand_in != nullptr)) {
            return false;
        }
        ObjectDetails& details = store->details(*body);
        forces = which == BodyCallback::force && details.extras && details.extras->force_callback;
        callback = (forces ? details.extras->force_callback : details.callbacks[0]).view();
        if (!callback) {
            return false;
        }
        if (forces) {
            userdata = details.extras->force_userdata.view();
        }
        state = forces ? &BodyState::of(upcoming.front(), details) : &BodyState::for_sync(*body, details);
        if (space.is_stepped_by_hand && !forces && store->stand_in == nullptr) [[unlikely]] {
            note_sync(space, *body);
            synced_node = details.listener == Listener::rigid_node ? body->instance_id : 0;
        }
    }
    if (userdata.is_nil()) {
        callback(state->boxed());
    } else {
        callback(state->boxed(), userdata);
    }
    if (synced_node != 0) {
        // Until this is read, Godot takes the node for one whose move is queued already, and drops its next.
        engine::CanvasItem::get_global_transform(Object::from_id(synced_node));
    }
    return forces;
}

/// Returns false for an entry that has to wait.
bool call_area(const Space& space, Crossing crossing) {
    const Overlap& overlap = crossing.overlap;
    CallbackView callback;
    {
        const BiasedLock::Guard guard(store->lock, space.journal != nullptr ? Intent::write : Intent::read);
        const ObjectRecord* const area = store->objects.find(overlap.area);
        const std::size_t monitor = kind_of(overlap.visitor) == Kind::area ? 1 : 0;
        if (area == nullptr || store->details(*area).epochs[monitor] != overlap.epoch) {
            return true;
        }
        if (crossing.entered) {
            // An earlier handler may have taken the visitor away. Then its exit will cancel this, unless it returns.
            const ObjectRecord* const visitor = store->objects.find(overlap.visitor);
            if (visitor == nullptr || !visitor->is_in(space)) {
                return false;
            }
        }
        if (space.journal != nullptr && !space.journal->admit(crossing)) {
            return true;
        }
        callback = store->details(*area).callbacks[monitor].view();
    }
    callback(crossing.entered ? physics::AREA_BODY_ADDED : physics::AREA_BODY_REMOVED, overlap.visitor,
             crossing.instance_id, overlap.visitor_shape, overlap.area_shape);
    return true;
}

void collect_bodies(Space& space) {
    std::vector<Rid>& bodies = space.outbox.bodies;
    std::vector<Rid> waiting = bodies.empty() ? std::vector<Rid>() : bodies;
    std::ranges::sort(waiting);
    for (const BodyEvent& event : space.world.body_events()) {
        const Rid rid{event.user_data};
        const ObjectRecord* const body = store->objects.find(rid);
        if (body != nullptr && body->has_body_callback && !std::ranges::binary_search(waiting, rid)) {
            bodies.push_back(rid);
        }
    }
}

/// A node joins before its children. Synced after them, it would drag them away from their bodies.
void sort_by_joining(std::vector<Rid>& bodies) {
    const auto turn = [](Rid body) { return store->join_order[index_of(body)]; };
    if (!std::ranges::is_sorted(bodies, {}, turn)) {
        std::ranges::sort(bodies, {}, turn);
    }
}

void collect_crossings(Space& space) {
    const std::size_t waiting = space.outbox.crossings.size();
    for (const AreaEvent& event : space.world.area_events()) {
        const Rid area{event.area.user_data};
        const Rid visitor{event.visitor.user_data};
        const std::uint32_t epoch = store->object_details[index_of(area)].epochs[event.visitor_is_area ? 1 : 0];
        const Overlap overlap{area, visitor, event.area.shape, event.visitor.shape, epoch};
        space.outbox.crossings.push_back({overlap, event.entered, store->instance_id(space, visitor)});
        if (event.entered && watches_for(Difference::unmonitorable_area)) {
            notice_entry(area, visitor);
        }
    }
    if (waiting > 0) {
        space.outbox.cancel_opposites(waiting);
    }
}

void call_bodies(Space& space, EventCause cause) {
    for (std::span<const Rid> upcoming = space.outbox.bodies; !upcoming.empty(); upcoming = upcoming.subspan(1)) {
        if (call_body(space, upcoming, cause == EventCause::step ? BodyCallback::force : BodyCallback::sync)) {
            call_body(space, upcoming, BodyCallback::sync);
        }
    }
    space.outbox.bodies.clear();
}

void call_areas(Space& space) {
    std::vector<Crossing>& crossings = space.outbox.crossings;
    std::size_t kept = 0;
    for (const Crossing& crossing : crossings) {
        if (!call_area(space, crossing)) {
            crossings[kept++] = crossing;
        }
    }
    crossings.resize(kept);
}

void call_guests(std::span<const Space::Visit> visits, void (Guest::*call)()) {
    for (const Space::Visit& visit : visits) {
        if (Object::from_id(visit.node)) {
            (visit.guest->*call)();
        }
    }
}

}  // namespace

void collect_events(Space& space) {
    if (std::exchange(space.outbox.has_uncollected_events, false)) {
        space.outbox.departures.advance();
        space.world.update_area_events();
        collect_bodies(space);
        collect_crossings(space);
    }
}

void sync_body(Space& space, Rid body) {
    call_body(space, {&body, 1}, BodyCallback::sync);
}

void tell_area(const Space& space, Rid area, const Listed& pair, bool entered) {
    std::uint32_t epoch = 0;
    {
        const BiasedLock::Guard guard(store->lock, Intent::read);
        epoch = store->object_details[index_of(area)].epochs[kind_of(pair.other) == Kind::area ? 1 : 0];
    }
    call_area(space, {{area, pair.other, pair.own_shape, pair.other_shape, epoch}, entered, pair.instance_id});
}

void move_guests_nodes(const Space& space) {
    call_guests(std::vector(space.guests), &Guest::move_nodes);
}

void deliver_events(Space& space, EventCause cause) {
    std::vector<Space::Visit> guests;
    {
        const BiasedLock::Guard guard(store->lock, Intent::write);
        guests = space.guests;
        collect_events(space);
        sort_by_joining(space.outbox.bodies);
        store->restoring = cause == EventCause::restore ? &space : nullptr;
    }
    call_bodies(space, cause);
    {
        const BiasedLock::Guard guard(store->lock, Intent::write);
        store->restoring = nullptr;
    }
    call_guests(guests, &Guest::move_nodes);
    call_areas(space);
    call_guests(guests, &Guest::send_signals);
    announce_broken_joints(space);
}

}  // namespace graze::gd

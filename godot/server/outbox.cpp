#include "server/outbox.hpp"

#include <algorithm>
#include <cstring>
#include <map>
#include <new>

#include "server/body_state.hpp"

namespace graze::gd {
namespace {

/// A value's bytes without its ownership, which spares a reference count for each callback.
/// `Store::retire` keeps the original alive until the flush ends.
template <class T>
class Borrowed {
public:
    void operator=(const T& value) { std::memcpy(bytes_.data(), static_cast<const void*>(&value), sizeof(T)); }
    const T& operator*() const { return *std::launder(reinterpret_cast<const T*>(bytes_.data())); }

private:
    alignas(T) std::array<std::byte, sizeof(T)> bytes_{};
};

enum class BodyCallback : std::uint8_t { force, sync };

/// Godot's own work for each node leaves nothing of ours in the cache.
void prefetch_callbacks(std::span<const Rid> upcoming) {
    constexpr std::size_t far = 8;
    constexpr std::size_t near = 2;
    if (upcoming.size() > far) {
        const ObjectDetails& details = store->object_details[index_of(upcoming[far])];
        __builtin_prefetch(&details.callbacks);
        __builtin_prefetch(&details.listener);
        store->object_details[index_of(upcoming[near])].callbacks[0].prefetch();
    }
}

/// Calls the first of `upcoming`. With no force callback it gets its sync callback. Returns whether that is still due.
bool call_body(const Space& space, std::span<const Rid> upcoming, BodyCallback which) {
    Borrowed<Callback> callback;
    Borrowed<Variant> userdata;
    const BodyState* state = nullptr;
    bool forces = false;
    bool is_lent = false;
    {
        const BiasedLock::Guard guard(store->lock, Intent::write);
        prefetch_callbacks(upcoming);
        const ObjectRecord* const body = store->objects.find(upcoming.front());
        if (body == nullptr || !body->is_in(space)) {
            return false;
        }
        ObjectDetails& details = store->details(*body);
        forces = which == BodyCallback::force && details.extras && details.extras->force_callback;
        callback = forces ? details.extras->force_callback : details.callbacks[0];
        if (!*callback) {
            return false;
        }
        if (forces) {
            userdata = details.extras->force_userdata;
        }
        state = forces ? &BodyState::of(upcoming.front(), details) : &BodyState::for_sync(*body, details);
        is_lent = !details.state;
    }
    if ((*userdata).is_nil()) {
        (*callback)(state->boxed());
    } else {
        (*callback)(state->boxed(), *userdata);
    }
    if (is_lent) {
        state->end_sync();
    }
    return forces;
}

void set_restoring(const Space* space) {
    const BiasedLock::Guard guard(store->lock, Intent::write);
    store->restoring = space;
}

}  // namespace

void Outbox::collect(Space& space) {
    if (!std::exchange(uncollected_, false)) {
        return;
    }
    parting_.swap(departed_);
    departed_.clear();
    std::ranges::sort(parting_, {}, &Departure::object);
    space.world.update_area_events();
    collect_bodies(space);
    collect_crossings(space);
}

void Outbox::collect_bodies(const Space& space) {
    std::vector<Rid> waiting = bodies_.empty() ? std::vector<Rid>() : bodies_;
    std::ranges::sort(waiting);
    for (const BodyEvent& event : space.world.body_events()) {
        const Rid rid{event.user_data};
        const ObjectRecord* const body = store->objects.find(rid);
        if (body != nullptr && body->has_body_callback && !std::ranges::binary_search(waiting, rid)) {
            bodies_.push_back(rid);
        }
    }
}

void Outbox::collect_crossings(const Space& space) {
    const std::size_t waiting = crossings_.size();
    for (const AreaEvent& event : space.world.area_events()) {
        const Rid area{event.area.user_data};
        const Rid visitor{event.visitor.user_data};
        const std::uint32_t epoch = store->object_details[index_of(area)].epochs[event.visitor_is_area ? 1 : 0];
        crossings_.push_back(
            {{area, visitor, event.area.shape, event.visitor.shape, epoch}, event.entered, instance_id(visitor)});
    }
    if (waiting > 0) {
        cancel_opposites(waiting);
    }
}

/// A flush reports the difference from what has been reported, so an entry that still waits and its exit are silent.
void Outbox::cancel_opposites(std::size_t first_new) {
    std::map<Overlap, Crossing*> waiting;
    for (Crossing& crossing : std::span(crossings_).first(first_new)) {
        waiting[crossing.overlap] = &crossing;
    }
    for (Crossing& crossing : std::span(crossings_).subspan(first_new)) {
        const auto earlier = waiting.find(crossing.overlap);
        if (earlier != waiting.end() && earlier->second->entered != crossing.entered) {
            crossing.overlap.area = earlier->second->overlap.area = Rid{};
            waiting.erase(earlier);
        }
    }
    std::erase_if(crossings_, [](const Crossing& crossing) { return !crossing.overlap.area; });
}

void Outbox::deliver(Space& space, Cause cause) {
    {
        const BiasedLock::Guard guard(store->lock, Intent::write);
        collect(space);
        store->restoring = cause == Cause::restore ? &space : nullptr;
    }
    for (std::span<const Rid> upcoming = bodies_; !upcoming.empty(); upcoming = upcoming.subspan(1)) {
        if (call_body(space, upcoming, cause == Cause::step ? BodyCallback::force : BodyCallback::sync)) {
            call_body(space, upcoming, BodyCallback::sync);
        }
    }
    bodies_.clear();
    set_restoring(nullptr);

    std::size_t kept = 0;
    for (const Crossing& crossing : crossings_) {
        if (!call_area(space, crossing)) {
            crossings_[kept++] = crossing;
        }
    }
    crossings_.resize(kept);
}

bool Outbox::call_area(const Space& space, const Crossing& crossing) {
    const Overlap& overlap = crossing.overlap;
    Borrowed<Callback> callback;
    {
        const BiasedLock::Guard guard(store->lock, Intent::read);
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
        callback = store->details(*area).callbacks[monitor];
    }
    (*callback)(crossing.entered ? physics::AREA_BODY_ADDED : physics::AREA_BODY_REMOVED, overlap.visitor,
                crossing.instance_id, overlap.visitor_shape, overlap.area_shape);
    return true;
}

std::uint64_t Outbox::instance_id(Rid object) const {
    if (const ObjectRecord* const live = store->objects.find(object)) {
        return live->instance_id;
    }
    const auto parting = std::ranges::lower_bound(parting_, object, {}, &Departure::object);
    if (parting != parting_.end() && parting->object == object) {
        return parting->instance_id;
    }
    const auto departed = std::ranges::find(departed_, object, &Departure::object);
    return departed != departed_.end() ? departed->instance_id : 0;
}

}  // namespace graze::gd

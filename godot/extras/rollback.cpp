#include "extras/rollback.hpp"

#include "extras/preconditions.hpp"
#include "server/frame.hpp"
#include "server/held_motion.hpp"
#include "server/moved_nodes.hpp"

namespace graze::gd {
namespace {

struct SavedSpace final : Extension {
    static constexpr const char* class_name = "GrazeSnapshot";
    static constexpr const char* parent_name = "RefCounted";

    explicit SavedSpace(const Space& saved) : space(saved.rid), pending(saved.pending) { saved.world.save(snapshot); }

    Rid space;
    Pending pending;
    Snapshot snapshot;
};

bool is_in_own_hands(const Call& call, const Space* space) {
    return space != nullptr &&
           call.require(space->rollback == 0, "a GrazeRollback keeps this space; call its step and rewind");
}

void put_back(Space& space, const SavedSpace& saved) {
    const Call call(Intent::write, "space_restore");
    collect_events(space);
    call.check(space.world.restore(saved.snapshot, Restore::motion));
    restore_pending(space, saved.pending);
    space.outbox.broken_joints.clear();
    for (const Space::Visit& visit : space.guests) {
        visit.guest->after_restore(space.world);
    }
    ++space.samples;
    std::erase_if(space.synced_kinematic, [&](Rid rid) {
        const ObjectRecord* const body = store->objects.find(rid);
        return body == nullptr || body->home != &space || body->mode != BodyMode::kinematic;
    });
    std::vector<Rid>& bodies = space.outbox.bodies;
    std::erase_if(bodies, [&](Rid body) { return space.synced_kinematic.contains(body); });
    bodies.insert(bodies.end(), space.synced_kinematic.begin(), space.synced_kinematic.end());
    space.outbox.has_uncollected_events = true;
}

}  // namespace

void register_snapshot_class() {
    const Class<SavedSpace> registered(Exposure::abstract);
}

void space_step(Rid space, float delta) {
    if (!is_selected()) {
        return;
    }
    std::shared_ptr<Space> kept;
    if (const Call call(Intent::read);
        is_in_own_hands(call, call.space(space)) && may_flush(call) &&
        call.require(delta >= 0 && is_finite(delta), "delta is negative or not finite")) {
        kept = store->spaces.find(space)->space;
    }
    if (kept) {
        step_by_hand(*kept, delta, __func__);
    }
}

SnapshotRef space_save(Rid space) {
    if (!is_selected()) {
        return {};
    }
    const Call call(Intent::write);
    Space* const found = call.space(space);
    if (found == nullptr) {
        return {};
    }
    found->is_stepped_by_hand = true;
    return create<SavedSpace>(*found)->object();
}

engine::global::Error space_restore(Rid space, const SnapshotRef& snapshot) {
    if (!is_selected()) {
        return engine::global::ERR_UNAVAILABLE;
    }
    const SavedSpace* const saved = instance_of<SavedSpace>(snapshot);
    std::shared_ptr<Space> kept;
    {
        const Call call(Intent::write);
        if (!is_in_own_hands(call, call.space(space)) || !call.require(saved != nullptr, "the snapshot is null") ||
            !call.require(saved->space == space, "the snapshot is of another space")) {
            return engine::global::ERR_INVALID_PARAMETER;
        }
        if (!may_flush(call)) {
            return engine::global::ERR_BUSY;
        }
        kept = store->spaces.find(space)->space;
    }
    // A move that came only at the end of the frame would spoil what is restored.
    send_pending_transforms(*kept);
    put_back(*kept, *saved);
    Flush().deliver(space, Flush::Spaces::any, EventCause::restore);
    const Muting muting(*kept);
    send_pending_transforms(*kept);
    return engine::global::OK;
}

std::int64_t space_hash(Rid space) {
    if (!is_selected()) {
        return 0;
    }
    const Call call(Intent::read);
    const Space* const found = call.space(space);
    return found != nullptr ? static_cast<std::int64_t>(found->world.hash()) : 0;
}

}  // namespace graze::gd

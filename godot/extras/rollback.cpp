#include "extras/rollback.hpp"

#include "extras/preconditions.hpp"
#include "server/frame.hpp"
#include "server/held_motion.hpp"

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

}  // namespace

void register_snapshot_class() {
    const Class<SavedSpace> registered(Exposure::abstract);
}

void space_step(Rid space, float delta) {
    if (!is_selected()) {
        return;
    }
    if (const Call call(Intent::read);
        call.space(space) == nullptr || !may_flush(call) ||
        !call.require(delta >= 0 && is_finite(delta), "delta is negative or not finite")) {
        return;
    }
    // Godot's own last step may be waiting for its flush, whose handlers may free the space.
    Flush().deliver(space, Flush::Spaces::any);
    if (const Call call(Intent::write); Space* const found = call.space(space)) {
        step_space(call, *found, delta);
    }
    Flush().deliver(space, Flush::Spaces::any);
}

SnapshotRef space_save(Rid space) {
    if (!is_selected()) {
        return {};
    }
    const Call call(Intent::read);
    const Space* const found = call.space(space);
    return found != nullptr ? create<SavedSpace>(*found)->object() : Object();
}

engine::global::Error space_restore(Rid space, const SnapshotRef& snapshot) {
    if (!is_selected()) {
        return engine::global::ERR_UNAVAILABLE;
    }
    {
        const Call call(Intent::write);
        Space* const found = call.space(space);
        const SavedSpace* const saved = instance_of<SavedSpace>(snapshot);
        if (found == nullptr || !call.require(saved != nullptr, "the snapshot is null") ||
            !call.require(saved->space == space, "the snapshot is of another space")) {
            return engine::global::ERR_INVALID_PARAMETER;
        }
        if (!may_flush(call)) {
            return engine::global::ERR_BUSY;
        }
        collect_events(*found);
        if (!call.check(found->world.restore(saved->snapshot, Restore::motion))) {
            return engine::global::FAILED;
        }
        restore_pending(*found, saved->pending);
        for (const Space::Visit& visit : found->guests) {
            visit.guest->after_restore(found->world);
        }
        ++found->samples;
        found->outbox.has_uncollected_events = true;
    }
    Flush().deliver(space, Flush::Spaces::any, EventCause::restore);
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

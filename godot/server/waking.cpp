#include "server/waking.hpp"

namespace graze::gd {
namespace {

/// Syncing a restored node runs its script, whose edits have had their effect already.
bool can_be_woken(const ObjectRecord& object) {
    return object.in_space && object.is_rigid() && object.home != store->restoring;
}

}  // namespace

void wake_after_edit(const ObjectRecord& object) {
    if (can_be_woken(object)) {
        object.home->world.set_sleeping(object.id, false);
    }
}

void note_reshaping(const ObjectRecord& object) {
    if (object.home != store->restoring) {
        store->details(object).reshaping = object.home->samples;
        wake_after_edit(object);
    }
}

void wake_later_if_reshaped(const ObjectRecord& body) {
    if (can_be_woken(body) && store->details(body).reshaping == body.home->samples) {
        body.home->pending.wakes.push_back(store->objects.rid_of(body));
    }
}

void wake_pending(Space& space) {
    for (const Rid rid : space.pending.wakes) {
        if (const ObjectRecord* const body = store->objects.find(rid); body != nullptr && body->is_in(space)) {
            wake_after_edit(*body);
        }
    }
    space.pending.wakes.clear();
}

bool reads_as_sleeping(const ObjectRecord& body) {
    const World& world = body.home->world;
    if (body.is_rigid()) {
        return *world.is_sleeping(body.id);
    }
    return body.mode == BodyMode::fixed ||
           (*world.velocity(body.id) == Velocity{} && world.body_settings(body.id)->max_contacts == 0 &&
            *world.target_transform(body.id) == *world.transform(body.id));
}

}  // namespace graze::gd

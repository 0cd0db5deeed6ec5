#include "server/frame.hpp"

#include "server/held_motion.hpp"
#include "server/joint_steps.hpp"
#include "server/moved_nodes.hpp"
#include "server/waking.hpp"

namespace graze::gd {
namespace {

/// A space that is over a limit stays so for many steps.
constexpr std::chrono::seconds time_between_complaints{5};

/// A rewind or a load brings other settings with it.
void keep_recording_impacts(Space& space) {
    if (space.records_impacts && !space.world.settings().all_contact_events) {
        WorldSettings settings = space.world.settings();
        settings.all_contact_events = true;
        space.world.set_settings(settings);
    }
}

}  // namespace

void set_active(Space& space, bool active) {
    if (std::exchange(space.active, active) == active) {
        return;
    }
    if (active) {
        store->active_spaces.push_back(space.rid);
    } else {
        std::erase(store->active_spaces, space.rid);
    }
}

void step_space(const Call& call, Space& space, float seconds) {
    collect_events(space);
    wake_pending(space);
    for (const Space::Visit& visit : space.guests) {
        visit.guest->before_step(space.world);
    }
    follow_drag_nodes(call, space);
    keep_recording_impacts(space);
    const Status status = space.world.step(seconds);
    if (status.error().code == ErrorCode::limit_reached) {
        if (const auto now = std::chrono::steady_clock::now(); now >= space.next_complaint) {
            space.next_complaint = now + time_between_complaints;
            call.check(status);
        }
    } else if (!call.check(status)) {
        return;
    }
    ++space.samples;
    for (const Space::Visit& visit : space.guests) {
        visit.guest->after_step(space.world);
    }
    collect_broken_joints(space);
    drop_driven_motion(space);
    space.last_step = seconds;
    space.outbox.has_uncollected_events = true;
    if (space.max_debug_contacts > 0) {
        space.world.contact_positions(space.debug_contacts);
        space.debug_contacts.resize(std::min(space.debug_contacts.size(), space.max_debug_contacts));
    }
}

void step_by_hand(Space& space, float seconds, const char* call) {
    space.is_stepped_by_hand = true;
    // Godot's own last step may be waiting for its flush. Any handler may free the space.
    Flush().deliver(space.rid, Flush::Spaces::any);
    send_pending_transforms(space);
    if (const Call stepping(Intent::write, call); stepping.space(space.rid) != nullptr) {
        step_space(stepping, space, seconds);
    }
    Flush().deliver(space.rid, Flush::Spaces::any);
    send_pending_transforms(space);
}

Flush::Flush() {
    const Call call(Intent::write);
    store->flushing = true;
}

Flush::~Flush() {
    std::vector<std::shared_ptr<void>> retired;
    const Call call(Intent::write);
    store->flushing = false;
    retired.swap(store->retired);
}

void Flush::deliver(Rid space, Spaces which, EventCause cause) const {
    std::shared_ptr<Space> kept;
    {
        const Call call(Intent::read);
        const SpaceRecord* const record = store->spaces.find(space);
        if (record == nullptr || (which == Spaces::active && !record->space->active)) {
            return;
        }
        kept = record->space;
    }
    deliver_events(*kept, cause);
}

}  // namespace graze::gd

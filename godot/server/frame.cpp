#include "server/frame.hpp"

#include "server/lifetime.hpp"
#include "server/server.hpp"

namespace graze::gd {
namespace {

/// A space that is over a limit stays so for many steps.
constexpr std::chrono::seconds time_between_complaints{5};

Space& active_space(Rid rid) {
    return *store->spaces[index_of(rid)].space;
}

}  // namespace

void step_space(const Call& call, Space& space, float seconds) {
    space.outbox.collect(space);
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
    space.last_step = seconds;
    space.outbox.expect();
    if (space.max_debug_contacts > 0) {
        space.world.contact_positions(space.debug_contacts);
        space.debug_contacts.resize(std::min(space.debug_contacts.size(), space.max_debug_contacts));
    }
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

void Flush::deliver(Rid space, Spaces which, Outbox::Cause cause) const {
    std::shared_ptr<Space> kept;
    {
        const Call call(Intent::read);
        const SpaceRecord* const record = store->spaces.find(space);
        if (record == nullptr || (which == Spaces::active && !record->space->active)) {
            return;
        }
        kept = record->space;
    }
    kept->outbox.deliver(*kept, cause);
}

void Server::free_rid(Rid rid) {
    const Call call(Intent::write);
    if (ObjectRecord* const object = store->objects.find(rid)) {
        free_object(*object);
    } else if (ShapeRecord* const shape = store->shapes.find(rid)) {
        free_shape(*shape);
    } else if (JointRecord* const joint = store->joints.find(rid)) {
        free_joint(*joint);
    } else if (SpaceRecord* const space = store->spaces.find(rid)) {
        free_space(call, *space);
    } else {
        call.require(false, "the RID is null, has been freed already, or is not the 2D physics server's");
    }
}

void Server::set_active(bool active) {
    active_ = active;
}

void Server::step(float seconds) {
    if (active_) {
        const Call call(Intent::write);
        for (const Rid space : store->active_spaces) {
            step_space(call, active_space(space), seconds);
        }
    }
}

void Server::flush_queries() {
    if (!active_) {
        return;
    }
    const Flush flush;
    {
        const Call call(Intent::read);
        spaces_to_flush_ = store->active_spaces;
    }
    for (const Rid space : spaces_to_flush_) {
        flush.deliver(space, Flush::Spaces::active);
    }
}

void Server::finish() {
    const Call call(Intent::write);
    abandon_leaks();
}

bool Server::is_flushing_queries() {
    const Call call(Intent::read);
    return store->flushing;
}

std::int32_t Server::get_process_info(physics::ProcessInfo info) {
    constexpr std::array counters{&Statistics::awake_bodies, &Statistics::contact_pairs, &Statistics::islands};
    const Call call(Intent::read);
    std::uint32_t sum = 0;
    if (call.require_below(info, counters.size(), "process info")) {
        for (const Rid space : store->active_spaces) {
            sum += active_space(space).world.statistics().*counters[info];
        }
    }
    return static_cast<std::int32_t>(sum);
}

}  // namespace graze::gd

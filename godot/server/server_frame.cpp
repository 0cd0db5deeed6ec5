#include "server/frame.hpp"
#include "server/joint_links.hpp"
#include "server/lifetime.hpp"
#include "server/server.hpp"
#include "server/warnings.hpp"

namespace graze::gd {
namespace {

Space& active_space(Rid rid) {
    return *store->spaces[index_of(rid)].space;
}

}  // namespace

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
    log_noticed_differences();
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
    static_assert(counters[physics::INFO_ACTIVE_OBJECTS] == &Statistics::awake_bodies);
    static_assert(counters[physics::INFO_COLLISION_PAIRS] == &Statistics::contact_pairs);
    static_assert(counters[physics::INFO_ISLAND_COUNT] == &Statistics::islands);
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

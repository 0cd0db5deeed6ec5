#include "rewinding/listings.hpp"

#include "generated/rewinding/engine.hpp"
#include "rewinding/nodes.hpp"
#include "rewinding/poses.hpp"
#include "server/delivery.hpp"
#include "server/moved_nodes.hpp"

namespace graze::gd {
namespace {

/// An object of the space, and what it lists now.
struct Lister {
    Object node;
    Transform transform;
    Listing listing;
};

std::optional<Lister> find_lister(const Space& space, Rid rid) {
    const BiasedLock::Guard guard(store->lock, Intent::read);
    const ObjectRecord* const object = store->objects.find(rid);
    if (object == nullptr || object->home != &space || space.journal == nullptr) {
        return std::nullopt;
    }
    return Lister{collision_node_of(*object), *space.world.transform(object->id), space.journal->listing_of(rid)};
}

/// Only a sync changes the contacts of a RigidBody2D. It also moves the node, which the caller mends.
void sync_contacts(Space& space, Rid body, const Lister& lister, std::span<const Listed> contacts) {
    if (lister.node.is("RigidBody2D"_text)) {
        StandIn stand_in;
        stand_in.body = body;
        stand_in.transform = lister.transform;
        stand_in.contacts = contacts;
        const StandingIn standing(stand_in);
        sync_body(space, body);
    }
    if (const BiasedLock::Guard guard(store->lock, Intent::write); space.journal != nullptr) {
        space.journal->listings[body.id].assign(contacts.begin(), contacts.end());
        space.journal->note(body, Change::moved);
    }
}

/// As `sync_contacts`, in the middle of a tick, so the node and its body stay as they are.
void drop_contacts(Space& space, Rid body, const Lister& lister, std::span<const Listed> kept) {
    const std::uint64_t id = lister.node.id();
    const NodePose pose = read_pose(space, lister.node, Role::rigid);
    const Silence silence(lister.node);
    const Muting muting(space);
    sync_contacts(space, body, lister, kept);
    if (Object::from_id(id)) {
        put_back_pose(space, lister.node, Role::rigid, pose);
    }
}

/// They are not sent within the sync, where what a handler does to a body would be muted.
void signal_exits(std::uint64_t body, const Listing& ended) {
    const auto send = [&](const StringName& signal, const auto&... arguments) {
        if (const Object node = Object::from_id(body); engine::RigidBody2D::is_contact_monitor_enabled(node)) {
            emit_signal(node, signal, arguments...);
        }
    };
    for (auto pair = ended.begin(); pair != ended.end(); ++pair) {
        if (pair == ended.begin() || std::prev(pair)->instance_id != pair->instance_id) {
            send("body_exited"_name, Object::from_id(pair->instance_id));
        }
        if (std::find(ended.begin(), pair, *pair) == pair) {
            send("body_shape_exited"_name, pair->other, Object::from_id(pair->instance_id), pair->other_shape,
                 pair->own_shape);
        }
    }
}

}  // namespace

void trim_listing(Space& space, Rid object, const Listing& wanted) {
    const std::optional<Lister> lister = find_lister(space, object);
    if (!lister) {
        return;
    }
    const Listing& present = lister->listing;
    const auto kept = std::ranges::mismatch(present, wanted).in1;
    const Silence silence(lister->node);
    if (kind_of(object) == Kind::area) {
        std::for_each(kept, present.end(), [&](const Listed& pair) { tell_area(space, object, pair, false); });
    } else if (kept != present.end()) {
        sync_contacts(space, object, *lister, {present.begin(), kept});
    }
}

void set_listing(Space& space, Rid object, Listing wanted) {
    {
        const BiasedLock::Guard guard(store->lock, Intent::read);
        std::erase_if(wanted, [](const Listed& pair) { return store->objects.find(pair.other) == nullptr; });
    }
    trim_listing(space, object, wanted);
    const std::optional<Lister> lister = find_lister(space, object);
    if (!lister || lister->listing.size() >= wanted.size()) {
        return;
    }
    const Silence silence(lister->node);
    if (kind_of(object) == Kind::area) {
        for (const Listed& pair : std::span(wanted).subspan(lister->listing.size())) {
            tell_area(space, object, pair, true);
        }
    } else {
        sync_contacts(space, object, *lister, wanted);
    }
}

void unlist(Space& space, Rid object, const Keys& nodes) {
    const std::optional<Lister> lister = find_lister(space, object);
    if (!lister) {
        return;
    }
    const bool leaves_too = std::ranges::binary_search(nodes, lister->node.id());
    const auto goes = [&](const Listed& it) { return leaves_too || std::ranges::binary_search(nodes, it.instance_id); };
    Listing ended;
    Listing kept;
    std::ranges::partition_copy(lister->listing, std::back_inserter(ended), std::back_inserter(kept), goes);
    if (kind_of(object) == Kind::area) {
        std::ranges::for_each(ended, [&](const Listed& pair) { tell_area(space, object, pair, false); });
    } else if (const std::uint64_t id = lister->node.id(); !ended.empty() && lister->node.is("RigidBody2D"_text)) {
        drop_contacts(space, object, *lister, kept);
        signal_exits(leaves_too ? 0 : id, ended);
    }
}

}  // namespace graze::gd

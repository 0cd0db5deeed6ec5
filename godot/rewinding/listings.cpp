#include "rewinding/listings.hpp"

#include "rewinding/nodes.hpp"
#include "server/delivery.hpp"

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

}  // namespace graze::gd

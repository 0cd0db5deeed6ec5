/// Noting what changes, and going back in those notes. space_history_return.cpp brings the space in line with them.

#include "rewinding/space_history.hpp"

#include "generated/rewinding/engine.hpp"
#include "rewinding/joint_nodes.hpp"
#include "rewinding/listings.hpp"
#include "rewinding/nodes.hpp"
#include "server/delivery.hpp"
#include "server/lifetime.hpp"

namespace graze::gd {
namespace {

/// A Joint2D tells the server nothing of itself, but it listens to its bodies.
std::uint64_t find_joint_node(Rid joint, const JointRecord& record) {
    if (record.node != 0) {
        return record.node;
    }
    const ObjectRecord* const body = store->objects.find(record.body_a);
    const Object node = body != nullptr ? collision_node_of(*body) : Object();
    for (const Object hearer : node ? hearers_of_exit(node) : std::vector<Object>()) {
        if (joint_of(hearer) == joint) {
            return hearer.id();
        }
    }
    return 0;
}

/// A World does not list its overlaps, but one that reads it has each as an event.
void learn_listings(const Space& space, Journal& journal) {
    World copy({.threads = 1});
    copy.from_bytes(space.world.to_bytes());
    for (const AreaEvent& event : copy.area_events()) {
        const Rid visitor{event.visitor.user_data};
        Crossing crossing{{{event.area.user_data}, visitor, event.area.shape, event.visitor.shape},
                          true,
                          store->instance_id(space, visitor)};
        journal.admit(crossing);
    }
}

}  // namespace

ObjectRecord* SpaceHistory::resident(std::uint64_t key) const {
    ObjectRecord* const object = store->objects.find({key});
    return object != nullptr && object->home == &space_ ? object : nullptr;
}

void SpaceHistory::attach() {
    {
        const Call call(Intent::write);
        space_.journal = &journal_;
        if (space_.samples > 0) {
            learn_listings(space_, journal_);
        }
    }
    touch_all();
    // The nodes have them in some other order.
    const auto listings = journal_.listings;
    empty_listings();
    for (const auto& [lister, listing] : listings) {
        set_listing(space_, {lister}, listing);
    }
}

void SpaceHistory::touch_all() {
    const Call call(Intent::write);
    for (const ObjectRecord& object : store->objects.slots()) {
        if (object.home == &space_) {
            store->note_change(object, Change::edited);
        }
    }
    for (const JointRecord& joint : store->joints.slots()) {
        if (joint.home == &space_) {
            store->note_change(joint);
        }
    }
}

void SpaceHistory::detach() {
    const Call call(Intent::write);
    space_.journal = space_.journal == &journal_ ? nullptr : space_.journal;
}

/// An object whose node has left the tree gives up its slot now, so that it does not matter when the node is freed.
void SpaceHistory::evict_absent(const Call& call) {
    absent_.clear();
    for (const Journal::Entry& entry : journal_.objects) {
        ObjectRecord* const object = resident(entry.object.id);
        if (object != nullptr && !object->in_space && collision_node_of(*object) &&
            !node_in_tree(object->instance_id)) {
            absent_.push_back(object);
        }
    }
    std::ranges::sort(absent_, {}, &ObjectRecord::id);
    for (ObjectRecord* const object : absent_) {
        move_home(call, *object, store->limbo);
    }
    std::ranges::sort(space_.guests, {}, [](const Space::Visit& it) { return it.guest->swarm(); });
    for (std::size_t place = space_.guests.size(); place-- > 0;) {
        if (!node_in_tree(space_.guests[place].node)) {
            space_.guests[place].guest->depart();
        }
    }
}

void SpaceHistory::note_object(Tick tick, const Journal::Entry& entry) {
    const std::uint64_t key = entry.object.id;
    const ObjectRecord* const object = resident(key);
    if (object == nullptr) {
        objects_.remove(tick, key);
        listings_.remove(tick, key);
        journal_.listings.erase(key);
        return;
    }
    const ObjectState* const last = objects_.find(key);
    const BodyExtras* const extras = store->details(*object).extras.get();
    spare_.id = object->id;
    spare_.in_space = object->in_space;
    spare_.turn = store->join_order[index_of(entry.object)];
    spare_.shapes_stamp = entry.change == Change::reshaped ? ++last_stamp_ : last != nullptr ? last->shapes_stamp : 0;
    spare_.conveyor = extras != nullptr ? extras->conveyor : Velocity{};
    spare_.exceptions.clear();
    if (extras != nullptr) {
        spare_.exceptions = extras->exceptions;
    }
    objects_.record(tick, key, spare_);
    if (const Listing& listing = journal_.listing_of(entry.object);
        !listing.empty() || listings_.find(key) != nullptr) {
        listings_.record(tick, key, listing);
    }
    nodes_.note_object(*object, entry.change);
}

void SpaceHistory::note_joint(Tick tick, Rid joint) {
    const JointRecord* const record = store->joints.find(joint);
    const JointState* const last = joints_.find(joint.id);
    std::uint64_t node = last != nullptr ? last->node : 0;
    if (record != nullptr && record->home == &space_) {
        node = last != nullptr ? node : find_joint_node(joint, *record);
        joints_.record(tick, joint.id, {*record, node});
    } else {
        joints_.remove(tick, joint.id);
    }
    nodes_.note_node(node_in_tree(node), true);
}

void SpaceHistory::note(const Call& call, Tick tick) {
    evict_absent(call);
    for (std::size_t place = 0; place < journal_.objects.size(); ++place) {  // NOLINT(modernize-loop-convert)
        note_object(tick, Journal::Entry(journal_.objects[place]));
    }
    for (const Journal::ShapeEntry& entry : journal_.shapes) {
        if (const ObjectRecord* const object = resident(entry.object.id)) {
            nodes_.note_shape(*object, entry.index);
        }
    }
    for (const Rid joint : journal_.joints) {
        note_joint(tick, joint);
    }
    journal_.clear();
}

bool SpaceHistory::has_new_tile_bodies() const {
    const Call call(Intent::read);
    return std::ranges::any_of(journal_.objects, [&](const Journal::Entry& entry) {
        const ObjectRecord* const object = resident(entry.object.id);
        return object != nullptr && objects_.find(entry.object.id) == nullptr &&
               Object::from_id(object->instance_id).is("TileMapLayer"_text);
    });
}

void SpaceHistory::save(Loose& loose) const {
    loose.pending = space_.pending;
    loose.swarms.clear();
    for (const Space::Visit& visit : space_.guests) {
        loose.swarms.push_back({visit.node, visit.guest->swarm()});
    }
}

void SpaceHistory::forget_before(Tick tick) {
    objects_.forget_before(tick);
    listings_.forget_before(tick);
    joints_.forget_before(tick);
}

void SpaceHistory::undo(Tick tick) {
    reshaped_.clear();
    objects_.undo(tick, due_objects_, [&](std::uint64_t key, const ObjectState& before, const ObjectState& after) {
        if (before.shapes_stamp != after.shapes_stamp) {
            reshaped_.push_back(key);
        }
    });
    listings_.undo(tick, due_listings_);
    joints_.undo(tick, due_joints_);
}

const Listing& SpaceHistory::saved_listing(std::uint64_t key) const {
    static const Listing none;
    const Listing* const saved = listings_.find(key);
    return saved != nullptr ? *saved : none;
}

void SpaceHistory::trim_listings() {
    sort_and_merge(due_listings_);
    for (const std::uint64_t key : due_listings_) {
        trim_listing(space_, {key}, saved_listing(key));
        if (const Call call(Intent::read); kind_of({key}) == Kind::body && resident(key) != nullptr) {
            nodes_.make_pose_due(resident(key)->instance_id);
        }
    }
}

void SpaceHistory::set_listings() {
    for (const std::uint64_t key : due_listings_) {
        set_listing(space_, {key}, saved_listing(key));
    }
}

void SpaceHistory::empty_listings() {
    Keys listers;
    for (const auto& [lister, listing] : journal_.listings) {
        listers.push_back(lister);
    }
    for (const std::uint64_t lister : listers) {
        trim_listing(space_, {lister}, {});
    }
}

void SpaceHistory::rejoin_joint_nodes() {
    sort_and_merge(due_joints_);
    for (const std::uint64_t key : due_joints_) {
        const JointState* const saved = joints_.find(key);
        const Object node = saved != nullptr ? node_in_tree(saved->node) : Object();
        if (const Call call(Intent::read); !node || store->joints.find({key})->has_bodies()) {
            continue;
        }
        rejoin(node);
    }
}

void SpaceHistory::seed(Rid object, const ObjectState& state, const Listing& listing) {
    objects_.seed(object.id, state);
    due_objects_.push_back(object.id);
    if (!listing.empty() || listings_.find(object.id) != nullptr) {
        listings_.seed(object.id, listing);
        due_listings_.push_back(object.id);
    }
}

void SpaceHistory::seed(Rid joint, const JointState& state) {
    joints_.seed(joint.id, state);
    due_joints_.push_back(joint.id);
}

}  // namespace graze::gd

#include "rewinding/departure.hpp"

#include <map>

#include "generated/rewinding/engine.hpp"
#include "rewinding/listings.hpp"
#include "rewinding/nodes.hpp"
#include "server/frame.hpp"
#include "server/joint_links.hpp"
#include "server/lifetime.hpp"

namespace graze::gd {
namespace {

/// What a subtree holds, and what holds on to it.
struct Ties {
    std::map<ObjectId, Rid> objects;
    std::map<ObjectId, Rid> listers;  ///< Its own objects too.
    std::map<JointId, Rid> joints;

    Ties(const Space& space, const Keys& nodes) {
        const BiasedLock::Guard guard(store->lock, Intent::read);
        for (const std::uint64_t id : nodes) {
            const Object node = Object::from_id(id);
            add(space, node, objects);
            add(space, node, listers);
            for (const Object hearer :
                 record_of(space, node) != nullptr ? hearers_of_exit(node) : std::vector<Object>()) {
                add(space, hearer, listers);
            }
        }
    }

    void add(const Space& space, Object node, std::map<ObjectId, Rid>& list) {
        if (const ObjectRecord* const object = record_of(space, node)) {
            list[object->id] = store->objects.rid_of(*object);
        } else if (const Rid rid = joint_of(node)) {
            if (const JointRecord* const joint = store->joints.find(rid); joint != nullptr && joint->home == &space) {
                joints[joint->id] = rid;
            }
        }
    }
};

void leave_world(const Ties& ties) {
    const Call call(Intent::write, "GrazeRollback.despawn");
    for (const auto& [id, rid] : ties.joints) {
        release_joint(*store->joints.find(rid));
    }
    for (const auto& [id, rid] : ties.objects) {
        leave_space(call, *store->objects.find(rid));
    }
}

}  // namespace

void take_out_of_tree(Space& space, Object node) {
    const std::uint64_t id = node.id();
    Keys nodes = subtree_of(node);
    sort_and_merge(nodes);
    {
        const Flush flush;
        for (const auto& [turn, lister] : Ties(space, nodes).listers) {
            unlist(space, lister, nodes);
        }
    }
    if (engine::Node::get_parent(Object::from_id(id))) {
        leave_world(Ties(space, subtree_of(node)));
        engine::Node::remove_child(engine::Node::get_parent(node), node);
    }
}

}  // namespace graze::gd

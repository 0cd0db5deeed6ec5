#include "server/moved_nodes.hpp"

#include <algorithm>

#include "generated/server/engine.hpp"
#include "server/transform_queue.hpp"

namespace graze::gd {
namespace {

struct Sender {
    ObjectId turn;  ///< None for a node that passes its move on to others, which comes first.
    std::uint64_t node = 0;

    friend auto operator<=>(const Sender&, const Sender&) = default;  // NOLINT(modernize-use-nullptr)
};

/// Kept between calls, which take them while they run.
std::vector<Sender> spare_senders;
std::vector<Object> queued;

/// For when Godot's list is not known.
void list_all_nodes(const Space& space, std::vector<Sender>& senders) {
    for (const ObjectRecord& object : store->objects.slots()) {
        if (object.home == &space && Object::from_id(object.instance_id).is("Node2D"_text)) {
            senders.push_back({object.id, object.instance_id});
        }
    }
}

void list_senders(const Space& space, std::vector<Sender>& senders) {
    const BiasedLock::Guard guard(store->lock, Intent::read);
    senders.clear();
    if (!list_queued_nodes(queued)) {
        list_all_nodes(space, senders);
    }
    for (const Object node : queued) {
        if (node.is("CollisionObject2D"_text)) {
            const ObjectRecord* const object = store->objects.find(engine::CollisionObject2D::get_rid(node));
            if (object != nullptr && object->home == &space) {
                senders.push_back({object->id, node.id()});
            }
        } else if (node.is("TileMapLayer"_text) || node.is("RemoteTransform2D"_text)) {
            senders.push_back({{}, node.id()});
        }
    }
    std::ranges::sort(senders);
}

}  // namespace

void send_pending_transforms(const Space& space) {
    // A node that hears of its move may move others, and two may move each other for ever.
    constexpr int most_rounds = 3;
    std::vector<Sender> senders = std::move(spare_senders);
    for (int round = 0; round < most_rounds && (round == 0 || !senders.empty()); ++round) {
        list_senders(space, senders);
        for (const Sender& sender : senders) {
            if (const Object node = Object::from_id(sender.node); engine::Node::is_inside_tree(node)) {
                engine::CanvasItem::force_update_transform(node);
                if (engine::Node::is_node_ready(Object::from_id(sender.node))) {
                    find_transform_queue(node);
                }
            }
        }
    }
    spare_senders = std::move(senders);
}

Muting::Muting(const Space& space) : before_(store->restoring) {
    const BiasedLock::Guard guard(store->lock, Intent::write);
    store->restoring = &space;
}

Muting::~Muting() {
    const BiasedLock::Guard guard(store->lock, Intent::write);
    store->restoring = before_;
}

}  // namespace graze::gd

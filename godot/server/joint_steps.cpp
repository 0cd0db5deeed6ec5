#include "server/joint_steps.hpp"

#include <map>

#include "generated/server/engine.hpp"
#include "server/joint_links.hpp"

namespace graze::gd {
namespace {

/// A node that rides on body A trembles by a rounding error, which must not keep the bodies awake.
constexpr float least_drag_move = 0.01F;

}  // namespace

Transform frame_of(Rid body) {
    const ObjectRecord* const record = store->objects.find(body);
    if (record == nullptr) {
        return {};
    }
    const Object node = record->is_rigid() ? Object() : Object::from_id(record->instance_id);
    return node.is("Node2D"_text) && engine::Node::is_inside_tree(node) ? engine::CanvasItem::get_global_transform(node)
                                                                        : *record->home->world.transform(record->id);
}

void follow_drag_nodes(const Call& call, const Space& space) {
    // By id, as the order of waking must be the same for every peer.
    std::map<JointId, std::pair<JointRecord*, Vec2>> moved;
    for (const Rid rid : store->drags) {
        JointRecord* const joint = store->joints.find(rid);
        if (joint == nullptr || joint->home != &space || !engine::Node::is_inside_tree(Object::from_id(joint->node))) {
            continue;
        }
        const Vec2 place = engine::CanvasItem::get_global_transform(Object::from_id(joint->node)).origin;
        const Vec2 target = to_local(frame_of(joint->body_a), place);
        if (is_finite(place) && extent_of(target - joint->def.anchor_a) > least_drag_move) {
            moved[joint->id] = {joint, target};
        }
    }
    for (const auto& [id, move] : moved) {
        JointDef def = move.first->def;
        def.anchor_a = move.second;
        set_joint(call, *move.first, def);
    }
}

void collect_broken_joints(Space& space) {
    const std::span<const JointId> broken = space.world.broken_joints();
    if (broken.empty()) {
        return;
    }
    std::map<JointId, Rid> found;
    for (const JointRecord& joint : store->joints.slots()) {
        if (joint.home == &space && std::ranges::binary_search(broken, joint.id)) {
            found[joint.id] = store->joints.rid_of(joint);
        }
    }
    for (const auto& [id, rid] : found) {
        set_enabled(*store->joints.find(rid), false);
        space.outbox.broken_joints.push_back(rid);
    }
}

void announce_broken_joints(Space& space) {
    for (const Rid rid : std::exchange(space.outbox.broken_joints, {})) {
        std::uint64_t node = 0;
        {
            const BiasedLock::Guard guard(store->lock, Intent::read);
            const JointRecord* const joint = store->joints.find(rid);
            if (joint == nullptr) {
                continue;
            }
            node = joint->node;
        }
        emit_signal(Object::singleton("Graze"_name), "joint_broke"_name, rid);
        if (const Object sender = Object::from_id(node)) {
            emit_signal(sender, "broke"_name);
        }
    }
}

}  // namespace graze::gd

#include "rewinding/spawns.hpp"

#include "generated/rewinding/engine.hpp"
#include "rewinding/departure.hpp"

namespace graze::gd {
namespace {

void free_if_loose(std::uint64_t id) {
    if (const Object node = Object::from_id(id); node && !engine::Node::get_parent(node)) {
        engine::Node::queue_free(node);
    }
}

}  // namespace

Object Spawns::spawn(Tick tick, const Ref& scene, Object parent) {
    const Object node = engine::PackedScene::instantiate(scene);
    if (!node) {
        return {};
    }
    const std::uint64_t id = node.id();
    const std::string stem = Variant(engine::Node::get_name(node)).text() + "_";
    while (engine::Node::has_node(parent, Variant(stem + std::to_string(++counter)).as<NodePath>())) {
    }
    engine::Node::set_name(node, StringName(stem + std::to_string(counter)));
    spawned[id] = {scene, counter};
    events_.push_back({tick, id});
    const std::uint64_t outer = std::exchange(being_spawned, id);
    engine::Node::add_child(parent, node);
    being_spawned = outer;
    free_if_loose(id);
    return node_in_tree(id);
}

void Spawns::despawn(Tick tick, Object node, Object root) {
    Event event{tick, node.id(), engine::Node::get_parent(node).id(), engine::Node::get_index(node)};
    for (const std::uint64_t id : subtree_of(node)) {
        event.owners.emplace_back(id, engine::Node::get_owner(Object::from_id(id)).id());
        const BiasedLock::Guard guard(store->lock, Intent::write);
        for (const Space::Visit& visit : space_.guests) {
            visit.guest->forget_node(Object::from_id(id));
        }
    }
    if (!spawned.contains(event.node)) {
        Object ancestor = node;
        while (ancestor && !spawned.contains(ancestor.id())) {
            ancestor = engine::Node::get_parent(ancestor);
        }
        gone[event.node] = {path_from(root, node), ancestor.id()};
    }
    events_.push_back(event);
    take_out_of_tree(space_, node);
}

void Spawns::revive(const Event& event, Keys& revived) {
    const Object parent = Object::from_id(event.parent);
    const Object node = Object::from_id(event.node);
    gone.erase(event.node);
    if (!parent || !node || engine::Node::get_parent(node) || engine::Object::is_queued_for_deletion(node)) {
        free_if_loose(event.node);
        return;
    }
    const Keys nodes = subtree_of(node);
    revived.insert(revived.end(), nodes.begin(), nodes.end());
    engine::Node::add_child(parent, node);
    if (node_in_tree(event.node)) {
        engine::Node::move_child(parent, node, std::min(event.place, engine::Node::get_child_count(parent) - 1));
    }
    for (const auto& [owned, owner] : event.owners) {
        if (node_in_tree(owned) && node_in_tree(owner) && !engine::Node::get_owner(Object::from_id(owned))) {
            engine::Node::set_owner(Object::from_id(owned), Object::from_id(owner));
        }
    }
}

void Spawns::undo(Tick tick, Keys& revived) {
    while (!events_.empty() && events_.back().tick > tick) {
        const Event event = std::move(events_.back());
        events_.pop_back();
        if (event.parent != 0) {
            revive(event, revived);
            continue;
        }
        spawned.erase(event.node);
        if (const Object node = Object::from_id(event.node); engine::Node::get_parent(node)) {
            take_out_of_tree(space_, node);
        }
        free_if_loose(event.node);
    }
}

void Spawns::forget_before(Tick tick) {
    const std::size_t count = events_.size();
    for (; !events_.empty() && events_.front().tick <= tick; events_.pop_front()) {
        free_if_loose(events_.front().parent != 0 ? events_.front().node : 0);
    }
    if (events_.size() < count) {
        std::erase_if(spawned, [](const auto& entry) { return !Object::from_id(entry.first); });
        std::erase_if(gone, [](const auto& entry) {
            return entry.second.spawned_ancestor != 0 && !Object::from_id(entry.second.spawned_ancestor);
        });
    }
}

}  // namespace graze::gd

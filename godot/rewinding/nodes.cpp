#include "rewinding/nodes.hpp"

#include "generated/rewinding/engine.hpp"

namespace graze::gd {

Object node_in_tree(std::uint64_t id) {
    const Object node = Object::from_id(id);
    return node.is("Node"_text) && engine::Node::is_inside_tree(node) ? node : Object();
}

ObjectRecord* record_of(const Space& space, Object node) {
    ObjectRecord* const object =
        node.is("CollisionObject2D"_text) ? store->objects.find(engine::CollisionObject2D::get_rid(node)) : nullptr;
    return object != nullptr && object->home == &space ? object : nullptr;
}

Object collision_node_of(const ObjectRecord& object) {
    const Object node = Object::from_id(object.instance_id);
    return record_of(*object.home, node) == &object ? node : Object();
}

Keys subtree_of(Object node) {
    Keys nodes{node.id()};
    for (std::size_t next = 0; next < nodes.size(); ++next) {
        const Object parent = Object::from_id(nodes[next]);
        for (std::int32_t child = 0; child < engine::Node::get_child_count(parent, true); ++child) {
            nodes.push_back(engine::Node::get_child(parent, child, true).id());
        }
    }
    return nodes;
}

std::string path_from(Object root, Object node) {
    return Variant(engine::Node::get_path_to(root, node)).text();
}

std::vector<Object> hearers_of_exit(Object node) {
    std::vector<Object> hearers;
    const Array connections = engine::Object::get_signal_connection_list(node, "tree_exiting"_name);
    for (const Variant& connection : connections.items()) {
        hearers.push_back(connection.as<Dictionary>().get("callable").call("get_object"_name).as<Object>());
    }
    return hearers;
}

Silence::Silence(Object object) : object_(object.id()), was_silent_(engine::Object::is_blocking_signals(object)) {
    engine::Object::set_block_signals(object, true);
}

Silence::~Silence() {
    engine::Object::set_block_signals(Object::from_id(object_), was_silent_);
}

StandingIn::StandingIn(StandIn& stand_in) {
    const BiasedLock::Guard guard(store->lock, Intent::write);
    store->stand_in = &stand_in;
}

StandingIn::~StandingIn() {
    const BiasedLock::Guard guard(store->lock, Intent::write);
    store->stand_in = nullptr;
}

Rid joint_of(Object node) {
    return node.is("Joint2D"_text) || node.is("GrazeJoint2D"_text) ? Variant(node).call("get_rid"_name).as<Rid>()
                                                                   : Rid{};
}

}  // namespace graze::gd

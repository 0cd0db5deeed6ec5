#include "rewinding/joint_nodes.hpp"

#include "generated/rewinding/engine.hpp"
#include "rewinding/nodes.hpp"

namespace graze::gd {

Rid joint_of(Object node) {
    return node.is("Joint2D"_text) || node.is("GrazeJoint2D"_text) ? Variant(node).call("get_rid"_name).as<Rid>()
                                                                   : Rid{};
}

void rejoin(Object node) {
    const Variant path = engine::Object::get(node, "node_b"_name);
    // A PinJoint2D may have its one body at either end.
    const StringName end = path.as<NodePath>().empty() ? "node_a"_name : "node_b"_name;
    const Variant given = engine::Object::get(node, end);
    engine::Object::set(node, end, NodePath());
    engine::Object::set(node, end, given);
}

void JointNodes::find_from(Object top) {
    for (const std::uint64_t id : subtree_of(top)) {
        const Object node = Object::from_id(id);
        if (const Rid joint = joint_of(node);
            joint && engine::Node::get_viewport(node) == engine::Node::get_viewport(top)) {
            known[id] = joint;
        }
    }
}

void JointNodes::note(NodeHistory& nodes) {
    for (auto entry = known.begin(); entry != known.end();) {
        const JointRecord* const joint = store->joints.find(entry->second);
        if (joint != nullptr && (joint->home == nullptr || joint->def.kind == JointKind::drag)) {
            nodes.note_node(node_in_tree(entry->first), true);
        }
        entry = joint != nullptr ? std::next(entry) : known.erase(entry);
    }
}

}  // namespace graze::gd

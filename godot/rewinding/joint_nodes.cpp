#include "rewinding/joint_nodes.hpp"

#include "generated/rewinding/engine.hpp"
#include "rewinding/nodes.hpp"

namespace graze::gd {

void rejoin(Object node) {
    const Variant path = engine::Object::get(node, "node_b"_name);
    engine::Object::set(node, "node_b"_name, NodePath());
    engine::Object::set(node, "node_b"_name, path);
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

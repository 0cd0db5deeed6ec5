#include "rewinding/roster.hpp"

#include "generated/rewinding/engine.hpp"
#include "rewinding/nodes.hpp"

namespace graze::gd {
namespace {

class Lister {
public:
    Lister(const Session& session, Roster& roster) : session_(session), roster_(roster), root_(session.root()) {}

    void run() {
        for (const Tracking::Subject& subject : session_.tracking.subjects()) {
            add_numbered(roster_.tracked, {path_of(subject.node), subject.node == subject.object ? 0 : 1}, subject);
        }
        const Call call(Intent::read);
        for (const ObjectRecord* const object : sorted_objects()) {
            add_numbered(roster_.objects, {path_of(object->instance_id)}, store->objects.rid_of(*object));
            add_node(object->instance_id);
        }
        add_joints();
        for (const auto& [id, joint] : session_.joint_nodes.known) {
            add_node(id);
        }
        for (const Space::Visit& visit : session_.space.guests) {
            roster_.swarms[{path_of(visit.node)}] = visit;
        }
        for (const auto& [id, spawned] : session_.spawns.spawned) {
            add_node(id);
        }
    }

private:
    /// Gives it the number after the last that its path has.
    template <class Item>
    static void add_numbered(std::map<Key, Item>& items, Key key, const Item& item) {
        const auto after = items.upper_bound({key.path, INT32_MAX});
        if (after != items.begin() && std::prev(after)->first.path == key.path && items.contains(key)) {
            key.number = std::prev(after)->first.number + 1;
        }
        items.emplace(std::move(key), item);
    }

    [[nodiscard]] std::string path_of(std::uint64_t id) const {
        const Object node = node_in_tree(id);
        return node ? path_from(root_, node) : "";
    }

    [[nodiscard]] std::vector<const ObjectRecord*> sorted_objects() const {
        std::map<std::tuple<float, float, std::uint64_t, ObjectId>, const ObjectRecord*> sorted;
        for (const ObjectRecord& object : store->objects.slots()) {
            if (object.home == &session_.space) {
                const Object owner = Object::from_id(object.instance_id);
                const bool is_tile = owner.is("TileMapLayer"_text) || owner.is("TileMap"_text);
                const Vec2 place = is_tile ? object.home->world.transform(object.id)->origin : Vec2{};
                sorted[{place.x, place.y, store->join_order[store->objects.index(object)], object.id}] = &object;
            }
        }
        std::vector<const ObjectRecord*> objects;
        objects.reserve(sorted.size());
        for (const auto& [rank, object] : sorted) {
            objects.push_back(object);
        }
        return objects;
    }

    /// With what it hangs from. What the root itself hangs from is each process's own affair.
    void add_node(std::uint64_t id) {
        for (Object node = node_in_tree(id); node && !engine::Node::is_ancestor_of(node, root_);
             node = role_of(node) != Role::other ? engine::Node::get_parent(node) : Object()) {
            const std::string path = path_from(root_, node);
            if (!session_.nodes.state_of(node.id()) || !roster_.nodes.emplace(Key{path}, node.id()).second) {
                return;
            }
            const Keys& shapes = session_.nodes.shape_nodes_of(node.id());
            for (std::size_t index = 0; index < shapes.size(); ++index) {
                if (node_in_tree(shapes[index]) && (index == 0 || shapes[index - 1] != shapes[index])) {
                    roster_.nodes[{path, static_cast<std::int32_t>(index + 1)}] = shapes[index];
                }
            }
        }
    }

    void add_joints() {
        std::map<JointId, const JointRecord*> sorted;
        for (const JointRecord& joint : store->joints.slots()) {
            if (joint.home == &session_.space) {
                sorted[joint.id] = &joint;
            }
        }
        const auto path_of_body = [&](Rid rid) {
            const ObjectRecord* const body = store->objects.find(rid);
            return path_of(body != nullptr ? body->instance_id : 0);
        };
        for (const auto& [id, joint] : sorted) {
            const Rid rid = store->joints.rid_of(*joint);
            const std::uint64_t node = session_.records.joint_state(rid).node;
            add_numbered(
                roster_.joints,
                {node != 0 ? path_of(node) : path_of_body(joint->body_a) + " to " + path_of_body(joint->body_b)}, rid);
            add_node(node);
        }
    }

    const Session& session_;
    Roster& roster_;
    Object root_;
};

}  // namespace

Roster::Roster(const Session& session) {
    Lister(session, *this).run();
}

std::string title_of(const Key& key) {
    const std::string number = key.number > 0 ? " (number " + std::to_string(key.number) + ")" : "";
    return (key.path.empty() ? "something with no node" : in_quotes(key.path)) + number;
}

}  // namespace graze::gd

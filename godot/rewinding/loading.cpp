#include "rewinding/loading.hpp"

#include <set>

#include "generated/rewinding/engine.hpp"
#include "rewinding/nodes.hpp"
#include "server/joint_links.hpp"

namespace graze::gd {
namespace {

std::string path_of(const SavedGame::Spawn& spawn) {
    return spawn.parent == "." ? spawn.name : spawn.parent + "/" + spawn.name;
}

bool is_within(const std::set<std::string>& tops, const std::string& path) {
    for (std::size_t end = path.size(); end != std::string::npos && end > 0; end = path.rfind('/', end - 1)) {
        if (tops.contains(path.substr(0, end))) {
            return true;
        }
    }
    return false;
}

class Loader {
public:
    Loader(Session& session, std::span<const Ref> spawnable, const SavedGame& game)
        : session_(session), spawnable_(spawnable), game_(game) {}

    Fault run() {
        if (const Status status = world_.from_bytes(game_.world.items()); !status) {
            return status.error().cause;
        }
        session_.note_all();
        Fault fault = check_itself(game_, world_);
        fault = fault ? fault : check_scenes();
        fault = fault ? fault : check_level();
        if (!fault) {
            session_.try_to_load(
                game_.tick, loose_, [&] { return !(fault = prepare()); }, [&](World& world) { load_world(world); });
        }
        return fault;
    }

private:
    /// Null unless it is in the same world. The path is a stranger's.
    [[nodiscard]] Object find_node(const std::string& path) const {
        const Object root = session_.root();
        const Object node = engine::Node::get_node_or_null(root, Variant(path).as<NodePath>());
        return node && engine::Node::get_viewport(node) == engine::Node::get_viewport(root) ? node : Object();
    }

    [[nodiscard]] Ref scene_of(const SavedGame::Spawn& spawn) const {
        for (std::size_t place = 0; place < spawnable_.size(); ++place) {
            if (engine::Resource::get_path(spawnable_[place]).utf8() == spawn.scene &&
                (!spawn.scene.empty() || std::cmp_equal(place, spawn.scene_place))) {
                return spawnable_[place];
            }
        }
        return {};
    }

    [[nodiscard]] Fault check_scenes() const {
        for (const SavedGame::Spawn& spawn : game_.spawns) {
            if (!scene_of(spawn)) {
                return in_quotes(path_of(spawn)) + " was spawned from a scene that is not in spawnable: " + spawn.scene;
            }
        }
        return std::nullopt;
    }

    /// What can be told before any node comes or goes.
    [[nodiscard]] Fault check_level() const {
        std::set<std::string> changing(game_.gone.begin(), game_.gone.end());
        std::ranges::transform(game_.spawns, std::inserter(changing, changing.end()), path_of);
        for (const auto& [id, spawned] : session_.spawns.spawned) {
            if (const Object node = node_in_tree(id)) {
                changing.insert(path_from(session_.root(), node));
            }
        }
        // Joints come and go with their bodies, and the nodes above a body count only while it is there.
        Roster roster(session_);
        roster.joints.clear();
        roster.nodes.clear();
        const SavedGame level{.objects = game_.objects, .swarms = game_.swarms, .tracked = game_.tracked};
        return check_keys(level, roster, [&](const std::string& path) { return !is_within(changing, path); });
    }

    /// A scene that spawns in its `_ready` makes the later ones itself, under the same names.
    Fault spawn_all() {
        std::map<std::pair<std::uint64_t, std::int32_t>, std::uint64_t> by_place;
        Keys wanted;
        for (const SavedGame::Spawn& spawn : game_.spawns) {
            Object node = find_node(path_of(spawn));
            if (const Object parent = find_node(spawn.parent); parent && !node) {
                session_.spawns.counter = spawn.serial - 1;
                node = session_.spawn(scene_of(spawn), parent);
                engine::Node::set_name(node, StringName(spawn.name));
            }
            if (!session_.spawns.spawned.contains(node.id())) {
                return in_quotes(path_of(spawn)) + " cannot be spawned: its parent is missing, or its name is taken";
            }
            wanted.push_back(node.id());
            by_place[{engine::Node::get_parent(node).id(), spawn.place}] = node.id();
        }
        sort_and_merge(wanted);
        despawn_all_but(wanted);
        places_.assign(by_place.begin(), by_place.end());
        return std::nullopt;
    }

    void despawn_all_but(const Keys& kept) {
        for (const auto& [id, spawned] : std::map(session_.spawns.spawned)) {
            if (const Object node = node_in_tree(id); node && !std::ranges::binary_search(kept, id)) {
                session_.despawn(node);
            }
        }
    }

    Fault despawn_gone() {
        for (const std::string& path : game_.gone) {
            const Object node = find_node(path);
            if (node && !session_.may_despawn(node)) {
                return "the bytes would despawn " + in_quotes(path) + ", which is not below the GrazeRollback's parent";
            }
            if (node) {
                session_.despawn(node);
            }
        }
        return std::nullopt;
    }

    void order_children() const {
        for (const auto& [where, id] : places_) {
            if (const Object node = node_in_tree(id)) {
                const Object parent = engine::Node::get_parent(node);
                engine::Node::move_child(parent, node,
                                         std::clamp(where.second, 0, engine::Node::get_child_count(parent) - 1));
            }
        }
    }

    /// The game may have given a joint's node other bodies, or none.
    void join_as_saved() {
        session_.note_present();
        std::set<std::string> holding;
        for (const SavedGame::Joint& it : game_.joints) {
            holding.insert(it.key.path);
        }
        for (const SavedGame::Node& it : game_.nodes) {
            const Object node = it.key.number == 0 ? find_node(it.key.path) : Object();
            if (const Rid joint = joint_of(node); joint && session_.nodes.adopt_settings(node, it.state.settings)) {
                rejoin(node);
                if (const Call call(Intent::write);
                    !holding.contains(it.key.path) && store->joints.find(joint) != nullptr) {
                    release_joint(*store->joints.find(joint));
                }
            }
        }
    }

    Fault prepare() {
        despawn_all_but({});
        Fault fault = spawn_all();
        fault = fault ? fault : despawn_gone();
        if (fault) {
            return fault;
        }
        order_children();
        join_as_saved();
        session_.spawns.counter = game_.spawn_counter;
        session_.note_present();
        const Roster roster(session_);
        fault = check_keys(game_, roster, [](const std::string&) { return true; });
        fault = fault ? fault : check_kinds(game_, world_, roster, session_);
        fault = fault ? fault : find_puppets();
        if (!fault) {
            seed(roster);
        }
        return fault;
    }

    Fault find_puppets() {
        for (const std::string& path : game_.puppets) {
            const Object node = find_node(path);
            if (!node.is("Node2D"_text)) {
                return "the bytes have the crowd's member " + in_quotes(path) + ", which is missing here";
            }
            puppets_.push_back(node.id());
        }
        return std::nullopt;
    }

    /// Null for a place that is out of range.
    [[nodiscard]] Rid rid_at(Rid place) const { return place.id - 1 < rids_.size() ? rids_[place.id - 1] : Rid{}; }
    [[nodiscard]] static std::uint64_t instance_of(Rid object) {
        return object ? store->objects.find(object)->instance_id : 0;
    }

    void seed(const Roster& roster) {
        const Call call(Intent::write);
        for (const SavedGame::Body& it : game_.objects) {
            rids_.push_back(roster.objects.at(it.key));
        }
        for (const SavedGame::Body& it : game_.objects) {
            seed_object(roster.objects.at(it.key), it);
        }
        store->joins += game_.objects.size();
        for (const SavedGame::Node& it : game_.nodes) {
            seed_node(roster.nodes.at(it.key), it.state);
        }
        for (const SavedGame::Joint& it : game_.joints) {
            seed_joint(roster.joints.at(it.key), it);
        }
        for (const SavedGame::Swarm& it : game_.swarms) {
            loose_.swarms.push_back({roster.swarms.at(it.key).node, it.id});
        }
        for (const SavedGame::Tracked& it : game_.tracked) {
            seed_tracked(roster.tracked.at(it.key), it);
        }
    }

    void seed_object(Rid rid, const SavedGame::Body& saved) {
        ObjectState state = saved.state;
        state.turn += store->joins + 1;
        std::ranges::transform(state.exceptions, state.exceptions.begin(), [&](Rid other) { return rid_at(other); });
        std::erase_if(state.exceptions, [](Rid other) { return kind_of(other) != Kind::body; });
        Listing listing = saved.listing;
        for (Listed& pair : listing) {
            pair.other = rid_at(pair.other);
            pair.instance_id = instance_of(pair.other);
        }
        session_.records.seed(rid, state, listing);
        if (saved.held && kind_of(rid) == Kind::body) {
            loose_.pending.held[rid] = *saved.held;
        }
        if (saved.wakes) {
            loose_.pending.wakes.push_back(rid);
        }
    }

    void seed_node(std::uint64_t node, NodeState state) {
        Footing& footing = state.footing;
        footing.platform = rid_at(footing.platform);
        footing.platform_id = instance_of(footing.platform);
        for (SlideHit& hit : footing.hits) {
            hit.collider = rid_at(hit.collider);
            hit.instance_id = instance_of(hit.collider);
        }
        session_.nodes.seed(node, state);
    }

    void seed_joint(Rid rid, const SavedGame::Joint& saved) {
        JointState state = session_.records.joint_state(rid);
        state.record.id = saved.id;
        state.record.def = saved.def;
        state.record.exception_lifted = {saved.a_lifted, saved.b_lifted};
        state.record.first_length = saved.first_length;
        session_.records.seed(rid, state);
    }

    void seed_tracked(const Tracking::Subject& subject, const SavedGame::Tracked& saved) {
        Values values;
        for (const StringName& name : subject.names) {
            const auto place = std::ranges::find(saved.names, Variant(name).text()) - saved.names.begin();
            values.push_back(saved.values[static_cast<std::size_t>(place)]);
        }
        session_.tracking.seed(subject.object, values);
    }

    void load_world(World& world) const {
        world.from_bytes(game_.world.items(),
                         {[&](std::uint64_t place) { return rid_at({place}).id; },
                          [&](std::uint64_t place) { return place - 1 < puppets_.size() ? puppets_[place - 1] : 0; }});
    }

    Session& session_;
    std::span<const Ref> spawnable_;
    const SavedGame& game_;
    World world_{Hardware{.threads = 1}};
    std::vector<std::pair<std::pair<std::uint64_t, std::int32_t>, std::uint64_t>> places_;
    std::vector<Rid> rids_;
    Keys puppets_;
    Loose loose_;
};

}  // namespace

Fault load_game(Session& session, std::span<const Ref> spawnable, const SavedGame& game) {
    return Loader(session, spawnable, game).run();
}

}  // namespace graze::gd

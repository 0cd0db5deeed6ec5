#include "rewinding/saving.hpp"

#include "generated/rewinding/engine.hpp"
#include "rewinding/nodes.hpp"
#include "rewinding/roster.hpp"

namespace graze::gd {
namespace {

class Saver {
public:
    Saver(const Session& session, SavedGame& game) : session_(session), game_(game), roster_(session) {
        for (const auto& [key, rid] : roster_.objects) {
            places_.emplace(rid.id, places_.size() + 1);
        }
    }

    std::optional<std::string> run(std::span<const Ref> spawnable) {
        game_.tick = session_.tick();
        game_.spawn_counter = session_.spawns.counter;
        add_spawns(spawnable);
        add_nodes();
        add_tracked();
        const Call call(Intent::read);
        add_objects();
        add_world();
        return fault_;
    }

private:
    /// 0 for what is no longer in the space.
    [[nodiscard]] Rid place_of(Rid object) const {
        const auto found = places_.find(object.id);
        return {found != places_.end() ? found->second : 0};
    }

    const std::string& named(const std::string& path) {
        if (!fault_ && path.find('@') != std::string::npos) {
            fault_ = "Godot made up a name in " + in_quotes(path) +
                     ", which another process would not have. Give the node a name, or add it with spawn";
        }
        return path;
    }
    Key named(const Key& key) { return {named(key.path), key.number}; }

    void add_spawns(std::span<const Ref> spawnable) {
        for (const auto& [id, spawned] : session_.spawns.spawned) {
            const Object node = node_in_tree(id);
            if (!node) {
                continue;
            }
            const std::string scene = engine::Resource::get_path(spawned.scene).utf8();
            const auto listed = std::ranges::find(spawnable, spawned.scene);
            if (scene.empty() && listed == spawnable.end()) {
                fault_ = "the scene of " + in_quotes(path_from(session_.root(), node)) +
                         " has no path, and is not in spawnable";
            }
            game_.spawns.push_back({named(path_from(session_.root(), engine::Node::get_parent(node))),
                                    Variant(engine::Node::get_name(node)).text(), spawned.serial,
                                    engine::Node::get_index(node), scene,
                                    scene.empty() ? static_cast<std::int32_t>(listed - spawnable.begin()) : 0});
        }
        std::ranges::sort(game_.spawns, {}, &SavedGame::Spawn::serial);
        for (const auto& [id, gone] : session_.spawns.gone) {
            if (gone.spawned_ancestor == 0 || node_in_tree(gone.spawned_ancestor)) {
                game_.gone.push_back(named(gone.path));
            }
        }
        std::ranges::sort(game_.gone);
    }

    void add_nodes() {
        for (const auto& [key, id] : roster_.nodes) {
            NodeState state = session_.nodes.state_of(id).value_or(NodeState{});
            state.footing.platform = place_of(state.footing.platform);
            for (SlideHit& hit : state.footing.hits) {
                hit.collider = place_of(hit.collider);
            }
            game_.nodes.push_back({named(key), state});
        }
    }

    void add_tracked() {
        for (const auto& [key, subject] : roster_.tracked) {
            SavedGame::Tracked& tracked =
                game_.tracked.emplace_back(SavedGame::Tracked{named(key), {}, session_.tracking.values_of(subject)});
            for (const StringName& name : subject.names) {
                tracked.names.push_back(Variant(name).text());
            }
        }
    }

    void add_objects() {
        const Pending& pending = session_.space.pending;
        Keys turns;
        for (const auto& [key, rid] : roster_.objects) {
            turns.push_back(session_.records.state_of(rid).turn);
        }
        std::ranges::sort(turns);
        for (const auto& [key, rid] : roster_.objects) {
            SavedGame::Body it{named(key), session_.records.state_of(rid), session_.records.listing_of(rid)};
            it.state.turn = static_cast<std::uint64_t>(std::ranges::lower_bound(turns, it.state.turn) - turns.begin());
            std::ranges::transform(it.state.exceptions, it.state.exceptions.begin(),
                                   [&](Rid other) { return place_of(other); });
            for (Listed& pair : it.listing) {
                pair.other = place_of(pair.other);
            }
            if (const auto held = pending.held.find(rid); held != pending.held.end()) {
                it.held = held->second;
            }
            it.wakes = std::ranges::count(pending.wakes, rid) > 0;
            game_.objects.push_back(std::move(it));
        }
    }

    void add_world() {
        for (const auto& [key, rid] : roster_.joints) {
            const JointRecord& it = *store->joints.find(rid);
            game_.joints.push_back(
                {named(key), it.id, it.def, it.exception_lifted[0], it.exception_lifted[1], it.first_length});
        }
        for (const auto& [key, visit] : roster_.swarms) {
            game_.swarms.push_back({named(key), visit.guest->swarm()});
        }
        const auto place_of_puppet = [&](std::uint64_t id) -> std::uint64_t {
            const Object node = node_in_tree(id);
            if (node) {
                game_.puppets.push_back(named(path_from(session_.root(), node)));
            }
            return node ? game_.puppets.size() : 0;
        };
        game_.world = PackedByteArray(
            session_.space.world.to_bytes({[&](std::uint64_t rid) { return place_of({rid}).id; }, place_of_puppet}));
    }

    const Session& session_;
    SavedGame& game_;
    Roster roster_;
    std::unordered_map<std::uint64_t, std::uint64_t> places_;
    std::optional<std::string> fault_;
};

}  // namespace

std::optional<std::string> save_game(Session& session, std::span<const Ref> spawnable, SavedGame& game) {
    session.note_all();
    return Saver(session, game).run(spawnable);
}

}  // namespace graze::gd

#include "rewinding/matching.hpp"

#include <set>

namespace graze::gd {
namespace {

/// Godot's own limit. It keeps a body's contacts on the stack.
constexpr std::size_t most_contacts = 4096;
constexpr std::size_t most_hits = 64;

template <class Item, class Id, class IdOf>
bool names_each_once(const std::vector<Item>& items, const std::vector<Id>& ids, const IdOf& id_of) {
    std::vector<Id> named;
    std::ranges::transform(items, std::back_inserter(named), id_of);
    std::ranges::sort(named);
    return named == ids;
}

template <class Item, class Own>
Fault compare(const std::vector<Item>& saved, const std::map<Key, Own>& own,
              const std::function<bool(const std::string&)>& counts, const std::string& what) {
    std::set<Key> seen;
    for (const Item& item : saved) {
        if (!seen.insert(item.key).second) {
            return "the bytes name " + what + title_of(item.key) + " twice";
        }
        if (counts(item.key.path) && !own.contains(item.key)) {
            return "the bytes have " + what + title_of(item.key) + ", which is missing here";
        }
    }
    for (const auto& [key, thing] : own) {
        if (counts(key.path) && !seen.contains(key)) {
            return "the bytes lack " + what + title_of(key) + ", which is here";
        }
    }
    return std::nullopt;
}

bool fits(const NodeState& saved, const NodeState& own) {
    return saved.role == own.role && saved.settings.size() <= own.settings.size() &&
           saved.footing.hits.size() <= most_hits &&
           std::ranges::equal(saved.settings, std::span(own.settings).first(saved.settings.size()), {}, &Variant::type,
                              &Variant::type);
}

bool fits(const SavedGame::Body& saved, const World& world, Rid own) {
    const bool is_area = kind_of(own) == Kind::area;
    return *world.is_area(saved.state.id) == is_area &&
           *world.shape_count(saved.state.id) == store->object_details[index_of(own)].shapes.size() &&
           (is_area ? saved.state.exceptions.empty() : saved.listing.size() <= most_contacts);
}

bool fits(const SavedGame::Tracked& saved, const Tracking::Subject& own) {
    std::vector<std::string> names;
    std::ranges::transform(own.names, std::back_inserter(names),
                           [](const StringName& it) { return Variant(it).text(); });
    return saved.values.size() == names.size() && std::ranges::is_permutation(saved.names, names);
}

/// The first that does not fit.
template <class Item, class Fits>
Fault find_misfit(const std::vector<Item>& items, const Fits& fits, const char* cause) {
    const auto misfit = std::ranges::find_if_not(items, fits);
    return misfit != items.end() ? Fault(title_of(misfit->key) + cause) : std::nullopt;
}

Fault first_of(std::initializer_list<Fault> faults) {
    const auto* const found = std::ranges::find_if(faults, [](const Fault& it) { return it.has_value(); });
    return found != faults.end() ? *found : std::nullopt;
}

}  // namespace

Fault check_itself(const SavedGame& game, const World& world) {
    std::vector<ObjectId> objects;
    std::vector<JointId> joints;
    std::vector<SwarmId> swarms;
    world.list_objects(objects);
    world.list_joints(joints);
    world.list_swarms(swarms);
    std::uint64_t place = 0;
    const bool is_sound =
        names_each_once(game.objects, objects, [](const SavedGame::Body& it) { return it.state.id; }) &&
        names_each_once(game.joints, joints, &SavedGame::Joint::id) &&
        names_each_once(game.swarms, swarms, &SavedGame::Swarm::id) &&
        std::ranges::all_of(game.objects, [&](const SavedGame::Body& it) {
            return *world.user_data(it.state.id) == ++place && it.state.turn < objects.size();
        });
    return is_sound ? std::nullopt : Fault("the nodes in the bytes do not agree with the space in them");
}

Fault check_keys(const SavedGame& game, const Roster& roster, const std::function<bool(const std::string&)>& counts) {
    return first_of({compare(game.objects, roster.objects, counts, "the body or area "),
                     compare(game.joints, roster.joints, counts, "the joint "),
                     compare(game.swarms, roster.swarms, counts, "the crowd or bullets "),
                     compare(game.nodes, roster.nodes, counts, "the node or shape "),
                     compare(game.tracked, roster.tracked, counts, "the tracking of ")});
}

Fault check_kinds(const SavedGame& game, const World& world, const Roster& roster, const Session& session) {
    const Call call(Intent::read);
    const auto node_fits = [&](const SavedGame::Node& it) {
        return fits(it.state, session.nodes.state_of(roster.nodes.at(it.key)).value_or(NodeState{}));
    };
    const auto object_fits = [&](const SavedGame::Body& it) { return fits(it, world, roster.objects.at(it.key)); };
    const auto joint_fits = [&](const SavedGame::Joint& it) {
        const JointKind kind = store->joints.find(roster.joints.at(it.key))->def.kind;
        return world.joint(it.id)->kind == kind && it.def.kind == kind;
    };
    const auto swarm_fits = [&](const SavedGame::Swarm& it) {
        return world.crowd_settings(it.id).ok() ==
               session.space.world.crowd_settings(roster.swarms.at(it.key).guest->swarm()).ok();
    };
    const auto tracked_fits = [&](const SavedGame::Tracked& it) { return fits(it, roster.tracked.at(it.key)); };
    constexpr const char* other_class = " is of another class here than in the bytes";
    return first_of({find_misfit(game.nodes, node_fits, other_class),
                     find_misfit(game.objects, object_fits,
                                 " has another class or number of shapes here than in the bytes. Bytes hold no tiles "
                                 "or shape resources, so put those back first"),
                     find_misfit(game.joints, joint_fits, other_class),
                     find_misfit(game.swarms, swarm_fits, other_class),
                     find_misfit(game.tracked, tracked_fits, " has other tracked properties here than in the bytes")});
}

}  // namespace graze::gd

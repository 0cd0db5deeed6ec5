#pragma once

#include "rewinding/footing.hpp"
#include "rewinding/poses.hpp"
#include "rewinding/properties.hpp"
#include "rewinding/timeline.hpp"

namespace graze::gd {

/// All that is kept of one node.
struct NodeState {
    Role role = Role::other;
    NodePose pose;
    Values settings;
    Footing footing;
};

/// The past of the collision nodes, of the Node2Ds that they hang from, and of their shapes' and joints' nodes.
class NodeHistory {
public:
    explicit NodeHistory(Space& space) : space_(space) {}

    /// These note what leads to a tick, under the lock. `begin_noting` comes first.
    void begin_noting(Tick tick);
    void note_object(const ObjectRecord& object, Change change);
    void note_shape(const ObjectRecord& object, std::uint32_t index);
    void note_node(Object node, bool with_settings);
    /// Their velocity changes with no word to the server, so all are asked. Returns one that has moved, if any has.
    Object note_characters();

    /// Makes the nodes that have changed since `tick` due to be put back.
    void undo(Tick tick);
    /// Whatever is known of it.
    void make_due(std::uint64_t node);
    void make_pose_due(std::uint64_t node) { due_poses_.push_back(node); }
    /// These put back the nodes that are due, without the lock. `finish` comes last.
    void put_back_settings();
    void put_back_poses();
    void put_back_footings();
    void finish();

    void forget_before(Tick tick);

    /// For bytes. The first is empty for a node that is not known, and `seed` makes the node due.
    [[nodiscard]] std::optional<NodeState> state_of(std::uint64_t node) const;
    /// The nodes behind each of a collision node's shapes.
    [[nodiscard]] const Keys& shape_nodes_of(std::uint64_t node) const { return known_.at(node).shape_nodes; }
    /// Gives them to the node now. False if they are not of its class, or it has left the tree meanwhile.
    bool adopt_settings(Object node, const Values& settings);
    void seed(std::uint64_t node, const NodeState& state);

private:
    struct Known {
        Role role = Role::other;
        const Names* names = nullptr;
        Rid rid;  ///< A collision node's own.
        Keys shape_nodes;
        std::uint64_t pose_noted_in = 0;
        std::uint64_t settings_noted_in = 0;
    };

    Known& meet(Object node);
    /// False if it has been noted already.
    bool note_alone(Object node, bool with_settings);

    Space& space_;
    Properties properties_;
    std::unordered_map<std::uint64_t, Known> known_;
    std::size_t known_after_sweep_ = 0;
    Keys characters_;
    Timeline<NodePose> poses_;
    Timeline<Values> settings_;
    Timeline<Footing> footings_;

    Tick tick_ = 0;
    std::uint64_t round_ = 0;
    Keys due_poses_;
    Keys due_settings_;
    Keys due_footings_;
    Values spare_values_;
    Footing spare_footing_;
};

}  // namespace graze::gd

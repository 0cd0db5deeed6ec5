#pragma once

#include <deque>
#include <map>
#include <string>

#include "rewinding/nodes.hpp"

namespace graze::gd {

/// Nodes that were added or taken away so that a rewind can undo it. None of it is under the lock.
class Spawns {
public:
    struct Spawned {
        Ref scene;
        std::int64_t serial = 0;
    };
    /// A node that was despawned, and had not been spawned.
    struct Gone {
        std::string path;
        std::uint64_t spawned_ancestor = 0;
    };

    explicit Spawns(Space& space) : space_(space) {}
    Spawns(const Spawns&) = delete;
    Spawns& operator=(const Spawns&) = delete;
    ~Spawns() { forget_before(INT64_MAX); }

    /// Null if the scene cannot be made, or the parent is busy.
    Object spawn(Tick tick, const Ref& scene, Object parent);
    void despawn(Tick tick, Object node, Object root);
    /// Appends the nodes that come back, with all below them.
    void undo(Tick tick, Keys& revived);
    /// Frees the nodes that only earlier ticks hold.
    void forget_before(Tick tick);

    /// Whether the node is despawned, and not yet freed.
    [[nodiscard]] bool holds(std::uint64_t node) const {
        return (spawned.contains(node) || gone.contains(node)) && !node_in_tree(node);
    }

    /// Names come from this.
    std::int64_t counter = 0;
    /// The node whose `_ready` is running, if any.
    std::uint64_t being_spawned = 0;
    /// By instance id. Only those that are in the tree count.
    std::map<std::uint64_t, Spawned> spawned;
    std::map<std::uint64_t, Gone> gone;

private:
    struct Event {
        Tick tick = 0;
        std::uint64_t node = 0;
        /// The rest is for a despawn.
        std::uint64_t parent = 0;
        std::int32_t place = 0;
        /// Godot clears an owner that stays behind.
        std::vector<std::pair<std::uint64_t, std::uint64_t>> owners;
    };

    void revive(const Event& event, Keys& revived);

    Space& space_;
    std::deque<Event> events_;
};

}  // namespace graze::gd

#pragma once

/// Small things that several parts of the rollback ask of nodes.

#include <optional>
#include <string>

#include "rewinding/timeline.hpp"
#include "server/store.hpp"

namespace graze::gd {

/// Null unless it is a node, and is in the tree.
[[nodiscard]] Object node_in_tree(std::uint64_t id);

/// The caller holds the lock. Null unless the node is a CollisionObject2D whose object the space's World holds.
[[nodiscard]] ObjectRecord* record_of(const Space& space, Object node);
/// The other way round, for an object that is a CollisionObject2D's own.
[[nodiscard]] Object collision_node_of(const ObjectRecord& object);

/// The node and all below it, parents first.
[[nodiscard]] Keys subtree_of(Object node);

/// "." for `root` itself.
[[nodiscard]] std::string path_from(Object root, Object node);

[[nodiscard]] inline std::string in_quotes(std::string_view text) {
    return std::string(1, '"').append(text).append(1, '"');
}

/// What hears of a node's leaving the tree. Godot's areas, rigid bodies and joints do, for those that they hold.
[[nodiscard]] std::vector<Object> hearers_of_exit(Object node);

/// While it lives, the object sends no signals.
class Silence {
public:
    explicit Silence(Object object);
    Silence(const Silence&) = delete;
    Silence& operator=(const Silence&) = delete;
    ~Silence();

private:
    std::uint64_t object_;
    bool was_silent_;
};

/// While it lives, the server lets `stand_in` answer.
class StandingIn {
public:
    explicit StandingIn(StandIn& stand_in);
    StandingIn(const StandingIn&) = delete;
    StandingIn& operator=(const StandingIn&) = delete;
    ~StandingIn();
};

/// Null unless it is a joint's node.
[[nodiscard]] Rid joint_of(Object node);

}  // namespace graze::gd

#pragma once

/// Where a Node2D is, and how fast a RigidBody2D says that it moves.

#include "server/store.hpp"

namespace graze::gd {

/// What sets a node's state apart from that of any Node2D. The numbers are stored.
enum class Role : std::uint8_t { other, plain, animatable, character, rigid };

[[nodiscard]] Role role_of(Object node);

struct NodePose {
    /// A node holds both forms, and derives each from the other with rounding.
    Transform transform;
    float rotation = 0;
    Vec2 scale;
    float skew = 0;
    /// An AnimatableBody2D's global transform as the server has it, to which the node goes back when it is moved.
    Transform placed;
    Velocity velocity;
    bool sleeping = false;
    /// These two can change with no word to the server, so they are read whenever the body moves.
    bool monitors_contacts = false;
    bool freezes_as_kinematic = false;

    friend bool operator==(const NodePose&, const NodePose&) = default;
};

/// The caller holds the lock.
[[nodiscard]] NodePose read_pose(const Space& space, Object node, Role role);
/// The caller does not.
void put_back_pose(Space& space, Object node, Role role, const NodePose& pose);

}  // namespace graze::gd

#pragma once

/// Godot's joint nodes and our own, which a rewind treats alike.

#include <map>

#include "rewinding/node_history.hpp"

namespace graze::gd {

/// A joint's node lets go for good when one of its bodies leaves the tree, until it is given a path anew.
void rejoin(Object node);

/// The server's journal has only the joints that hold something. This knows the nodes of the others too, such as a
/// grappling rope that has yet to be fired.
class JointNodes {
public:
    /// Those from `top` down that are in its viewport.
    void find_from(Object top);
    /// Notes those of which the journal may not tell. The caller holds the lock.
    void note(NodeHistory& nodes);

    /// By instance id. Some may have left the tree.
    std::map<std::uint64_t, Rid> known;
};

}  // namespace graze::gd

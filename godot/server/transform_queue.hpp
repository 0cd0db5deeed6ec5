#pragma once

/// The nodes that have moved, and that the scene tree will tell so at the end of the frame. Godot has no call that
/// lists them, and asking each node would cost by the size of the level. So this reads the tree's own linked list. Its
/// place is found, and its form is checked, with two nodes of our own. All of it is for the main thread.

#include <vector>

#include "binding/object.hpp"

namespace graze::gd {

/// Looks for the list, unless that has been tried. `host` is in the tree, and gets two children for a moment.
void find_transform_queue(Object host);

/// Replaces `nodes`. False if the list is not known.
bool list_queued_nodes(std::vector<Object>& nodes);

}  // namespace graze::gd

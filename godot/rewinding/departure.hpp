#pragma once

#include "server/store.hpp"

namespace graze::gd {

/// Takes the node out of the tree. Godot would have its bodies leave, and signal their exits, in an order that depends
/// on how the tree came to be, which a rewind or a load changes. So this does both first, in the order of their ids. It
/// is not for within a flush.
void take_out_of_tree(Space& space, Object node);

}  // namespace graze::gd

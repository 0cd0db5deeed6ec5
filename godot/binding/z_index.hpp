#pragma once

#include <algorithm>

#include "generated/binding/engine.hpp"

namespace graze::gd {

/// The z index at which Godot draws a canvas item. A relative one adds to its parent's, unless the item is top level.
/// `parent_of` gives null for a parent that is not a canvas item. It is called once for each item, going up.
template <class ParentOf>
int effective_z_index(Object item, ParentOf parent_of) {
    const bool inherits = engine::CanvasItem::is_z_relative(item) && !engine::CanvasItem::is_set_as_top_level(item);
    const Object parent = inherits ? parent_of(item) : Object();
    const int sum = engine::CanvasItem::get_z_index(item) + (parent ? effective_z_index(parent, parent_of) : 0);
    return std::clamp(sum, engine::RenderingServer::CANVAS_ITEM_Z_MIN, engine::RenderingServer::CANVAS_ITEM_Z_MAX);
}

}  // namespace graze::gd

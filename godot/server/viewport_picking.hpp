#pragma once

/// The point query with which a viewport finds what is under the mouse.

#include <vector>

#include "graze/queries.hpp"

namespace graze::gd {

/// Godot does not tell an extension who is asking. A script can send the same arguments as the viewport, but only the
/// viewport keeps its results on the stack.
[[nodiscard]] bool is_viewport_picking(const QueryFilter& filter, const void* results, std::int32_t max_results);

/// The viewport sorts only what it is given, so of more shapes than it takes, this keeps those that are drawn last.
void keep_topmost(std::vector<ShapeRef>& found);

}  // namespace graze::gd

#include "selection/drawing_order.hpp"

#include <cmath>

#include "generated/selection/engine.hpp"

namespace graze::gd {

/// An item that sorts by Y puts in one list itself, its children, and the children of those that sort too. The list
/// goes by Y in that item's own coordinates. Any other item draws its children in tree order.
DrawingOrder::DrawingOrder(const Placements& placements, Placements::Id item) {
    std::vector<Object> line;  // From the item up to a child of the canvas.
    for (; item != Placements::none; item = placements.carrier(item)) {
        line.push_back(placements.item(item));
    }
    turns_.push_back({.item = line.back()});
    for (std::size_t at = line.size() - 1;;) {
        if (engine::CanvasItem::is_y_sort_enabled(line[at])) {
            Transform to_sorter;
            while (at > 0 && engine::CanvasItem::is_y_sort_enabled(line[at])) {
                to_sorter = to_sorter * engine::CanvasItem::get_transform(line[--at]);
            }
            turns_.push_back({0, std::isnan(to_sorter.origin.y) ? 0 : to_sorter.origin.y, line[at]});
        }
        if (at == 0) {
            turns_.push_back({.item = line[0]});
            return;
        }
        --at;
        turns_.push_back({engine::CanvasItem::is_draw_behind_parent_enabled(line[at]) ? -1 : 1, 0, line[at]});
    }
}

int DrawingOrder::compare(const DrawingOrder& other) const {
    for (std::size_t depth = 0; depth < std::min(turns_.size(), other.turns_.size()); ++depth) {
        const Turn& own = turns_[depth];
        const Turn& theirs = other.turns_[depth];
        // Godot takes heights that differ by rounding for equal.
        if (own.side != theirs.side || std::abs(own.y - theirs.y) >= 1e-5F * std::max(std::abs(own.y), 1.0F)) {
            return std::pair(own.side, own.y) < std::pair(theirs.side, theirs.y) ? -1 : 1;
        }
        if (own.item != theirs.item) {
            return engine::Node::is_greater_than(own.item, theirs.item) ? 1 : -1;
        }
    }
    return 0;
}

}  // namespace graze::gd

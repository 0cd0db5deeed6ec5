#pragma once

#include <vector>

#include "selection/placements.hpp"

namespace graze::gd {

/// When Godot draws a canvas item, among those of one canvas and z index.
class DrawingOrder {
public:
    DrawingOrder() = default;
    DrawingOrder(const Placements& placements, Placements::Id item);

    /// Negative if this is drawn first, and 0 for the same item.
    [[nodiscard]] int compare(const DrawingOrder& other) const;

private:
    /// A choice among the items that one ancestor draws.
    struct Turn {
        int side = 0;  ///< -1 behind the ancestor, 0 the ancestor itself or what it sorts by Y, 1 in front.
        float y = 0;
        Object item;
    };

    std::vector<Turn> turns_;
};

}  // namespace graze::gd

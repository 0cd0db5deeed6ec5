#pragma once

#include <optional>

#include "base/team.hpp"
#include "swarms/barriers.hpp"
#include "swarms/cells.hpp"
#include "swarms/distance_field.hpp"
#include "swarms/level.hpp"

namespace graze {

struct Cell {
    std::int32_t x = 0;
    std::int32_t y = 0;

    [[nodiscard]] Cell beside(int side) const {
        return {x + (side == right_side) - (side == left_side), y + (side == lower_side) - (side == upper_side)};
    }
    friend bool operator==(Cell, Cell) = default;
};

constexpr bool holds(const CellRange& range, Cell cell) {
    return cell.x >= range.left && cell.x <= range.right && cell.y >= range.top && cell.y <= range.bottom;
}

/// The cell's place in an array that covers `range` row by row.
constexpr std::uint32_t place_in(const CellRange& range, Cell cell) {
    return static_cast<std::uint32_t>((cell.y - range.top) * (range.right - range.left + 1) + cell.x - range.left);
}

template <class Visit>
void for_each_cell(const CellRange& range, const Visit& visit) {
    for (std::int32_t y = range.top; y <= range.bottom; ++y) {
        for (std::int32_t x = range.left; x <= range.right; ++x) {
            visit(Cell{x, y});
        }
    }
}

/// Where the members of one crowd fit among the walls. Each cell has a node, a place in it where a member can stand,
/// which is moved off the centre if need be. So thin walls and doors need not line up with the grid.
///
/// It covers the walls, with a free border. It follows from the level alone, and is no part of a snapshot.
class PathGrid {
public:
    enum class Ground : std::uint8_t {
        closed,
        rough,  ///< It has a node, and a wall is near.
        clear,  ///< A member can stand anywhere in it.
    };
    struct Measures {
        std::uint32_t mask = 0;
        float radius = 0;
        float cell = 0;
        float pixel = 0;

        friend bool operator==(Measures, Measures) = default;
    };

    /// The cells that a grid needs for this level.
    static CellRange range_for(const Level& level, const Measures& measures);

    PathGrid(const Core& core, Team& team, const Measures& measures, const CellRange& range);

    /// Looks again at the cells that a wall within `bounds` can affect. Adds those whose links change to `changed`.
    void refresh(const Core& core, Team& team, const Bounds& bounds, std::vector<std::uint32_t>& changed);

    [[nodiscard]] const Measures& measures() const { return measures_; }
    [[nodiscard]] const CellRange& range() const { return range_; }
    [[nodiscard]] Links links() const { return {links_, static_cast<std::uint32_t>(range_.width())}; }
    [[nodiscard]] std::uint32_t place_of(Cell cell) const { return place_in(range_, cell); }
    [[nodiscard]] Ground ground(Cell cell) const { return ground_[place_of(cell)]; }
    [[nodiscard]] Vec2 node(Cell cell) const { return nodes_[place_of(cell)]; }
    [[nodiscard]] bool leads(Cell cell, int side) const { return is_linked(links_[place_of(cell)], side); }

    /// For a point outside the grid, the nearest cell.
    [[nodiscard]] Cell cell_of(Vec2 point) const {
        return {std::clamp(cell_at(point.x, scale_), range_.left, range_.right),
                std::clamp(cell_at(point.y, scale_), range_.top, range_.bottom)};
    }
    /// The part of the grid within `margin` cells of these.
    [[nodiscard]] CellRange around(const CellRange& cells, std::int32_t margin) const;
    [[nodiscard]] CellRange around(Cell cell, std::int32_t margin) const {
        return around(CellRange{cell.x, cell.y, cell.x, cell.y}, margin);
    }
    [[nodiscard]] CellRange affected_by(const Bounds& bounds) const;

    [[nodiscard]] Surroundings walls(const Core& core) const {
        return {core, {.mask = measures_.mask, .fixed_only = true}, measures_.cell};
    }
    /// Whether a member can walk straight from one point to the other.
    bool sees(Surroundings& walls, Vec2 from, Vec2 to) const { return walls.is_way_clear(from, to, slim_radius()); }
    /// Where to head for `to`, if a member gets there straight, or along the two axes in turn.
    std::optional<Vec2> first_point(Surroundings& walls, Vec2 from, Vec2 to) const;

private:
    /// A member just fits a door as wide as itself, and can walk along a wall that it touches.
    [[nodiscard]] float slim_radius() const { return 0.97F * measures_.radius; }
    void survey(Surroundings& walls, Cell cell);
    [[nodiscard]] bool connects(Surroundings& walls, Cell from, Cell to) const;
    void refresh(const Core& core, Team& team, const CellRange& cells, std::vector<std::uint32_t>* changed);

    Measures measures_;
    float scale_;
    CellRange range_;
    std::vector<Ground> ground_;
    std::vector<Vec2> nodes_;
    std::vector<std::uint8_t> onward_;  ///< The links to the right and downwards.
    std::vector<std::uint8_t> links_;
};

}  // namespace graze

#pragma once

#include <optional>

#include "swarms/path_grid.hpp"

namespace graze {

/// The way to one goal from anywhere. A small field covers the cells round the goal. Further out it is a field over the
/// whole grid, to a hub near the goal, which all goals in that block of cells share: a formation, or a moving target.
class Route {
public:
    Route(const PathGrid& grid, Surroundings& walls, Vec2 goal);

    [[nodiscard]] const CellRange& window() const { return window_; }
    /// None if no member can get near the goal.
    [[nodiscard]] const std::optional<Cell>& hub() const { return hub_; }
    [[nodiscard]] bool is_near(Cell cell) const {
        return holds(window_, cell) && (*near_)[place_in(window_, cell)] != DistanceField::unreached;
    }

    /// The goal, or if that is too near a wall, the nearest place where a member can stand.
    [[nodiscard]] Vec2 end() const { return end_; }
    /// For a goal inside a wall: whether a member that a wall stops at `position` has come as near as it can.
    [[nodiscard]] bool is_at_buried_goal(Vec2 position) const {
        return length_squared(position - end_) < buried_reach_ * buried_reach_;
    }

    /// From `position` to the point to walk at. `far` must have reached its cell, and if that is not clear, the cells
    /// round it.
    [[nodiscard]] Vec2 way_from(Surroundings& walls, Vec2 position) const;

    /// Null until a member needs it.
    DistanceField* far = nullptr;

private:
    static constexpr std::uint32_t nowhere = no_index;

    [[nodiscard]] std::vector<Cell> find_seeds(Surroundings& walls);
    [[nodiscard]] std::vector<Cell> seeds_round_buried_goal();
    void search_window(std::span<const Cell> seeds);
    /// Falls towards the goal, which has 0.
    [[nodiscard]] std::uint32_t height(Cell cell) const;
    /// A bit for each side whose link leads down.
    [[nodiscard]] std::uint8_t descents(Cell cell) const;
    [[nodiscard]] std::optional<Vec2> way_across_clear(Cell cell, Vec2 position) const;
    [[nodiscard]] Vec2 next_point(Surroundings& walls, Cell cell, Vec2 position) const;

    const PathGrid& grid_;
    Vec2 end_;
    Cell goal_cell_;
    CellRange window_;
    float buried_reach_ = 0;
    Cell seed_;
    std::optional<Cell> hub_;
    std::optional<DistanceField> near_;
};

}  // namespace graze

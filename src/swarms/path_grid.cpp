#include "swarms/path_grid.hpp"

namespace graze {
namespace {

/// A little more than from a cell's centre to its corner, in cells.
constexpr float half_diagonal = 0.71F;

Gap nearest_gap(std::span<const Barrier> barriers, Vec2 center, float radius) {
    Gap nearest{infinity, {}};
    for (const Barrier& barrier : barriers) {
        const Gap gap = barrier.gap_to(center, radius);
        nearest = gap.distance < nearest.distance ? gap : nearest;
    }
    return nearest;
}

/// Pushes a circle out of the barriers, unless that takes it out of `cell`.
std::optional<Vec2> free_place_from(std::span<const Barrier> barriers, Vec2 center, float radius, float least_radius,
                                    const Bounds& cell) {
    constexpr int most_pushes = 4;
    for (int push = 0; push < most_pushes && overlap(cell, {center, center}); ++push) {
        const Gap gap = nearest_gap(barriers, center, radius);
        if (gap.distance >= least_radius - radius) {
            return center;
        }
        center -= gap.normal * gap.distance;
    }
    return std::nullopt;
}

template <class Visit>
void for_each_cell_in_rows(Team& team, const Core& core, const PathGrid& grid, const CellRange& cells,
                           const Visit& visit) {
    constexpr std::uint32_t rows_per_slice = 2;
    team.for_each(static_cast<std::size_t>(cells.height()), rows_per_slice, [&](Slice slice) {
        Surroundings walls = grid.walls(core);
        const CellRange rows{cells.left, cells.top + static_cast<std::int32_t>(slice.begin), cells.right,
                             cells.top + static_cast<std::int32_t>(slice.end) - 1};
        for_each_cell(rows, [&](Cell cell) { visit(walls, cell); });
    });
}

}  // namespace

CellRange PathGrid::range_for(const Level& level, const Measures& measures) {
    const Bounds walls = level.bounds(measures.mask);
    if (walls == no_bounds) {
        return {};
    }
    // Rounded outwards, so that few edits change it.
    constexpr std::int32_t low_bits = 15;
    const CellRange least = CellRange::of(grown(walls, measures.radius + 3 * measures.cell), 1 / measures.cell);
    return {least.left & ~low_bits, least.top & ~low_bits, least.right | low_bits, least.bottom | low_bits};
}

PathGrid::PathGrid(const Core& core, Team& team, const Measures& measures, const CellRange& range)
    : measures_(measures),
      scale_(1 / measures.cell),
      range_(range),
      ground_(static_cast<std::size_t>(range.area())),
      nodes_(ground_.size()),
      onward_(ground_.size()),
      links_(ground_.size()) {
    refresh(core, team, range_, nullptr);
}

CellRange PathGrid::around(const CellRange& cells, std::int32_t margin) const {
    return {std::max(cells.left - margin, range_.left), std::max(cells.top - margin, range_.top),
            std::min(cells.right + margin, range_.right), std::min(cells.bottom + margin, range_.bottom)};
}

CellRange PathGrid::affected_by(const Bounds& bounds) const {
    return around(CellRange::of(grown(bounds, measures_.radius + measures_.cell / 4), scale_), 0);
}

void PathGrid::refresh(const Core& core, Team& team, const Bounds& bounds, std::vector<std::uint32_t>& changed) {
    if (const CellRange cells = affected_by(bounds); cells.area() > 0) {
        refresh(core, team, cells, &changed);
    }
}

void PathGrid::refresh(const Core& core, Team& team, const CellRange& cells, std::vector<std::uint32_t>* changed) {
    for_each_cell_in_rows(team, core, *this, cells, [&](Surroundings& walls, Cell cell) { survey(walls, cell); });
    const CellRange touched = around(cells, 1);
    for_each_cell_in_rows(team, core, *this, touched, [&](Surroundings& walls, Cell cell) {
        onward_[place_of(cell)] =
            static_cast<std::uint8_t>(connects(walls, cell, cell.beside(right_side)) << right_side |
                                      connects(walls, cell, cell.beside(lower_side)) << lower_side);
    });
    for_each_cell(touched, [&](Cell cell) {
        const auto back = [&](int side) {
            const Cell from = cell.beside(side);
            return (holds(range_, from) && is_linked(onward_[place_of(from)], side - 2)) << side;
        };
        const std::uint32_t place = place_of(cell);
        const auto links = static_cast<std::uint8_t>(onward_[place] | back(left_side) | back(upper_side));
        if (std::exchange(links_[place], links) != links && changed != nullptr) {
            changed->push_back(place);
        }
    });
}

void PathGrid::survey(Surroundings& walls, Cell cell) {
    const float size = measures_.cell;
    const float radius = measures_.radius;
    const Vec2 center{(static_cast<float>(cell.x) + 0.5F) * size, (static_cast<float>(cell.y) + 0.5F) * size};
    const Bounds square = grown({center, center}, size / 2);
    const std::span<const Barrier> barriers = walls.gather(grown(square, radius));
    const float distance = nearest_gap(barriers, center, radius).distance;
    const std::uint32_t place = place_of(cell);
    nodes_[place] = center;
    ground_[place] = distance >= half_diagonal * size ? Ground::clear : Ground::closed;
    if (std::abs(distance) >= half_diagonal * size) {
        return;
    }
    for (const Vec2 start : {Vec2{}, Vec2{-1, -1}, Vec2{1, -1}, Vec2{-1, 1}, Vec2{1, 1}}) {
        if (const auto node = free_place_from(barriers, center + start * (size / 3), radius, 0.98F * radius, square)) {
            nodes_[place] = *node;
            ground_[place] = Ground::rough;
            return;
        }
    }
}

bool PathGrid::connects(Surroundings& walls, Cell from, Cell to) const {
    if (!holds(range_, to) || ground(from) == Ground::closed || ground(to) == Ground::closed) {
        return false;
    }
    return (ground(from) == Ground::clear && ground(to) == Ground::clear) || first_point(walls, node(from), node(to));
}

std::optional<Vec2> PathGrid::first_point(Surroundings& walls, Vec2 from, Vec2 to) const {
    if (sees(walls, from, to)) {
        return to;
    }
    for (const Vec2 corner : {Vec2{from.x, to.y}, Vec2{to.x, from.y}}) {
        if (corner != from && corner != to && sees(walls, from, corner) && sees(walls, corner, to)) {
            // A member is a little wider than what is cast, so it may never reach the very corner.
            return extent_of(corner - from) > 0.1F * measures_.radius ? corner : to;
        }
    }
    return std::nullopt;
}

}  // namespace graze

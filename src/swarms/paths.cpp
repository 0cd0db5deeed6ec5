#include "swarms/paths.hpp"

namespace graze {
namespace {

bool meet(const CellRange& a, const CellRange& b) {
    return a.left <= b.right && b.left <= a.right && a.top <= b.bottom && b.top <= a.bottom;
}

}  // namespace

void Paths::forget_grid() {
    routes_.clear();
    fields_.clear();
    grid_.reset();
    range_.reset();
}

void Paths::follow(const Core& core, Team& team, const Level& level, const CrowdSettings& settings) {
    std::erase_if(routes_, [&](const auto& entry) { return entry.second.used_in != step_; });
    std::erase_if(fields_, [&](const auto& entry) { return entry.second.used_in != step_; });
    ++step_;
    cells_in_use_ = 0;
    const PathGrid::Measures measures{settings.filter.mask, settings.radius, settings.path_cell,
                                      core.state.settings.pixel_size};
    const bool has_changed = std::ranges::any_of(
        level.changes(), [&](const Level::Wall& wall) { return (wall.layer & measures.mask) != 0; });
    if (std::exchange(measures_, measures) != measures ||
        (has_changed && range_ && *range_ != PathGrid::range_for(level, measures))) {
        forget_grid();
    } else if (has_changed && grid_) {
        apply_changes(core, team, level);
    }
}

void Paths::apply_changes(const Core& core, Team& team, const Level& level) {
    changed_.clear();
    std::int64_t budget = 2 * range_->area();
    for (const Level::Wall& wall : level.changes()) {
        if ((wall.layer & measures_.mask) == 0) {
            continue;
        }
        const CellRange cells = grid_->around(grid_->affected_by(wall.bounds), 1);
        budget -= cells.area();
        if (budget < 0 || wall.is_endless) {
            forget_grid();
            return;
        }
        grid_->refresh(core, team, wall.bounds, changed_);
        std::erase_if(routes_, [&](const auto& entry) { return meet(entry.second.value.window(), cells); });
    }
    for (auto& [hub, field] : fields_) {
        field.value.repair(grid_->links(), changed_);
    }
}

Route& Paths::route_to(Surroundings& walls, Vec2 goal) {
    const auto key = std::bit_cast<std::uint64_t>(goal);
    auto found = routes_.find(key);
    if (found == routes_.end()) {
        found = routes_.emplace(key, Kept<Route>{Route(*grid_, walls, goal)}).first;
    }
    if (std::exchange(found->second.used_in, step_) != step_) {
        found->second.value.far = nullptr;
    }
    return found->second.value;
}

bool Paths::reach(Route& route, Cell cell) {
    if (grid_->ground(cell) == PathGrid::Ground::closed || route.is_near(cell)) {
        return true;
    }
    if (route.far == nullptr) {
        const std::uint32_t hub = grid_->place_of(*route.hub());
        auto found = fields_.find(hub);
        if (found == fields_.end() || found->second.used_in != step_) {
            if (cells_in_use_ + range_->area() > max_route_cells) {
                return false;
            }
            cells_in_use_ += range_->area();
        }
        if (found == fields_.end()) {
            found = fields_.emplace(hub, Kept<DistanceField>{DistanceField(grid_->links(), {&hub, 1})}).first;
        }
        found->second.used_in = step_;
        route.far = &found->second.value;
    }
    route.far->reach(grid_->links(), grid_->place_of(cell));
    return true;
}

bool Paths::prepare(const Core& core, Team& team, const Level& level, const Population& population,
                    const CrowdSettings& settings) {
    by_place_.clear();
    const auto has_goal = [&](const Member& member) { return goal_of(member, settings) != nullptr; };
    if (settings.path_cell == 0 || std::ranges::none_of(population.members, has_goal)) {
        return true;
    }
    range_ = range_ ? *range_ : PathGrid::range_for(level, measures_);
    if (range_->area() == 0 || range_->area() > max_path_cells) {
        return range_->area() == 0;
    }
    if (!grid_) {
        grid_ = std::make_unique<PathGrid>(core, team, measures_, *range_);
    }
    Surroundings walls = grid_->walls(core);
    by_place_.resize(population.members.size());
    bool has_room = true;
    const Vec2* last_goal = nullptr;
    Route* route = nullptr;
    for (std::size_t place = 0; place < by_place_.size(); ++place) {
        const Vec2* const goal = goal_of(population.members[place], settings);
        if (goal == nullptr) {
            continue;
        }
        route = last_goal != nullptr && *goal == *last_goal ? route : &route_to(walls, *goal);
        last_goal = goal;
        by_place_[place] = route;
        if (route->hub()) {
            const Cell cell = grid_->cell_of(population.members[place].position);
            for_each_cell(grid_->around(cell, grid_->ground(cell) == PathGrid::Ground::clear ? 0 : 1),
                          [&](Cell it) { has_room &= reach(*route, it); });
        }
    }
    return has_room;
}

}  // namespace graze

#include "swarms/route.hpp"

#include "swarms/slide.hpp"

namespace graze {
namespace {

constexpr std::int32_t window_margin = 12;
constexpr std::int32_t block_size = 8;
/// Added to the distances of the far field.
constexpr std::uint32_t far_height = 1U << 16;

std::int32_t links_between(Cell a, Cell b) {
    return std::abs(a.x - b.x) + std::abs(a.y - b.y);
}

/// Along one axis: 1, -1 or 0. Where both sides lead down, it is the side that `direct` points to.
float way_down(std::uint8_t down, int positive_side, float direct) {
    const bool forwards = is_linked(down, positive_side);
    const bool backwards = is_linked(down, positive_side + 2);
    return forwards && (!backwards || direct >= 0) ? 1.0F : backwards ? -1.0F : 0.0F;
}

}  // namespace

Route::Route(const PathGrid& grid, Surroundings& walls, Vec2 goal)
    : grid_(grid), end_(goal), goal_cell_(grid.cell_of(goal)), window_(grid.around(goal_cell_, window_margin)) {
    const std::vector<Cell> seeds = find_seeds(walls);
    search_window(seeds);
    if (seeds.empty()) {
        return;
    }
    seed_ = seeds.front();
    const Cell middle{(seed_.x & -block_size) + block_size / 2, (seed_.y & -block_size) + block_size / 2};
    for_each_cell(grid.around(middle, block_size / 2), [&](Cell cell) {
        if (is_near(cell) && (!hub_ || links_between(cell, middle) < links_between(*hub_, middle))) {
            hub_ = cell;
        }
    });
}

std::vector<Cell> Route::find_seeds(Surroundings& walls) {
    if (grid_.ground(goal_cell_) == PathGrid::Ground::clear) {
        return {goal_cell_};
    }
    const float hair = grid_.measures().radius / 64;
    std::optional<Cell> nearest;
    const auto distance = [&](Cell cell) { return length_squared(grid_.node(cell) - end_); };
    for_each_cell(grid_.around(goal_cell_, 1), [&](Cell cell) {
        if (grid_.ground(cell) != PathGrid::Ground::closed && (!nearest || distance(cell) < distance(*nearest)) &&
            walls.is_way_clear(grid_.node(cell), end_, hair)) {
            nearest = cell;
        }
    });
    if (!nearest) {
        return seeds_round_buried_goal();
    }
    if (const Vec2 node = grid_.node(*nearest); !grid_.sees(walls, node, end_)) {
        end_ = slide(walls, node, end_ - node, grid_.measures().radius).end;
        // The last stretch is walked straight, so the slide must not have led round a corner.
        for (int halving = 0; halving < 8 && !grid_.sees(walls, node, end_); ++halving) {
            end_ = (node + end_) / 2;
        }
    }
    return {*nearest};
}

/// All the nodes that are about as near as any, so that members come at a building from their own side.
std::vector<Cell> Route::seeds_round_buried_goal() {
    std::vector<Cell> seeds;
    for_each_cell(window_, [&](Cell cell) {
        if (grid_.ground(cell) != PathGrid::Ground::closed) {
            seeds.push_back(cell);
        }
    });
    const auto distance = [&](Cell cell) { return length(grid_.node(cell) - end_); };
    std::ranges::stable_sort(seeds, {}, distance);
    if (!seeds.empty()) {
        buried_reach_ = 1.42F * distance(seeds.front()) + grid_.measures().radius;
        std::erase_if(seeds, [&](Cell cell) { return distance(cell) > buried_reach_ - grid_.measures().radius; });
    }
    return seeds;
}

void Route::search_window(std::span<const Cell> seeds) {
    std::vector<std::uint8_t> cut(static_cast<std::size_t>(window_.area()));
    const Links all = grid_.links();
    for_each_cell(window_, [&](Cell cell) {
        const int inwards = (cell.x < window_.right) << right_side | (cell.y < window_.bottom) << lower_side |
                            (cell.x > window_.left) << left_side | (cell.y > window_.top) << upper_side;
        cut[place_in(window_, cell)] = static_cast<std::uint8_t>(all.cells[grid_.place_of(cell)] & inwards);
    });
    std::vector<std::uint32_t> places(seeds.size());
    std::ranges::transform(seeds, places.begin(), [&](Cell cell) { return place_in(window_, cell); });
    const Links links{cut, static_cast<std::uint32_t>(window_.width())};
    near_.emplace(links, places).reach_all(links);
}

std::uint32_t Route::height(Cell cell) const {
    if (is_near(cell)) {
        return (*near_)[place_in(window_, cell)];
    }
    const std::uint16_t distance = far != nullptr ? (*far)[grid_.place_of(cell)] : DistanceField::unreached;
    return distance != DistanceField::unreached ? far_height + distance : nowhere;
}

std::uint8_t Route::descents(Cell cell) const {
    const std::uint32_t own = height(cell);
    int down = 0;
    for (int side = 0; side < 4; ++side) {
        down |= (grid_.leads(cell, side) && height(cell.beside(side)) < own) << side;
    }
    return static_cast<std::uint8_t>(down);
}

Vec2 Route::way_from(Surroundings& walls, Vec2 position) const {
    const Vec2 direct = end_ - position;
    const Cell cell = grid_.cell_of(position);
    if (!hub_ || is_at_buried_goal(position)) {
        return direct;
    }
    if (grid_.ground(cell) == PathGrid::Ground::clear) {
        if (const std::optional<Vec2> way = way_across_clear(cell, position)) {
            return *way;
        }
    }
    if (extent_of(direct) <= 3 * grid_.measures().cell && grid_.sees(walls, position, end_)) {
        return direct;
    }
    return next_point(walls, cell, position) - position;
}

/// Nothing unless all the cells below are clear too. It is straight at the goal wherever that leads down.
std::optional<Vec2> Route::way_across_clear(Cell cell, Vec2 position) const {
    const std::uint8_t down = descents(cell);
    for (int side = 0; side < 4; ++side) {
        if (is_linked(down, side) && grid_.ground(cell.beside(side)) != PathGrid::Ground::clear) {
            return std::nullopt;
        }
    }
    const Vec2 direct = end_ - position;
    if (down == 0) {
        return height(cell) == 0 && cell != goal_cell_ && buried_reach_ == 0 ? std::nullopt : std::optional(direct);
    }
    // A field leads to its seed, which is some cells off the goal. With nothing in the way, those do not count.
    const bool is_far = !is_near(cell);
    const auto distance = static_cast<std::int32_t>(height(cell) % far_height);
    const std::int32_t leeway = distance != links_between(cell, is_far ? *hub_ : seed_) ? -1 : is_far ? block_size : 1;
    const Vec2 way{way_down(down, right_side, direct.x), way_down(down, lower_side, direct.y)};
    const bool is_direct = (way.x * direct.x > 0 || std::abs(cell.x - goal_cell_.x) <= leeway) &&
                           (way.y * direct.y > 0 || std::abs(cell.y - goal_cell_.y) <= leeway);
    return is_direct ? direct : way * greater(extent_of(direct), grid_.measures().cell);
}

/// Towards the lowest node nearby that is within reach. It stays so on the way, so the member never turns back.
Vec2 Route::next_point(Surroundings& walls, Cell cell, Vec2 position) const {
    SmallVector<std::uint64_t, 9> keys;  // The height, then the place among the nine.
    for_each_cell(grid_.around(cell, 1), [&](Cell it) {
        if (const std::uint32_t own = height(it); own != nowhere) {
            keys.push_back(std::uint64_t{own} << 32 | place_in({cell.x - 1, cell.y - 1, cell.x + 1, cell.y + 1}, it));
        }
    });
    std::sort(keys.begin(), keys.end());
    for (const std::uint64_t key : keys) {
        const auto place = static_cast<std::int32_t>(key & 0xF);
        const Vec2 node = grid_.node({cell.x - 1 + place % 3, cell.y - 1 + place / 3});
        if (const std::optional<Vec2> point = grid_.first_point(walls, position, node)) {
            return *point;
        }
    }
    return end_;
}

}  // namespace graze

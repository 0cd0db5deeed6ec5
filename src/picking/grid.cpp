#include "picking/grid.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <utility>

namespace graze::picking {
namespace {

/// Those of a float. The last is infinity's, which marks the units that can never be hit.
constexpr std::size_t exponents = 256;

/// With cells no smaller than this, the steps between any two finite points fit in 63 bits.
constexpr Vec2 least_size{1.0F / 128, 1.0F / 128};

float longer_side(Vec2 size) {
    return greater(size.x, size.y);
}

std::uint8_t exponent_of(float value) {
    return static_cast<std::uint8_t>(std::bit_cast<std::uint32_t>(value) >> 23U);
}

std::uint16_t wrapped(std::int64_t steps) {
    return static_cast<std::uint16_t>(steps);
}

std::uint16_t saturated(std::int64_t steps) {
    return wrapped(std::min<std::int64_t>(steps, 0xFFFF));
}

}  // namespace

/// Truncation makes the step around zero twice as long, which does no harm.
Grid::Steps Grid::Level::steps_to(Vec2 point) const {
    return {static_cast<std::int64_t>(point.x * steps_per_pixel.x),
            static_cast<std::int64_t>(point.y * steps_per_pixel.y)};
}

/// Rows start at Fibonacci hashes, and neighbours in a row stay neighbours in memory.
std::uint32_t Grid::bucket_of(std::uint32_t level, Steps cell) const {
    const std::uint32_t row = (static_cast<std::uint32_t>(cell.y) + (level << 16U)) * 0x9E3779B1U;
    return (row + (static_cast<std::uint32_t>(cell.x) << spare_bits_)) >> spare_bits_;
}

void Grid::classify(const FlatBounds& units) {
    std::array<Vec2, exponents> largest{};
    unit_levels_.resize(units.count);
    for (std::uint32_t slot = 0; slot < units.count; ++slot) {
        const Vec2 size = units.highs[slot] - units.lows[slot];
        const std::uint8_t exponent = unit_levels_[slot] = exponent_of(longer_side(size));
        if (Vec2& most = largest[exponent]; size.x > most.x || size.y > most.y) {
            most = greater(most, size);
        }
    }

    // Each level costs every query a look, so sizes just either side of a power of two share one.
    std::array<std::uint8_t, exponents> level_of{};
    level_of.back() = no_level;
    levels_.clear();
    for (std::size_t exponent = exponents - 1; exponent-- > 0;) {
        if (largest[exponent].x > 0) {
            const Vec2 size = greater(largest[exponent] * 1.001F, least_size);  // A little more, as it was rounded.
            if (levels_.empty() || 1.5F * longer_side(size) < longer_side(levels_.back().size)) {
                levels_.emplace_back();
            }
            const Vec2 most = greater(levels_.back().size, size);
            levels_.back() = {most, Vec2{1 / most.x, 1 / most.y} * (1 << step_bits)};
            level_of[exponent] = static_cast<std::uint8_t>(levels_.size() - 1);
        }
    }
    for (std::uint8_t& level : unit_levels_) {
        level = level_of[level];
    }
}

void Grid::file(const FlatBounds& units) {
    const std::uint32_t buckets = std::bit_ceil(std::max(units.count, 2U));
    spare_bits_ = std::countl_zero(buckets - 1);
    entries_.resize(units.count);
    // `next` first holds the bucket; units that cannot be hit go in a last one, which no query reads.
    for (std::uint32_t slot = 0, count = units.count; slot < count; ++slot) {
        if (const std::uint8_t level = unit_levels_[slot]; level != no_level) {
            const Steps corner = levels_[level].steps_to(units.positions[slot] + units.lows[slot]);
            entries_[slot] = {bucket_of(level, corner.cell()), wrapped(corner.x), wrapped(corner.y)};
        } else {
            entries_[slot].next = buckets;
        }
    }
    // So short a loop keeps many cache misses in flight. Lists start with the earlier units, which win ties, so a
    // stack of units needs few exact tests.
    heads_.assign(buckets + 1, none);
    for (std::uint32_t slot = units.count; slot-- > 0;) {
        entries_[slot].next = std::exchange(heads_[entries_[slot].next], slot);
    }
}

double Grid::cells_in(const Bounds& box) const {
    double cells = 0;
    for (const Level& level : levels_) {
        const Steps first = level.steps_to(box.min - level.size).cell();
        const Steps last = level.steps_to(box.max).cell();
        cells += static_cast<double>(last.x - first.x + 1) * static_cast<double>(last.y - first.y + 1);
    }
    return cells;
}

Grid::Walk Grid::start(std::span<const Bounds> boxes) const {
    Walk walk{std::vector<Window>(levels_.size() * boxes.size()), std::vector<Walker>(4 * boxes.size())};
    std::uint32_t window = 0;
    std::size_t count = 0;
    for (std::uint32_t level = 0; level < levels_.size(); ++level) {
        for (std::uint32_t box = 0; box < boxes.size(); ++box, ++window) {
            const Steps first = levels_[level].steps_to(boxes[box].min - levels_[level].size);
            const Steps last = levels_[level].steps_to(boxes[box].max);
            walk.windows[window] = {box, wrapped(first.x), wrapped(first.y), saturated(last.x - first.x),
                                    saturated(last.y - first.y)};
            for (std::int64_t y = first.cell().y; y <= last.cell().y; ++y) {
                for (std::int64_t x = first.cell().x; x <= last.cell().x; ++x) {
                    if (count == walk.walkers.size()) {
                        walk.walkers.resize(2 * count);
                    }
                    walk.walkers[count++] = {window, bucket_of(level, {x, y})};
                }
            }
        }
    }
    // As in `file`, the misses come in a loop of their own.
    std::size_t walking = 0;
    for (const Walker walker : std::span(walk.walkers).first(count)) {
        const std::uint32_t head = heads_[walker.slot];
        walk.walkers[walking] = {walker.window, head};
        walking += static_cast<std::size_t>(head != none);
    }
    walk.walkers.resize(walking);
    return walk;
}

void Grid::advance(Walk& walk, std::vector<Touch>& touches) const {
    for (const Walker walker : walk.walkers) {
        prefetch(&entries_[walker.slot]);
    }
    touches.resize(walk.walkers.size());
    std::size_t touching = 0;
    std::size_t walking = 0;
    // Both lists are written always and kept sometimes, which leaves no branch to guess wrong.
    for (const Walker walker : walk.walkers) {
        const Entry entry = entries_[walker.slot];
        const Window& window = walk.windows[walker.window];
        touches[touching] = {window.box, walker.slot};
        touching += static_cast<std::size_t>(wrapped(entry.x - window.x) <= window.width) &
                    static_cast<std::size_t>(wrapped(entry.y - window.y) <= window.height);
        walk.walkers[walking] = {walker.window, entry.next};
        walking += static_cast<std::size_t>(entry.next != none);
    }
    touches.resize(touching);
    walk.walkers.resize(walking);
}

}  // namespace graze::picking

#pragma once

/// Finds the members near a place. They are sorted by cell, so those of a row of cells lie together in memory.

#include <algorithm>
#include <bit>

#include "math/pose.hpp"
#include "state/swarm.hpp"

namespace graze {

/// The column or row of a coordinate. What lies beyond the range of whole floats shares the outermost.
inline std::int32_t cell_at(float coordinate, float scale) {
    constexpr float outermost = 1 << 24;
    const float cells = clamped(coordinate * scale, -outermost, outermost);
    const auto whole = static_cast<std::int32_t>(cells);
    return whole - (cells < static_cast<float>(whole) ? 1 : 0);
}

/// Columns and rows, the last included.
struct CellRange {
    std::int32_t left = 0;
    std::int32_t top = 0;
    std::int32_t right = -1;
    std::int32_t bottom = -1;

    static CellRange of(const Bounds& region, float scale) {
        return {cell_at(region.min.x, scale), cell_at(region.min.y, scale), cell_at(region.max.x, scale),
                cell_at(region.max.y, scale)};
    }
    [[nodiscard]] std::int64_t width() const { return std::max(right - left + 1, 0); }
    [[nodiscard]] std::int64_t height() const { return std::max(bottom - top + 1, 0); }
    [[nodiscard]] std::int64_t area() const { return width() * height(); }
    friend bool operator==(const CellRange&, const CellRange&) = default;
};

/// Each row of cells starts a golden section of the buckets after the last (Knuth's Fibonacci hashing). So in a
/// rectangle of any proportions no two cells share a bucket, until it has about half as many cells as there are
/// buckets.
class Buckets {
public:
    /// The cells must have been sorted.
    explicit Buckets(const Cells& cells)
        : starts_(cells.starts.data()),
          mask_(static_cast<std::uint32_t>(cells.starts.size()) - 2),
          stride_(0x9E3779B9U >> std::countl_zero(mask_) | 1) {}

    [[nodiscard]] std::uint32_t size() const { return mask_ + 1; }
    [[nodiscard]] std::uint32_t of(std::int32_t column, std::int32_t row) const {
        return (static_cast<std::uint32_t>(row) * stride_ + static_cast<std::uint32_t>(column)) & mask_;
    }

    /// The members of one row of a range that is narrower than `size`, from left to right. It takes two runs where the
    /// buckets wrap around.
    struct Runs {
        std::uint32_t begin;
        std::uint32_t end;
        std::uint32_t wrapped_end;
    };
    [[nodiscard]] Runs runs(const CellRange& range, std::int32_t row) const {
        const std::uint32_t first = of(range.left, row);
        const std::uint32_t end = first + static_cast<std::uint32_t>(range.right - range.left) + 1;
        return {starts_[first], starts_[std::min(end, size())], end > size() ? starts_[end - size()] : 0};
    }

private:
    const std::uint32_t* starts_;
    std::uint32_t mask_;
    std::uint32_t stride_;
};

/// Memory for `sort_into_cells`.
struct SortMemory {
    Array<Member> members;
    std::vector<std::uint32_t> buckets;
};

/// Also drops the removed members. A counting sort, which is stable.
void sort_into_cells(Population& population, float cell_size, SortMemory& memory);

/// Calls `visit(place)` for each living member whose centre is in `region` or crossed it in the last step, and for some
/// others. A member may come more than once.
template <class Visit>
void for_each_near(const Population& population, const Bounds& region, const Visit& visit) {
    const auto visit_run = [&](std::size_t begin, std::size_t end) {
        for (std::size_t place = begin; place < end; ++place) {
            if (population.members[place].is_alive()) {
                visit(static_cast<std::uint32_t>(place));
            }
        }
    };
    const Cells& cells = population.cells;
    const float slack = cells.slack + 2 * rounding_at(cells.slack + extent_of(region.min) + extent_of(region.max));
    const CellRange range = CellRange::of(grown(region, slack), cells.scale);
    if (range.height() >= cells.sorted() || 2 * range.area() >= static_cast<std::int64_t>(cells.starts.size())) {
        visit_run(0, population.members.size());
        return;
    }
    const Buckets buckets(cells);
    for (std::int32_t row = range.top; row <= range.bottom; ++row) {
        const Buckets::Runs runs = buckets.runs(range, row);
        visit_run(runs.begin, runs.end);
        visit_run(0, runs.wrapped_end);
    }
    visit_run(cells.sorted(), population.members.size());
}

}  // namespace graze

#pragma once

#include <cstdint>
#include <vector>

#include "math/vector.hpp"
#include "picking/scan.hpp"

namespace graze::picking {

/// An index of units that is quick to build: a hashed grid for each power of two in size, in which a unit is filed
/// once, by its top left corner. Cells follow the units' sizes and not the field's, so clusters and outliers cost
/// nothing extra.
class Grid {
public:
    void build(const FlatBounds& units);

    /// About how many cells `visit` would look at.
    [[nodiscard]] float cells_in(const Bounds& box) const;

    /// Calls `found(slot)` for each unit whose bounds touch `box`; more than once, if two cells share a bucket.
    template <class Found>
    void visit(const Bounds& box, const Found& found) const {
        for (const Level& level : levels_) {
            const Cell first = level.cell_of(box.min - level.size);
            const Cell last = level.cell_of(box.max);
            for (std::int32_t y = first.y; y <= last.y; ++y) {
                for (std::int32_t x = first.x; x <= last.x; ++x) {
                    for (std::uint32_t slot = heads_[bucket_of(level, {x, y})]; slot != none;) {
                        const Entry& entry = entries_[slot];
                        if (overlap(entry.bounds, box)) {
                            found(slot);
                        }
                        slot = entry.next;
                    }
                }
            }
        }
    }

private:
    static constexpr std::uint32_t none = 0xFFFFFFFF;

    struct Cell {
        std::int32_t x;
        std::int32_t y;
    };
    struct Level {
        /// No unit of the level is wider or higher.
        Vec2 size;
        Vec2 cells_per_pixel;
        std::uint32_t salt = 0;

        /// Truncation makes the cells around zero twice as wide, which does no harm.
        [[nodiscard]] Cell cell_of(Vec2 point) const {
            constexpr float furthest = 0x1p29F;
            return {static_cast<std::int32_t>(clamped(point.x * cells_per_pixel.x, -furthest, furthest)),
                    static_cast<std::int32_t>(clamped(point.y * cells_per_pixel.y, -furthest, furthest))};
        }
    };
    struct Entry {
        Bounds bounds;
        std::uint32_t next;
    };

    /// Neighbours in a row stay neighbours in memory.
    [[nodiscard]] std::uint32_t bucket_of(const Level& level, Cell cell) const {
        const std::uint32_t row = (static_cast<std::uint32_t>(cell.y) + level.salt) * 0x9E3779B1U >> row_shift_;
        return (row + static_cast<std::uint32_t>(cell.x)) & bucket_mask_;
    }

    std::vector<Level> levels_;
    std::vector<std::uint32_t> heads_;
    std::vector<Entry> entries_;
    std::uint32_t bucket_mask_ = 0;
    int row_shift_ = 0;
};

}  // namespace graze::picking

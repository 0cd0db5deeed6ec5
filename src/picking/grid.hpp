#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "base/array.hpp"
#include "math/vector.hpp"
#include "picking/scan_kernels.hpp"

namespace graze::picking {

/// A unit, and one of a batch of boxes.
struct Touch {
    std::uint32_t box;
    std::uint32_t slot;
};

/// An index of units that is quick to build: a hashed grid for each class of size, in which a unit is filed once, by
/// its top left corner. Cells follow the units' sizes and not the field's, so clusters and outliers cost nothing extra.
class Grid {
public:
    /// Must be called before `file` if a unit has been added, removed or resized.
    void classify(const FlatBounds& units);
    void file(const FlatBounds& units);

    /// How many cells `visit` would look at.
    [[nodiscard]] double cells_in(const Bounds& box) const;

    /// Calls `found(span<const Touch>)` until it has given every unit whose bounds touch a box. It also gives some
    /// that are only near, and some twice. The cells' lists are walked abreast, so that their cache misses overlap.
    template <class Found>
    void visit(std::span<const Bounds> boxes, const Found& found) const {
        Walk walk = start(boxes);
        for (std::vector<Touch> touches; !walk.walkers.empty();) {
            advance(walk, touches);
            found(touches);
        }
    }

private:
    static constexpr std::uint32_t none = 0xFFFFFFFF;
    static constexpr std::uint8_t no_level = 0xFF;
    /// A cell is 16 steps wide and high.
    static constexpr int step_bits = 4;

    struct Steps {
        std::int64_t x;
        std::int64_t y;

        [[nodiscard]] Steps cell() const { return {x >> step_bits, y >> step_bits}; }
    };
    struct Level {
        /// No unit of the level is wider or higher.
        Vec2 size;
        Vec2 steps_per_pixel;

        [[nodiscard]] Steps steps_to(Vec2 point) const;
    };
    /// Small, as the build and the walks both wait on memory. The corner is in steps, and wraps around.
    struct Entry {
        std::uint32_t next;
        std::uint16_t x;
        std::uint16_t y;
    };
    /// Where the corner of a unit of one level lies if the unit touches a box. It wraps as entries do.
    struct Window {
        std::uint32_t box;
        std::uint16_t x;
        std::uint16_t y;
        std::uint16_t width;
        std::uint16_t height;
    };
    struct Walker {
        std::uint32_t window;
        std::uint32_t slot;
    };
    struct Walk {
        std::vector<Window> windows;
        std::vector<Walker> walkers;
    };

    [[nodiscard]] std::uint32_t bucket_of(std::uint32_t level, Steps cell) const;
    [[nodiscard]] Walk start(std::span<const Bounds> boxes) const;
    /// Replaces `touches` with the walkers that are in their windows, and moves each on, dropping those at an end.
    void advance(Walk& walk, std::vector<Touch>& touches) const;

    std::vector<Level> levels_;
    std::vector<std::uint8_t> unit_levels_;
    std::vector<std::uint32_t> heads_;
    std::vector<Entry> entries_;
    /// How many of a 32-bit hash's bits a bucket's number lacks.
    std::size_t spare_bits_ = 0;
};

}  // namespace graze::picking

#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

namespace graze {

/// A cell's links have a bit for each side, in this order.
enum Side : std::uint8_t { right_side, lower_side, left_side, upper_side };

constexpr bool is_linked(std::uint8_t links, int side) {
    return (links >> side & 1) != 0;
}

/// The links of a rectangle of cells, row by row. None leads out of it.
struct Links {
    std::span<const std::uint8_t> cells;
    std::uint32_t width = 0;

    [[nodiscard]] std::array<std::uint32_t, 4> offsets() const { return {1, width, 0 - 1U, 0 - width}; }
};

/// The number of links from each cell to the nearest seed. The breadth-first search goes only as far as it is asked to.
class DistanceField {
public:
    static constexpr std::uint16_t unreached = 0xFFFF;

    DistanceField(const Links& links, std::span<const std::uint32_t> seeds);

    /// Makes the cell's distance final, and so all smaller ones. Greater ones may be too great.
    void reach(const Links& links, std::uint32_t cell) {
        while (distances_[cell] > level_ && !is_finished()) {
            expand(links);
        }
    }
    void reach_all(const Links& links) {
        while (!is_finished()) {
            expand(links);
        }
    }
    std::uint16_t operator[](std::uint32_t cell) const { return distances_[cell]; }

    /// After the links of these cells changed. It forgets just the distances that rested on a lost link, as Ramalingam
    /// and Reps do, and takes the search up again from there.
    void repair(const Links& links, std::span<const std::uint32_t> changed);

private:
    [[nodiscard]] bool is_finished() const { return front_.empty() && waiting_.empty(); }
    [[nodiscard]] std::uint16_t least_beside(const Links& links, std::uint32_t cell) const;
    void expand(const Links& links);

    std::vector<std::uint16_t> distances_;
    std::uint16_t level_ = 0;
    std::vector<std::uint32_t> front_;    ///< Cells at `level_` whose neighbours have yet to be looked at.
    std::vector<std::uint64_t> waiting_;  ///< Likewise at later levels: the level, then the cell. The least is last.
    std::vector<std::uint32_t> next_;
};

}  // namespace graze

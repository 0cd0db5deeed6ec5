#pragma once

/// A sparse, symmetric, positive definite matrix with a block of 3 by 3 for each body and for each joined pair, solved
/// by Cholesky's method. It is in doubles, as it holds masses beside stiffnesses that are millions of times as large.

#include <array>
#include <cstdint>
#include <span>
#include <vector>

namespace graze {

/// Along X, along Y, and about the centre.
using Triple = std::array<double, 3>;
using Block = std::array<Triple, 3>;

constexpr double dot(const Triple& a, const Triple& b) {
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}
constexpr void add_scaled(Triple& sum, const Triple& part, double scale) {
    sum = {sum[0] + part[0] * scale, sum[1] + part[1] * scale, sum[2] + part[2] * scale};
}
constexpr void add_product(Block& sum, const Triple& column, const Triple& row, double scale) {
    for (std::size_t line = 0; line < 3; ++line) {
        add_scaled(sum[line], row, column[line] * scale);
    }
}

/// Columns that are joined to no others.
struct ColumnRange {
    std::uint32_t begin = 0;
    std::uint32_t end = 0;
};

class BlockMatrix {
public:
    [[nodiscard]] std::uint32_t size() const { return static_cast<std::uint32_t>(columns_.size()); }
    /// Drops the columns from `count` on.
    void truncate(std::uint32_t count);
    /// Adds a column with blocks in `rows`, which are later ones, and in those that factoring will fill. It uses up
    /// `rows`. Returns how many products of blocks factoring the column takes.
    std::uint32_t add_column(std::vector<std::uint32_t>& rows);

    /// Threads may work on different ranges at once.
    void zero(ColumnRange range);
    Block& diagonal(std::uint32_t column) { return columns_[column].diagonal; }
    /// For a row below the diagonal that the column has.
    Block& at(std::uint32_t row, std::uint32_t column);
    void factor(ColumnRange range);
    /// Replaces the range's `values` with the solution.
    void solve(ColumnRange range, std::span<Triple> values) const;

private:
    static constexpr std::uint32_t none = UINT32_MAX;

    struct Column {
        Block diagonal{};         ///< Once factored, a lower triangle with its diagonal inverted.
        std::uint32_t begin = 0;  ///< Among `entries_`.
        std::uint32_t end = 0;
        std::uint32_t next_child = none;
    };
    struct Entry {
        Block block{};
        std::uint32_t row = 0;
    };

    std::vector<Column> columns_;
    std::vector<Entry> entries_;
    /// For each column, also one that is yet to come: the last column whose first row it is.
    std::vector<std::uint32_t> last_children_;
};

}  // namespace graze

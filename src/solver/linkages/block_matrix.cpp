#include "solver/linkages/block_matrix.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace graze {
namespace {

/// Rounding can leave nothing of a pivot.
double inverse_root(double pivot, double whole) {
    return 1 / std::sqrt(std::max({pivot, 1e-13 * whole, 1e-60}));
}

void factor_block(Block& it) {
    it[0][0] = inverse_root(it[0][0], it[0][0]);
    it[1][0] *= it[0][0];
    it[2][0] *= it[0][0];
    it[1][1] = inverse_root(it[1][1] - it[1][0] * it[1][0], it[1][1]);
    it[2][1] = (it[2][1] - it[2][0] * it[1][0]) * it[1][1];
    it[2][2] = inverse_root(it[2][2] - it[2][0] * it[2][0] - it[2][1] * it[2][1], it[2][2]);
}

void substitute_forward(const Block& lower, Triple& value) {
    value[0] *= lower[0][0];
    value[1] = (value[1] - lower[1][0] * value[0]) * lower[1][1];
    value[2] = (value[2] - lower[2][0] * value[0] - lower[2][1] * value[1]) * lower[2][2];
}

void substitute_back(const Block& lower, Triple& value) {
    value[2] *= lower[2][2];
    value[1] = (value[1] - lower[2][1] * value[2]) * lower[1][1];
    value[0] = (value[0] - lower[1][0] * value[1] - lower[2][0] * value[2]) * lower[0][0];
}

void subtract_image(Triple& value, const Block& block, const Triple& of) {
    value = {value[0] - dot(block[0], of), value[1] - dot(block[1], of), value[2] - dot(block[2], of)};
}

/// Subtracts `left` times the transpose of `right`.
void subtract_product(Block& sum, const Block& left, const Block& right) {
    for (std::size_t line = 0; line < 3; ++line) {
        subtract_image(sum[line], right, left[line]);
    }
}

}  // namespace

void BlockMatrix::truncate(std::uint32_t count) {
    columns_.resize(count);
    entries_.resize(count > 0 ? columns_.back().end : 0);
    last_children_.resize(count, none);
}

/// A column also gets the rows of those whose first row it is: its children in the elimination tree.
std::uint32_t BlockMatrix::add_column(std::vector<std::uint32_t>& rows) {
    const std::uint32_t own = size();
    last_children_.resize(std::max<std::size_t>(last_children_.size(), own + 1), none);
    for (std::uint32_t child = last_children_[own]; child != none; child = columns_[child].next_child) {
        for (std::uint32_t entry = columns_[child].begin + 1; entry < columns_[child].end; ++entry) {
            rows.push_back(entries_[entry].row);
        }
    }
    std::ranges::sort(rows);
    rows.erase(std::unique(rows.begin(), rows.end()), rows.end());
    Column& column = columns_.emplace_back();
    column.begin = static_cast<std::uint32_t>(entries_.size());
    for (const std::uint32_t row : rows) {
        entries_.push_back({.row = row});
    }
    column.end = static_cast<std::uint32_t>(entries_.size());
    if (!rows.empty()) {
        last_children_.resize(std::max<std::size_t>(last_children_.size(), rows.front() + 1), none);
        column.next_child = std::exchange(last_children_[rows.front()], own);
    }
    const std::uint32_t count = column.end - column.begin;
    return count * (count + 1) / 2;
}

void BlockMatrix::zero(ColumnRange range) {
    for (std::uint32_t column = range.begin; column < range.end; ++column) {
        columns_[column].diagonal = {};
    }
    for (std::uint32_t entry = columns_[range.begin].begin; entry < columns_[range.end - 1].end; ++entry) {
        entries_[entry].block = {};
    }
}

Block& BlockMatrix::at(std::uint32_t row, std::uint32_t column) {
    Entry* entry = &entries_[columns_[column].begin];
    while (entry->row != row) {
        ++entry;
    }
    return entry->block;
}

void BlockMatrix::factor(ColumnRange range) {
    for (Column& column : std::span(columns_).subspan(range.begin, range.end - range.begin)) {
        factor_block(column.diagonal);
        for (std::uint32_t entry = column.begin; entry < column.end; ++entry) {
            auto& [block, row] = entries_[entry];
            for (Triple& line : block) {
                substitute_forward(column.diagonal, line);
            }
            subtract_product(diagonal(row), block, block);
            for (std::uint32_t above = column.begin; above < entry; ++above) {
                subtract_product(at(row, entries_[above].row), block, entries_[above].block);
            }
        }
    }
}

void BlockMatrix::solve(ColumnRange range, std::span<Triple> values) const {
    for (std::uint32_t own = range.begin; own < range.end; ++own) {
        const Column& column = columns_[own];
        substitute_forward(column.diagonal, values[own]);
        for (std::uint32_t entry = column.begin; entry < column.end; ++entry) {
            subtract_image(values[entries_[entry].row], entries_[entry].block, values[own]);
        }
    }
    for (std::uint32_t own = range.end; own-- > range.begin;) {
        const Column& column = columns_[own];
        for (std::uint32_t entry = column.begin; entry < column.end; ++entry) {
            for (std::size_t line = 0; line < 3; ++line) {
                add_scaled(values[own], entries_[entry].block[line], -values[entries_[entry].row][line]);
            }
        }
        substitute_back(column.diagonal, values[own]);
    }
}

}  // namespace graze

#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "base/slots.hpp"

namespace graze {

/// A list of indices in a `ListPool`. A list of one keeps that item in `start`, and needs no storage.
struct List {
    std::uint32_t start = 0;
    std::uint32_t size = 0;
};

/// Many short lists in one flat array, so that a snapshot of them all is one copy.
class ListPool {
public:
    /// Valid until any list of the pool changes size, or `list` itself moves.
    [[nodiscard]] std::span<const std::uint32_t> operator[](const List& list) const {
        return {list.size <= 1 ? &list.start : items_.data() + list.start, list.size};
    }
    std::span<std::uint32_t> edit(List& list) {
        return {list.size <= 1 ? &list.start : items_.data() + list.start, list.size};
    }

    /// Keeps the items that still fit.
    void resize(List& list, std::uint32_t size);
    void push(List& list, std::uint32_t item);

    void insert_sorted(List& list, std::uint32_t item);
    /// `item` must be there.
    void erase_sorted(List& list, std::uint32_t item);
    [[nodiscard]] bool has_sorted(const List& list, std::uint32_t item) const {
        const std::span<const std::uint32_t> items = (*this)[list];
        return !items.empty() && items[last_not_above(items, item)] == item;
    }

    [[nodiscard]] std::size_t bytes() const { return bytes_of(items_); }

private:
    /// A binary search with no branch to mispredict; 0 if all are above.
    static std::size_t last_not_above(std::span<const std::uint32_t> items, std::uint32_t item) {
        std::size_t base = 0;
        for (std::size_t rest = items.size(); rest > 1; rest -= rest / 2) {
            base = items[base + rest / 2] <= item ? base + rest / 2 : base;
        }
        return base;
    }

    std::uint32_t take_block(std::uint32_t order);

    std::vector<std::uint32_t> items_;
    /// For each power of two, one more than the start of a free block, whose first item links the next likewise.
    std::array<std::uint32_t, 32> free_blocks_{};
};

}  // namespace graze

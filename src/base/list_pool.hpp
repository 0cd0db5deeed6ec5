#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cassert>
#include <cstdint>
#include <span>
#include <tuple>
#include <vector>

#include "base/changed_pages.hpp"

namespace graze {

/// A list of indices in a `ListPool`.
template <class Index>
struct List {
    /// The only item of a list of one, which needs no storage. Otherwise its number is where the items start.
    Index head{};
    std::uint32_t size = 0;
};

/// Many short lists in one flat array, which a snapshot copies by the page.
template <class Index>
class ListPool {
public:
    /// Valid until any list of the pool changes size, or `list` itself moves.
    [[nodiscard]] std::span<const Index> operator[](const List<Index>& list) const {
        assert(holds(list));
        return {list.size <= 1 ? &list.head : items_.data() + number_of(list.head), list.size};
    }
    std::span<Index> edit(List<Index>& list) {
        assert(holds(list));
        if (changed_.watches(0) && list.size > 1) {
            changed_.note_run(number_of(list.head), list.size);
        }
        return {list.size <= 1 ? &list.head : items_.data() + number_of(list.head), list.size};
    }
    /// Whether the list lies within the pool.
    [[nodiscard]] bool holds(const List<Index>& list) const {
        return list.size <= 1 || number_of(list.head) + (std::uint64_t{1} << order_of(list.size)) <= items_.size();
    }

    /// Keeps the items that still fit.
    void resize(List<Index>& list, std::uint32_t size) {
        if (order_of(size) == order_of(list.size)) {
            list.size = size;
        } else {
            relocate(list, size);
        }
    }

    void push(List<Index>& list, Index item) {
        resize(list, list.size + 1);
        edit(list).back() = item;
    }

    void insert_sorted(List<Index>& list, Index item) {
        assert(!has_sorted(list, item));
        resize(list, list.size + 1);
        const std::span<Index> items = edit(list);
        std::size_t place = items.size() - 1;
        if (constexpr std::size_t many = 128; place > many) [[unlikely]] {
            const auto above = std::upper_bound(items.begin(), items.end() - 1, item);
            std::copy_backward(above, items.end() - 1, items.end());
            *above = item;
            return;
        }
        for (; place > 0 && items[place - 1] > item; --place) {
            items[place] = items[place - 1];
        }
        items[place] = item;
    }

    void erase_sorted(List<Index>& list, Index item) {
        assert(has_sorted(list, item));
        const std::span<Index> items = edit(list);
        const std::span<Index> tail = items.subspan(last_not_above(items, item));
        std::copy(tail.begin() + 1, tail.end(), tail.begin());
        resize(list, list.size - 1);
    }

    [[nodiscard]] bool has_sorted(const List<Index>& list, Index item) const {
        const std::span<const Index> items = (*this)[list];
        return !items.empty() && items[last_not_above(items, item)] == item;
    }

    /// For snapshots.
    std::vector<Index>& items() { return items_; }
    std::array<std::uint32_t, 32>& free_blocks() { return free_blocks_; }
    ChangedPages<64>& changed() { return changed_; }

    /// As `Slots::members`.
    [[nodiscard]] auto members() const {
        const auto& [items, free_blocks, changed] = *this;
        return std::tie(items, free_blocks, changed);
    }

private:
    /// The power of two of the block that holds `size` items; 0 for no block.
    static std::uint32_t order_of(std::uint32_t size) {
        return size <= 1 ? 0 : static_cast<std::uint32_t>(std::bit_width((size - 1) | 3U));
    }

    /// A binary search with no branch to mispredict; 0 if all are above.
    static std::size_t last_not_above(std::span<const Index> items, Index item) {
        std::size_t base = 0;
        for (std::size_t rest = items.size(); rest > 1; rest -= rest / 2) {
            base = items[base + rest / 2] <= item ? base + rest / 2 : base;
        }
        return base;
    }

    std::uint32_t take_block(std::uint32_t order) {
        if (free_blocks_[order] == 0) {
            items_.resize(items_.size() + (1U << order));
            return static_cast<std::uint32_t>(items_.size()) - (1U << order);
        }
        const std::uint32_t start = free_blocks_[order] - 1;
        free_blocks_[order] = number_of(items_[start]);
        return start;
    }

    void relocate(List<Index>& list, std::uint32_t size) {
        List<Index> resized{Index{size <= 1 ? 0 : take_block(order_of(size))}, size};
        std::copy_n(edit(list).begin(), std::min(size, list.size), edit(resized).begin());
        if (list.size > 1) {
            std::uint32_t& first_free = free_blocks_[order_of(list.size)];
            items_[number_of(list.head)] = Index{first_free};
            first_free = number_of(list.head) + 1;
        }
        list = resized;
    }

    std::vector<Index> items_;
    /// For each power of two, one more than the start of a free block, whose first item links the next likewise.
    std::array<std::uint32_t, 32> free_blocks_{};
    ChangedPages<64> changed_;
};

/// A pool for each type of index. The type of a list chooses among them.
template <class... Indices>
struct ListPools : ListPool<Indices>... {
    using ListPool<Indices>::operator[]...;
    using ListPool<Indices>::edit...;
    using ListPool<Indices>::holds...;
    using ListPool<Indices>::resize...;
    using ListPool<Indices>::push...;
    using ListPool<Indices>::insert_sorted...;
    using ListPool<Indices>::erase_sorted...;
    using ListPool<Indices>::has_sorted...;

    [[nodiscard]] auto members() const { return std::tie(static_cast<const ListPool<Indices>&>(*this)...); }
};

}  // namespace graze

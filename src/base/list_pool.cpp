#include "base/list_pool.hpp"

#include <algorithm>
#include <bit>
#include <cassert>

namespace graze {
namespace {

/// The power of two of the block that holds `size` items; 0 for no block.
std::uint32_t order_of(std::uint32_t size) {
    return size <= 1 ? 0 : static_cast<std::uint32_t>(std::bit_width((size - 1) | 3U));
}

}  // namespace

std::uint32_t ListPool::take_block(std::uint32_t order) {
    if (free_blocks_[order] == 0) {
        items_.resize(items_.size() + (1U << order));
        return static_cast<std::uint32_t>(items_.size()) - (1U << order);
    }
    const std::uint32_t start = free_blocks_[order] - 1;
    free_blocks_[order] = items_[start];
    return start;
}

void ListPool::resize(List& list, std::uint32_t size) {
    const std::uint32_t old_order = order_of(list.size);
    const std::uint32_t order = order_of(size);
    if (order == old_order) {
        list.size = size;
        return;
    }
    List resized{order == 0 ? 0 : take_block(order), size};
    std::copy_n(edit(list).begin(), std::min(size, list.size), edit(resized).begin());
    if (old_order != 0) {
        items_[list.start] = free_blocks_[old_order];
        free_blocks_[old_order] = list.start + 1;
    }
    list = resized;
}

void ListPool::push(List& list, std::uint32_t item) {
    resize(list, list.size + 1);
    edit(list).back() = item;
}

void ListPool::insert_sorted(List& list, std::uint32_t item) {
    resize(list, list.size + 1);
    const std::span<std::uint32_t> items = edit(list);
    std::size_t place = items.size() - 1;
    for (; place > 0 && items[place - 1] > item; --place) {
        items[place] = items[place - 1];
    }
    items[place] = item;
}

void ListPool::erase_sorted(List& list, std::uint32_t item) {
    assert(has_sorted(list, item));
    const std::span<std::uint32_t> items = edit(list);
    const std::span<std::uint32_t> tail = items.subspan(last_not_above(items, item));
    std::copy(tail.begin() + 1, tail.end(), tail.begin());
    resize(list, list.size - 1);
}

}  // namespace graze

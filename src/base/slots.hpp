#pragma once

#include <cassert>
#include <cstdint>
#include <span>
#include <tuple>
#include <vector>

#include "base/indices.hpp"

namespace graze {

/// Hands out the indices of one or more parallel arrays, and reuses those that come back.
template <class Index>
class Slots {
public:
    Slots() = default;
    Slots(std::uint32_t size, std::vector<Index> free) : free_(std::move(free)), size_(size) {}

    /// Grows `arrays` as needed. The items at the new index have their default values.
    template <class... Arrays>
    Index take(Arrays&... arrays) {
        assert(((arrays.size() == size_) && ...));
        if (free_.empty()) {
            (arrays.emplace_back(), ...);
            return Index{size_++};
        }
        const Index index = free_.back();
        free_.pop_back();
        ((arrays[index] = typename Arrays::value_type{}), ...);
        return index;
    }
    void release(Index index) {
        assert(number_of(index) < size_ && in_use() > 0);
        free_.push_back(index);
    }

    /// Adds free slots up to `size`. They are taken after those that are free already.
    void grow(std::uint32_t size) {
        free_.insert(free_.begin(), size - size_, Index{});
        for (std::uint32_t place = 0; place < size - size_; ++place) {
            free_[place] = Index{size - 1 - place};
        }
        size_ = size;
    }
    /// Takes the free slots that the caller has filled.
    template <class IsFilled>
    void take_if(const IsFilled& is_filled) {
        std::erase_if(free_, is_filled);
    }

    [[nodiscard]] std::uint32_t size() const { return size_; }
    [[nodiscard]] std::uint32_t in_use() const { return size_ - static_cast<std::uint32_t>(free_.size()); }
    [[nodiscard]] std::span<const Index> free() const { return free_; }

    /// For state/fields.hpp. The binding fails to compile if it leaves a member out.
    [[nodiscard]] auto members() const {
        const auto& [free, size] = *this;
        return std::tie(free, size);
    }

private:
    std::vector<Index> free_;
    std::uint32_t size_ = 0;
};

}  // namespace graze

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

    /// Makes `size` the number of slots, and works out anew which are free.
    template <class IsFree>
    void rebuild(std::uint32_t size, const IsFree& is_free) {
        size_ = size;
        free_.clear();
        for (std::uint32_t number = size; number-- > 0;) {
            if (is_free(Index{number})) {
                free_.push_back(Index{number});
            }
        }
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

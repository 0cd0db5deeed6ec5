#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "base/array.hpp"

namespace graze {

inline constexpr std::uint32_t no_index = 0xFFFFFFFF;

/// Hands out the indices of one or more parallel arrays, and reuses those that come back.
class Slots {
public:
    /// Grows `arrays` as needed. The items at the new index have their default values.
    template <class... Arrays>
    std::uint32_t take(Arrays&... arrays) {
        if (free_.empty()) {
            (arrays.emplace_back(), ...);
            return size_++;
        }
        const std::uint32_t index = free_.back();
        free_.pop_back();
        ((arrays[index] = typename Arrays::value_type{}), ...);
        return index;
    }
    void release(std::uint32_t index) { free_.push_back(index); }

    /// Makes `size` the number of slots, and works out anew which are free.
    template <class IsFree>
    void rebuild(std::uint32_t size, const IsFree& is_free) {
        size_ = size;
        free_.clear();
        for (std::uint32_t index = size; index-- > 0;) {
            if (is_free(index)) {
                free_.push_back(index);
            }
        }
    }

    [[nodiscard]] std::uint32_t in_use() const { return size_ - static_cast<std::uint32_t>(free_.size()); }
    [[nodiscard]] std::size_t bytes() const { return bytes_of(free_); }

private:
    std::vector<std::uint32_t> free_;
    std::uint32_t size_ = 0;
};

}  // namespace graze

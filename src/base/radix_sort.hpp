#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <numeric>
#include <vector>

namespace graze {

/// Rises with `value`, and is the same for both zeros.
inline std::uint32_t sortable_bits(float value) {
    const auto bits = std::bit_cast<std::uint32_t>(value + 0.0F);
    return bits >> 31 != 0 ? ~bits : bits | 1U << 31;
}

/// For tens of thousands of keys, several times as fast as `std::sort`.
inline void radix_sort(std::vector<std::uint64_t>& keys) {
    constexpr int digit_bits = 11;
    constexpr std::uint64_t digit_mask = (1 << digit_bits) - 1;
    if (keys.size() < 512) {
        std::sort(keys.begin(), keys.end());
        return;
    }
    std::uint64_t differing = 0;
    for (const std::uint64_t key : keys) {
        differing |= key ^ keys[0];
    }
    std::vector<std::uint64_t> sorted(keys.size());
    while (differing != 0) {
        const int shift = std::countr_zero(differing);
        differing &= ~(digit_mask << shift);
        std::array<std::uint32_t, digit_mask + 1> starts{};
        for (const std::uint64_t key : keys) {
            ++starts[key >> shift & digit_mask];
        }
        std::exclusive_scan(starts.begin(), starts.end(), starts.begin(), 0U);
        for (const std::uint64_t key : keys) {
            sorted[starts[key >> shift & digit_mask]++] = key;
        }
        keys.swap(sorted);
    }
}

}  // namespace graze

#pragma once

#include <cstddef>
#include <cstdint>
#include <iterator>
#include <span>

#include "graze/math.hpp"

namespace graze::test {

/// Random choices that are the same on every platform, from a seed or from a fuzzer's bytes.
/// Compilers order a call's arguments as they like, so roll once per expression, or within braces.
class Dice {
public:
    explicit Dice(std::uint64_t seed) : state_(seed) {}
    /// Each roll takes two bytes. Past the last, rolls come from a seed.
    explicit Dice(std::span<const std::uint8_t> bytes) : bytes_(bytes) {}

    [[nodiscard]] bool has_bytes() const { return bytes_.size() >= 2; }

    std::uint32_t below(std::size_t count) { return static_cast<std::uint32_t>(roll() % count); }
    bool one_in(std::uint32_t count) { return below(count) == count - 1; }
    float between(float low, float high) { return low + (high - low) * (static_cast<float>(roll()) / 65536); }
    Vec2 within(float reach) { return {between(-reach, reach), between(-reach, reach)}; }
    std::uint32_t bits() {
        const std::uint32_t high = roll();
        return high << 16 | roll();
    }
    template <class Items>
    auto& among(Items& items) {
        return items[below(std::size(items))];
    }

private:
    /// From 0 to 65,535. The generator is a linear congruential one with Knuth's constants.
    std::uint32_t roll() {
        if (has_bytes()) {
            const auto rolled = static_cast<std::uint32_t>(bytes_[0] | bytes_[1] << 8);
            bytes_ = bytes_.subspan(2);
            return rolled;
        }
        state_ = state_ * 6364136223846793005ULL + 1442695040888963407ULL;
        return static_cast<std::uint32_t>(state_ >> 48);
    }

    std::uint64_t state_ = 0;
    std::span<const std::uint8_t> bytes_;
};

}  // namespace graze::test

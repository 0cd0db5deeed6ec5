#pragma once

#include <bit>
#include <cstdint>

#include "graze/math.hpp"

namespace graze {

/// Mixes values into 64 bits, alike on every platform. Zeros of either sign count as one value.
class Hasher {
public:
    template <class... Values>
    Hasher& add(const Values&... values) {
        (mix(values), ...);
        return *this;
    }
    [[nodiscard]] std::uint64_t value() const { return hash_; }

private:
    void mix(std::uint64_t word) {
        hash_ = (hash_ ^ word) * 0x9E3779B97F4A7C15ULL;
        hash_ ^= hash_ >> 29;
    }
    static std::uint64_t bits_of(float value) { return std::bit_cast<std::uint32_t>(value + 0.0F); }
    void mix(std::uint32_t word) { mix(std::uint64_t{word}); }
    void mix(bool flag) { mix(static_cast<std::uint64_t>(flag)); }
    void mix(float value) { mix(bits_of(value)); }
    void mix(Vec2 v) { mix(bits_of(v.x) << 32 | bits_of(v.y)); }
    void mix(const Transform& map) { add(map.x, map.y, map.origin); }

    std::uint64_t hash_ = 0x243F6A8885A308D3ULL;
};

}  // namespace graze

#pragma once

// Written by `graze_determinism --print`.

#include <cstdint>

inline constexpr std::uint64_t recorded_hashes[] = {
    0xcdbcf3f762c06dc2,  // pile
    0x02fac3fbe095d683,  // joints
    0x3ed15d8a517edb3b,  // areas
    0x6cba7cd34371be2b,  // characters
    0x5e3002494c1217a9,  // ccd
    0x62512397d8ce92d4,  // swarms
    0xc2a954d8a391dcf6,  // machines
};
inline constexpr std::uint64_t recorded_bytes_hash = 0x6e5f020f8ee5dc4b;

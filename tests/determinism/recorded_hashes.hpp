#pragma once

// Written by `graze_determinism --print`.

#include <cstdint>

inline constexpr std::uint64_t recorded_hashes[] = {
    0xa4934511af2bba5f,  // pile
    0xb6f2dcb5efb78d4b,  // joints
    0x7f2f2a87abcae707,  // areas
    0xf5d794cc830eccbf,  // characters
    0x043d0d0ef93c6e54,  // ccd
};

#pragma once

// Written by `graze_determinism --print`.

#include <cstdint>

inline constexpr std::uint64_t recorded_hashes[] = {
    0x2bfe8ae65459dd07,  // pile
    0xb6f2dcb5efb78d4b,  // joints
    0x7f2f2a87abcae707,  // areas
    0xf5d794cc830eccbf,  // characters
    0x8a0e0a883339bbab,  // ccd
};

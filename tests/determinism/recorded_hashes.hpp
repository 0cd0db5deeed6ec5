#pragma once

// Written by `graze_determinism --print`.

#include <cstdint>

inline constexpr std::uint64_t recorded_hashes[] = {
    0x057147f1ecc016ff,  // pile
    0x5e67f5cbbbeaf1c9,  // joints
    0xc7b99f31fca6b96f,  // areas
    0x2d392efe6a1de234,  // characters
    0xf6e34404a6998bb7,  // ccd
};

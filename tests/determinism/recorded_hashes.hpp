#pragma once

// Written by `graze_determinism --print`.

#include <cstdint>

inline constexpr std::uint64_t recorded_hashes[] = {
    0x0c1764fc6806f84a,  // pile
    0x5e67f5cbbbeaf1c9,  // joints
    0x46e6e7c3864e1e54,  // areas
    0x2d392efe6a1de234,  // characters
    0x3bb3a1a1e655b9bf,  // ccd
};

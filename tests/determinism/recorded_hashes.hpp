#pragma once

// Written by `graze_determinism --print`.

#include <cstdint>

inline constexpr std::uint64_t recorded_hashes[] = {
    0xa3336024e2d6608f,  // pile
    0x17277af08e8364a9,  // joints
    0xc7b99f31fca6b96f,  // areas
    0x2d392efe6a1de234,  // characters
    0x4a61c38f14140838,  // ccd
};

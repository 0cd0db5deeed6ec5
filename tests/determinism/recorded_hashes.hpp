#pragma once

// Written by `graze_determinism --print`.

#include <cstdint>

inline constexpr std::uint64_t recorded_hashes[] = {
    0x0041034a295bb1f4,  // pile
    0x7dfb0d0864cb0302,  // joints
    0x77cce49c1ecddc2c,  // areas
    0x5d9b8fad89e3f0ec,  // characters
    0xd43109a63670971c,  // ccd
    0xa3fc69d67ea9195d,  // swarms
};
inline constexpr std::uint64_t recorded_bytes_hash = 0x50fc0e5247bb4858;

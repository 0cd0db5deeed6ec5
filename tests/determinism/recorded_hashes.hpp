#pragma once

// Written by `graze_determinism --print`.

#include <cstdint>

inline constexpr std::uint64_t recorded_hashes[] = {
    0x2669e5436cb0d99c,  // pile
    0x588f000ee50849dc,  // joints
    0xc7b99f31fca6b96f,  // areas
    0x2d392efe6a1de234,  // characters
    0x89d547b4be20b203,  // ccd
    0x48f5f24449952a94,  // swarms
};

#pragma once

// Written by `graze_determinism --print`.

#include <cstdint>

inline constexpr std::uint64_t recorded_hashes[] = {
    0x52ab021d2b6fc143,  // pile
    0x6d16210abff3ee47,  // joints
    0x7f2f2a87abcae707,  // areas
    0xfa60c8bc9f333d4e,  // characters
    0x42f4318a832811ee,  // ccd
};

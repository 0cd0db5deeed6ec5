#pragma once

// Written by `graze_determinism --print`.

#include <cstdint>

inline constexpr std::uint64_t recorded_hashes[] = {
    0x8bab52b99f47d338,  // pile
    0xd048933091ca55e2,  // joints
    0x46e6e7c3864e1e54,  // areas
    0xf467d42f5cb97112,  // characters
    0xdc28c2a281f93694,  // ccd
};

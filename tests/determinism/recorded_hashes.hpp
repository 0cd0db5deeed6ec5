#pragma once
#include <cstdint>
inline constexpr std::uint64_t recorded_hashes[] = {0, 0, 0, 0, 0};

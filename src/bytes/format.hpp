#pragma once

/// The state as bytes.

#include <span>
#include <vector>

#include "graze/world.hpp"
#include "state/state.hpp"

namespace graze {

std::vector<std::uint8_t> write_state(const State& state, const UserDataMap& map);

/// Fills a blank `state`, and returns null; or returns why not. All links are checked, and the settings are not.
const char* read_state(std::span<const std::uint8_t> bytes, const UserDataMap& map, State& state);

/// Of all that comes before the last eight bytes, which hold it.
std::uint64_t checksum_of(std::span<const std::uint8_t> bytes);

}  // namespace graze

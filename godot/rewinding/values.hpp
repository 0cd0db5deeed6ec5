#pragma once

/// The values that a game may have tracked: those that mean the same in another process.

#include <optional>

#include "binding/variant.hpp"

namespace graze::gd {

inline std::uint64_t mixed(std::uint64_t hash, std::uint64_t word) {
    hash = (hash + word + 1) * 0xD6E8FEB86659FD93ULL;
    return hash ^ hash >> 32;
}

/// The same on every platform. Empty if the value is or holds an Object, a Callable, a Signal or a RID, or holds
/// itself.
[[nodiscard]] std::optional<std::uint64_t> hash_of(const Variant& value);

/// A copy that shares no array or dictionary with `value`.
[[nodiscard]] Variant deep_copy(const Variant& value);

}  // namespace graze::gd

#pragma once

#include "rollback/archive.hpp"

namespace graze {

/// As `World::hash`.
std::uint64_t hash_motion(const State& state);
/// The same, of a state whose tables are those of `pages`. It looks only at the pages that are new to it.
std::uint64_t hash_motion(const State& state, Archive& archive, const Pages& pages);

/// Of every field in state/fields.hpp, and of the shapes. Unlike `hash_motion`, it depends on user data and on where
/// lists lie in their pools, which threads can change. It tells whether one world has changed at all.
std::uint64_t fingerprint(const State& state);

}  // namespace graze

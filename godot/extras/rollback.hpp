#pragma once

/// The singleton's methods for stepping a space by hand, and for taking it back.

#include "binding/class.hpp"
#include "generated/extras/engine.hpp"

namespace graze::gd {

using SnapshotRef = RefOf<"GrazeSnapshot">;

void register_snapshot_class();

void space_step(Rid space, float delta);
[[nodiscard]] SnapshotRef space_save(Rid space);
engine::global::Error space_restore(Rid space, const SnapshotRef& snapshot);
[[nodiscard]] std::int64_t space_hash(Rid space);

}  // namespace graze::gd

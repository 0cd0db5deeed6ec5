#pragma once

#include "graze/hardware.hpp"

namespace graze::gd {

/// Godot's WorkerThreadPool, for worlds and pickers to share.
[[nodiscard]] Executor& worker_pool();

/// Finds how many threads the pool has. Call it at the start, before a script can change the setting that sized it.
void measure_worker_pool();

/// Waits until the pool holds none of our tasks, so that the library can be unloaded.
void drain_worker_pool();

}  // namespace graze::gd

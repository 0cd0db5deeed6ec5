#pragma once

#include <memory>

#include "graze/world.hpp"
#include "math/simd.hpp"
#include "rollback/snapshot.hpp"
#include "state/core.hpp"
#include "step/scratch.hpp"
#include "swarms/work.hpp"

namespace graze {

/// All that a `World` holds.
struct detail::Engine : Core {
    explicit Engine(const Hardware& hardware)
        : Core(kernels_for<TreeKernels>(choose_simd(hardware.simd))),
          scratch(choose_simd(hardware.simd)),
          swarm_scratch(choose_simd(hardware.simd)),
          threads(hardware) {}

    static Engine& of(const World& world) { return *world.core_; }

    Scratch scratch;
    SwarmScratch swarm_scratch;
    Threads threads;
    Snapshots snapshots;
};

}  // namespace graze

#pragma once

#include <memory>

#include "graze/world.hpp"
#include "math/simd.hpp"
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
    /// Tells this world's snapshots from others'. They share it, so its address is never used twice.
    std::shared_ptr<const int> identity = std::make_shared<const int>();
};

}  // namespace graze

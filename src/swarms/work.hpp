#pragma once

/// What stepping the swarms needs beside the state, and what it leaves to be read.

#include "swarms/crowd_kernels.hpp"
#include "swarms/paths.hpp"

namespace graze {

struct SwarmWork {
    SortMemory sorting;
    Walkers walkers;
    Paths paths;
    std::uint32_t generation = 0;  ///< Of the swarm that the events are of.
    std::vector<MemberId> arrivals;
    std::vector<BulletHit> hits;
};

/// What one thread finds in one swarm.
struct alignas(64) SwarmOutput {
    std::vector<MemberId> arrivals;
    std::vector<BulletHit> hits;
    std::uint32_t ended = 0;
    float slack = 0;
    float fastest_walk = 0;
};

struct SwarmScratch {
    explicit SwarmScratch(Simd simd) : kernels(kernels_for<CrowdKernels>(simd)) {}

    const CrowdKernels& kernels;
    ArrayBy<SwarmIndex, SwarmWork> works;
    Travels travels;
    Level level;
    /// Those that are enabled and have members.
    std::vector<SwarmIndex> crowds;
    std::vector<SwarmIndex> bullets;
    std::vector<Neighbours> neighbours;
    std::vector<SwarmIndex> targets;
    std::vector<std::pair<MemberId, std::uint32_t>> hit_keys;
    std::array<SwarmOutput, max_team_size> outputs;
};

struct SwarmStep {
    Core& core;
    Swarms& swarms;
    SwarmScratch& scratch;
    Team& team;
    float seconds;

    [[nodiscard]] std::span<SwarmOutput> outputs() const { return std::span(scratch.outputs).first(team.size()); }
};

}  // namespace graze

#pragma once

#include <cstddef>
#include <cstdint>

#include "base/team.hpp"

namespace graze::bench {

/// Calls `work(index, worker)` for all below `count`, so that a peer's queries get the threads that Graze's do.
template <class Work>
void share(const Threads& threads, std::size_t count, const Work& work) {
    constexpr std::uint32_t grain = 256;
    threads.run(count > grain, [&](Team& team) {
        team.for_each(count, grain, [&](Slice slice) {
            for (std::uint32_t index = slice.begin; index < slice.end; ++index) {
                work(index, slice.worker);
            }
        });
    });
}

}  // namespace graze::bench

#pragma once

#include <algorithm>
#include <atomic>
#include <cstddef>
#include <cstdint>
#include <memory>

#include "graze/hardware.hpp"

namespace graze {

/// The most threads that ever share one job.
inline constexpr int max_team_size = 16;

/// Part of a loop, and the thread (below `max_team_size`) that runs it.
struct Slice {
    std::uint32_t begin;
    std::uint32_t end;
    int worker;
};

/// Threads that stay together for many short loops. Helpers spin between loops, as waking a thread costs more
/// than one colour of the solver. The leader never waits for a helper that holds no slice.
class Team {
public:
    explicit Team(int size = 1) : size_(size) {}

    [[nodiscard]] int size() const { return size_; }

    /// Calls `body(Slice)` for [0, grain), [grain, 2 * grain) and so on up to `count`, in any order. The slices do
    /// not depend on the team's size, so output kept per slice can be merged alike for any number of threads.
    template <class Body>
    void for_each(std::size_t count, std::uint32_t grain, const Body& body) {
        const auto total = static_cast<std::uint32_t>(count);
        if (size_ == 1 || total <= grain) {
            for (std::uint32_t begin = 0; begin < total; begin += grain) {
                body(Slice{begin, std::min(total, begin + grain), 0});
            }
            return;
        }
        share({total, grain, &body, [](const void* it, Slice slice) { (*static_cast<const Body*>(it))(slice); }});
    }

    /// A helper's whole life: takes slices until the leader calls `dismiss`.
    void help(int worker);
    void dismiss() { dismissed_.store(true, std::memory_order_release); }

private:
    struct Loop {
        std::uint32_t count;
        std::uint32_t grain;
        const void* body;
        void (*call)(const void*, Slice);
    };
    /// The slices that a worker starts on, so that it meets the same data in loop after loop.
    /// `range` packs the next slice with the end.
    struct alignas(64) Share {
        std::atomic<std::uint64_t> range{0};
    };

    void share(const Loop& loop);
    bool work(int worker);
    std::uint32_t drain(Share& share, int worker, bool from_back);

    Share shares_[max_team_size];
    alignas(64) std::atomic<std::uint32_t> unfinished_{0};
    alignas(64) std::atomic<bool> dismissed_{false};
    int size_;
    Loop loop_{};
};

/// The threads that a `Hardware` asks for.
class Threads {
public:
    explicit Threads(const Hardware& hardware);

    /// Calls `job(Team&)` on this thread. Helpers join only if the job is `large` enough to repay waking them.
    template <class Job>
    void run(bool large, const Job& job) const {
        if (!large || count_ == 1) {
            Team alone;
            job(alone);
            return;
        }
        run_together(&job, [](const void* it, Team& team) { (*static_cast<const Job*>(it))(team); });
    }

private:
    void run_together(const void* job, void (*call)(const void*, Team&)) const;

    std::unique_ptr<Executor> own_pool_;
    Executor* executor_;
    int count_;
};

}  // namespace graze

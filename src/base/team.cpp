#include "base/team.hpp"

#include <chrono>
#include <cstdlib>
#include <thread>

#include "base/platform.hpp"
#include "base/thread_pool.hpp"

namespace graze {
namespace {

/// Spins briefly, then lets other threads run: the one that we wait for may need this core.
class Backoff {
public:
    void pause() {
        if (++spins_ > 400) {
            std::this_thread::yield();
            return;
        }
        spin_pause();
    }

private:
    std::uint32_t spins_ = 0;
};

int threads_from_environment() {
    const char* text = std::getenv("GRAZE_THREADS");
    return text == nullptr ? 0 : static_cast<int>(std::clamp<long>(std::strtol(text, nullptr, 10), 0, max_team_size));
}

int choose_count(int wanted, const Executor& executor) {
    wanted = wanted > 0 ? wanted : threads_from_environment();
    // Beyond this many, waiting at each of the solver's colours costs more than the threads give.
    constexpr int most_by_default = 8;
    return std::clamp(wanted > 0 ? wanted : std::min(executor.thread_count(), most_by_default), 1, max_team_size);
}

/// One job as an executor sees it. It finishes whatever the executor does with its tasks.
struct SharedJob {
    Team team;
    const void* job;
    void (*call)(const void*, Team&);
    std::thread::id caller = std::this_thread::get_id();
    std::atomic<bool> begun{false};

    /// An exception must not unwind the job while other threads use it.
    static void run_task(void* context, int worker) noexcept {
        SharedJob& it = *static_cast<SharedJob*>(context);
        if (worker == 0) {
            it.lead();
        } else if (worker > 0 && worker < it.team.size() && it.await_leader()) {
            it.team.help(worker);
        }
    }

    void lead() {
        if (!begun.exchange(true)) {
            call(job, team);
            team.dismiss();
        }
    }

    /// False if task 0 may be waiting for this one, as in a pool that runs its tasks inline or one after another.
    [[nodiscard]] bool await_leader() const {
        if (std::this_thread::get_id() == caller) {
            return false;
        }
        const auto deadline = std::chrono::steady_clock::now() + std::chrono::microseconds(200);
        for (Backoff backoff; !begun && std::chrono::steady_clock::now() < deadline;) {
            backoff.pause();
        }
        return begun;
    }
};

}  // namespace

void Team::share(const Loop& loop) {
    loop_ = loop;
    const std::uint64_t slices = (loop.count + loop.grain - 1) / loop.grain;
    const auto workers = static_cast<std::uint64_t>(size_);
    unfinished_.store(static_cast<std::uint32_t>(slices), std::memory_order_relaxed);
    for (std::uint64_t worker = 0; worker < workers; ++worker) {
        const std::uint64_t first = slices * worker / workers;
        const std::uint64_t end = slices * (worker + 1) / workers;
        shares_[worker].range.store(end << 32 | first, std::memory_order_release);
    }
    work(0);
    for (Backoff backoff; unfinished_.load(std::memory_order_acquire) != 0;) {
        backoff.pause();
    }
}

/// Runs slices of `share` until none is left. The owner takes from the front and thieves from the back.
std::uint32_t Team::drain(Share& share, int worker, bool from_back) {
    std::uint32_t done = 0;
    std::uint64_t range = share.range.load(std::memory_order_relaxed);
    while (static_cast<std::uint32_t>(range) < range >> 32) {
        const std::uint64_t rest = from_back ? range - (1ULL << 32) : range + 1;
        if (!share.range.compare_exchange_weak(range, rest, std::memory_order_acquire, std::memory_order_relaxed)) {
            continue;
        }
        const std::uint32_t begin = static_cast<std::uint32_t>(from_back ? rest >> 32 : range) * loop_.grain;
        loop_.call(loop_.body, {begin, std::min(loop_.count, begin + loop_.grain), worker});
        ++done;
        range = rest;
    }
    return done;
}

bool Team::work(int worker) {
    std::uint32_t done = drain(shares_[worker], worker, false);
    for (int offset = 1; offset < size_; ++offset) {
        done += drain(shares_[(worker + offset) % size_], worker, true);
    }
    if (done > 0) {
        unfinished_.fetch_sub(done, std::memory_order_release);
    }
    return done > 0;
}

void Team::help(int worker) {
    for (Backoff backoff; !dismissed_.load(std::memory_order_acquire);) {
        const std::uint64_t range = shares_[worker].range.load(std::memory_order_relaxed);
        if (static_cast<std::uint32_t>(range) < range >> 32 && work(worker)) {
            backoff = {};
        } else {
            backoff.pause();
        }
    }
}

Threads::Threads(const Hardware& hardware)
    : own_pool_(hardware.executor == nullptr ? make_thread_pool() : nullptr),
      executor_(hardware.executor == nullptr ? own_pool_.get() : hardware.executor),
      count_(choose_count(hardware.threads, *executor_)) {}

void Threads::run_together(const void* job, void (*call)(const void*, Team&)) const {
    SharedJob shared{Team(count_), job, call};
    executor_->run(count_, SharedJob::run_task, &shared);
    shared.lead();  // In case the executor dropped task 0.
}

}  // namespace graze

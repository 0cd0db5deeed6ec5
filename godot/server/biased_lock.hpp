#pragma once

#include <atomic>
#include <cstdint>
#include <mutex>
#include <shared_mutex>

#include "base/platform.hpp"
#include "server/process_barrier.hpp"

namespace graze::gd {

enum class Intent : std::uint8_t { read, write };

/// A re-entrant readers-writer lock that costs the thread that made it two plain stores, while no other thread calls.
/// A newcomer pays for both sides with a barrier across the process (Dice, Huang and Yang's asymmetric Dekker
/// synchronisation). All then share an ordinary lock, until the others have been quiet for a while.
///
/// A thread holds one such lock at a time. A nested guard keeps the outer one's hold, so it must not write under a
/// read.
class BiasedLock {
public:
    class Guard;

    /// With no barrier, or once it has failed, this is an ordinary lock for the owner too.
    explicit BiasedLock(ProcessBarrier* barrier = ProcessBarrier::of_system());

    [[nodiscard]] bool on_owner_thread() const { return thread_identity() == owner_; }

private:
    enum class Hold : std::uint8_t { by_bias, nested, shared, exclusive };

    Hold enter(Intent intent) {
        if (on_owner_thread()) [[likely]] {
            if (owner_inside_.load(std::memory_order_relaxed)) [[unlikely]] {
                return Hold::nested;
            }
            owner_inside_.store(true, std::memory_order_relaxed);
            ProcessBarrier::meet();
            if (biased_.load(std::memory_order_acquire)) [[likely]] {
                return Hold::by_bias;
            }
            owner_inside_.store(false, std::memory_order_release);
        }
        return lock(intent);
    }

    void leave(Hold hold) {
        if (hold == Hold::by_bias) [[likely]] {
            owner_inside_.store(false, std::memory_order_release);
        } else {
            unlock(hold);
        }
    }

    Hold lock(Intent intent);
    void unlock(Hold hold);
    void revoke_bias();

    decltype(thread_identity()) owner_ = thread_identity();
    std::atomic<bool> owner_inside_ = false;
    std::atomic<bool> biased_ = false;
    bool can_bias_ = false;
    ProcessBarrier* barrier_;
    /// Guards the bias and `quiet_calls_`, and keeps a stream of readers from starving a writer.
    std::mutex gate_;
    std::shared_mutex mutex_;
    int quiet_calls_ = 0;
};

class BiasedLock::Guard {
public:
    Guard(BiasedLock& lock, Intent intent) : lock_(lock), hold_(lock.enter(intent)) {}
    Guard(const Guard&) = delete;
    Guard& operator=(const Guard&) = delete;
    ~Guard() { lock_.leave(hold_); }

private:
    BiasedLock& lock_;
    Hold hold_;
};

}  // namespace graze::gd

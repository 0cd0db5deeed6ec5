#include "server/biased_lock.hpp"

#include <chrono>

#ifdef _WIN32
#include <windows.h>
#else
#include <linux/membarrier.h>
#include <sys/syscall.h>
#include <unistd.h>
#endif

namespace graze::gd {
namespace {

/// So many locked calls cost the owner several times what one barrier does.
constexpr int quiet_calls_before_bias = 1000;

thread_local bool this_thread_holds_lock = false;

#ifdef _WIN32
bool has_process_barrier() {
    return true;
}

void prepare_process_barrier() {}

void process_barrier() {
    FlushProcessWriteBuffers();
}
#else
bool has_process_barrier() {
    const long commands = syscall(SYS_membarrier, MEMBARRIER_CMD_QUERY, 0);
    return commands > 0 && (commands & MEMBARRIER_CMD_PRIVATE_EXPEDITED) != 0;
}

/// Takes milliseconds, so it is left to the first other thread, before that holds anyone up.
void prepare_process_barrier() {
    [[maybe_unused]] static const long once = syscall(SYS_membarrier, MEMBARRIER_CMD_REGISTER_PRIVATE_EXPEDITED, 0);
}

void process_barrier() {
    syscall(SYS_membarrier, MEMBARRIER_CMD_PRIVATE_EXPEDITED, 0);
}
#endif

}  // namespace

BiasedLock::BiasedLock() : can_bias_(has_process_barrier()) {
    biased_ = can_bias_;
}

BiasedLock::Hold BiasedLock::lock(Intent intent) {
    if (this_thread_holds_lock) {
        return Hold::nested;
    }
    this_thread_holds_lock = true;
    if (on_owner_thread()) {
        const std::lock_guard turn(gate_);
        mutex_.lock();
        biased_ = can_bias_ && ++quiet_calls_ >= quiet_calls_before_bias;
        return Hold::exclusive;
    }
    prepare_process_barrier();
    const std::lock_guard turn(gate_);
    revoke_bias();
    if (intent == Intent::read) {
        mutex_.lock_shared();
        return Hold::shared;
    }
    mutex_.lock();
    return Hold::exclusive;
}

void BiasedLock::unlock(Hold hold) {
    if (hold == Hold::nested) {
        return;
    }
    this_thread_holds_lock = false;
    if (hold == Hold::shared) {
        mutex_.unlock_shared();
    } else {
        mutex_.unlock();
    }
}

void BiasedLock::revoke_bias() {
    quiet_calls_ = 0;
    if (!biased_.exchange(false)) {
        return;
    }
    process_barrier();
    while (owner_inside_.load(std::memory_order_acquire)) {
        std::this_thread::sleep_for(std::chrono::microseconds(20));
    }
}

}  // namespace graze::gd

#include "server/biased_lock.hpp"

#include <chrono>
#include <thread>

namespace graze::gd {
namespace {

/// So many locked calls cost the owner several times what one barrier does.
constexpr int quiet_calls_before_bias = 1000;

/// All that the barrier does is to make the owner's last store visible now. A processor does that by itself within
/// microseconds, and at the latest at the next timer interrupt.
constexpr std::chrono::milliseconds wait_in_place_of_barrier{50};

thread_local bool this_thread_holds_lock = false;

}  // namespace

BiasedLock::BiasedLock(ProcessBarrier* barrier)
    : biased_(barrier != nullptr), can_bias_(barrier != nullptr), barrier_(barrier) {}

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
    if (barrier_ != nullptr) {
        barrier_->prepare();
    }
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
    if (!barrier_->run()) {
        can_bias_ = false;
        std::this_thread::sleep_for(wait_in_place_of_barrier);
    }
    while (owner_inside_.load(std::memory_order_acquire)) {
        std::this_thread::sleep_for(std::chrono::microseconds(20));
    }
}

}  // namespace graze::gd

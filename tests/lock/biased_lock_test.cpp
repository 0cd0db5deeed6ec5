#include "server/biased_lock.hpp"

#include <gtest/gtest.h>

#include <chrono>
#include <latch>
#include <vector>

namespace graze::gd {
namespace {

/// More than the owner needs to win its bias back.
constexpr int many_calls = 2000;

/// Counts its runs. It is the system's barrier if it `works`, and otherwise one that the system refuses.
class CountedBarrier final : public ProcessBarrier {
public:
    explicit CountedBarrier(bool works) : works_(works) {}

    bool run() override {
        ++runs;
        return works_ && ProcessBarrier::of_system()->run();
    }

    std::atomic<int> runs = 0;

private:
    bool works_;
};

/// Two plain numbers that are equal whenever no writer is inside.
class Ledger {
public:
    explicit Ledger(ProcessBarrier* barrier) : lock(barrier) {}

    void write() {
        const BiasedLock::Guard guard(lock, Intent::write);
        credit = credit + 1;
        { const BiasedLock::Guard nested(lock, Intent::read); }
        debit = debit + 1;
    }

    void read() {
        const BiasedLock::Guard guard(lock, Intent::read);
        torn_reads += credit != debit ? 1 : 0;
    }

    BiasedLock lock;
    /// Volatile, so that the compiler keeps the moment at which they differ.
    volatile std::int64_t credit = 0;
    volatile std::int64_t debit = 0;
    std::atomic<int> torn_reads = 0;
};

void write_on_another_thread(Ledger& ledger) {
    std::thread([&ledger] { ledger.write(); }).join();
}

void write_many_times(Ledger& ledger) {
    for (int call = 0; call < many_calls; ++call) {
        ledger.write();
    }
}

/// The owner never pauses. The visitors do, until it has its bias back, so that most visits revoke it in mid-stride.
void expect_exclusion_under_stress(ProcessBarrier* barrier) {
    constexpr int visitors = 3;
    constexpr int visits = 300;
    Ledger ledger(barrier);
    std::atomic<int> visiting = visitors;
    std::atomic<std::int64_t> owner_writes = 0;
    const auto visit = [&] {
        for (int round = 0; round < visits; ++round) {
            for (const std::int64_t until = owner_writes + many_calls; owner_writes < until;) {
                std::this_thread::sleep_for(std::chrono::microseconds(50));
            }
            ledger.read();
            ledger.write();
        }
        --visiting;
    };
    std::vector<std::thread> threads(visitors);
    for (std::thread& thread : threads) {
        thread = std::thread(visit);
    }
    // Relaxed, as the counter must not order what only the lock should.
    for (std::int64_t writes = 1; visiting.load(std::memory_order_relaxed) > 0; ++writes) {
        ledger.write();
        owner_writes.store(writes, std::memory_order_relaxed);
    }
    for (std::thread& thread : threads) {
        thread.join();
    }

    EXPECT_EQ(ledger.torn_reads, 0);
    EXPECT_EQ(std::int64_t{ledger.credit}, owner_writes + visitors * visits);
    EXPECT_EQ(std::int64_t{ledger.debit}, owner_writes + visitors * visits);
}

class LockWithSystemBarrier : public testing::Test {
protected:
    void SetUp() override {
        if (ProcessBarrier::of_system() == nullptr) {
            GTEST_SKIP() << "this system has no process barrier";
        }
    }

    CountedBarrier barrier{true};
};

TEST_F(LockWithSystemBarrier, ExcludesThreadsThatKeepRevokingTheBias) {
    expect_exclusion_under_stress(&barrier);

    EXPECT_GT(barrier.runs, 10);
}

TEST_F(LockWithSystemBarrier, CostsOneBarrierEachTimeThatTheOwnerHasItsBias) {
    Ledger ledger(&barrier);
    write_many_times(ledger);
    EXPECT_EQ(barrier.runs, 0);

    write_on_another_thread(ledger);
    ledger.write();
    write_on_another_thread(ledger);
    EXPECT_EQ(barrier.runs, 1);

    write_many_times(ledger);
    write_on_another_thread(ledger);
    EXPECT_EQ(barrier.runs, 2);
}

TEST(LockWithNoBarrier, ExcludesThreads) {
    expect_exclusion_under_stress(nullptr);
}

TEST(LockWithARefusedBarrier, ExcludesThreadsAndNeverTakesItsBiasAgain) {
    CountedBarrier refused(false);

    expect_exclusion_under_stress(&refused);

    EXPECT_EQ(refused.runs, 1);
}

TEST(Lock, LetsTwoThreadsReadAtOnce) {
    BiasedLock lock;
    std::latch both_inside(2);
    std::atomic<int> finished = 0;
    const auto read = [&] {
        const BiasedLock::Guard guard(lock, Intent::read);
        both_inside.arrive_and_wait();
        ++finished;
    };

    std::thread first(read);
    std::thread second(read);
    first.join();
    second.join();

    EXPECT_EQ(finished, 2);
}

}  // namespace
}  // namespace graze::gd

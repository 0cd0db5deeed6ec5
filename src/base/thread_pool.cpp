#include "base/thread_pool.hpp"

#include <atomic>
#include <condition_variable>
#include <mutex>
#include <system_error>
#include <thread>
#include <vector>

#include "base/platform.hpp"

namespace graze {
namespace {

class ThreadPool final : public Executor {
public:
    ThreadPool() = default;
    ThreadPool(const ThreadPool&) = delete;
    ThreadPool& operator=(const ThreadPool&) = delete;

    ~ThreadPool() override {
        {
            const std::scoped_lock lock(mutex_);
            stopping_ = true;
        }
        wake_.notify_all();
        for (std::thread& thread : threads_) {
            thread.join();
        }
    }

    [[nodiscard]] int thread_count() const override { return static_cast<int>(std::thread::hardware_concurrency()); }

    void run(int count, Task task, void* context) override {
        const std::unique_lock turn(one_job_, std::try_to_lock);
        if (!turn.owns_lock()) {  // Another caller has the threads, and task 0 can do it all.
            task(context, 0);
            return;
        }
        grow_to(count - 1);
        offer(count - 1, task, context);
        wake_.notify_all();
        task(context, 0);
        offer(0, nullptr, nullptr);
        while (running_.load(std::memory_order_acquire) != 0) {
            std::this_thread::yield();
        }
    }

private:
    void offer(int tasks, Task task, void* context) {
        const std::scoped_lock lock(mutex_);
        untaken_ = tasks;
        task_ = task;
        context_ = context;
    }

    void start_threads(int count) {
        while (static_cast<int>(threads_.size()) < count) {
            threads_.emplace_back([this] { serve(); });
        }
    }

    void grow_to([[maybe_unused]] int count) {
#if defined(GRAZE_HAS_THREADS) && defined(GRAZE_HAS_EXCEPTIONS)
        try {
            start_threads(count);
        } catch (const std::system_error&) {
            return;  // The system has no thread to spare, so the caller's does more.
        }
#elif defined(GRAZE_HAS_THREADS)
        start_threads(count);
#endif
    }

    void serve() {
        std::unique_lock lock(mutex_);
        while (true) {
            wake_.wait(lock, [this] { return stopping_ || untaken_ > 0; });
            if (stopping_) {
                return;
            }
            const int index = untaken_--;
            const Task task = task_;
            void* const context = context_;
            running_.fetch_add(1, std::memory_order_relaxed);
            lock.unlock();
            task(context, index);
            running_.fetch_sub(1, std::memory_order_release);
            lock.lock();
        }
    }

    std::mutex one_job_;
    std::mutex mutex_;
    std::condition_variable wake_;
    std::vector<std::thread> threads_;
    std::atomic<int> running_{0};
    int untaken_ = 0;
    Task task_ = nullptr;
    void* context_ = nullptr;
    bool stopping_ = false;
};

}  // namespace

std::unique_ptr<Executor> make_thread_pool() {
    return std::make_unique<ThreadPool>();
}

}  // namespace graze

#include "binding/executor.hpp"

#include <algorithm>
#include <array>
#include <atomic>
#include <thread>

#include "generated/binding/engine.hpp"

namespace graze::gd {
namespace {

/// One group of tasks in the pool. The caller never waits for a task to start, as the game's own work may hold
/// every thread, or the caller may be one of them. So a job can outlive its call, and late tasks find it closed.
class Job {
public:
    /// False while it is in use, or the pool still holds its last tasks.
    bool claim() {
        if (claimed_.exchange(true)) {
            return false;
        }
        if (group_ != no_group && !engine::WorkerThreadPool::is_group_task_completed(group_)) {
            claimed_ = false;
            return false;
        }
        retire();
        return true;
    }

    void run(int count, Executor::Task task, void* context) {
        task_ = task;
        context_ = context;
        open_ = true;
        const String no_description;
        group_ = api.worker_thread_pool_add_native_group_task(Object::singleton("WorkerThreadPool"_name).pointer(),
                                                              help, this, count - 1, count - 1, 1, &no_description);
        task(context, 0);
        open_ = false;
        while (helpers_ != 0) {
            std::this_thread::yield();
        }
        claimed_ = false;
    }

    /// Godot frees a group only when it is waited for.
    void retire() {
        if (group_ != no_group) {
            engine::WorkerThreadPool::wait_for_group_task_completion(std::exchange(group_, no_group));
        }
    }

private:
    static constexpr std::int64_t no_group = -1;

    static void help(void* self, std::uint32_t index) {
        Job& job = *static_cast<Job*>(self);
        ++job.helpers_;
        if (job.open_) {
            job.task_(job.context_, static_cast<int>(index) + 1);
        }
        --job.helpers_;
    }

    std::atomic<bool> claimed_ = false;
    std::atomic<bool> open_ = false;
    std::atomic<int> helpers_ = 0;
    std::int64_t group_ = no_group;
    Executor::Task task_ = nullptr;
    void* context_ = nullptr;
};

/// The pool does not tell its size, so this works it out from what Godot made it of. The editor ignores the setting.
int count_pool_threads(int processors) {
    if (!engine::OS::has_feature("threads")) {
        return 0;
    }
    const int wanted =
        engine::ProjectSettings::get_setting_with_override("threading/worker_pool/max_threads").as<int>();
    return wanted < 0 || engine::Engine::is_editor_hint() ? processors : wanted;
}

class WorkerPool final : public Executor {
public:
    void measure() {
        processors_ = engine::OS::get_processor_count();
        pool_threads_ = count_pool_threads(processors_);
    }

    [[nodiscard]] int thread_count() const override { return std::min(pool_threads_ + 1, processors_); }

    void run(int count, Task task, void* context) override {
        // GRAZE_THREADS can ask for helpers that the pool lacks. With no thread, Godot would run them here, or abort.
        const bool has_helpers = count > 1 && pool_threads_ > 0;
        for (Job& job : jobs_) {
            if (has_helpers && job.claim()) {
                job.run(count, task, context);
                return;
            }
        }
        task(context, 0);
    }

    void drain() {
        for (Job& job : jobs_) {
            job.retire();
        }
    }

private:
    int processors_ = 1;
    int pool_threads_ = 0;
    /// With this many still waiting, the pool has no thread to spare.
    std::array<Job, 8> jobs_;
};

WorkerPool pool;

}  // namespace

Executor& worker_pool() {
    return pool;
}

void measure_worker_pool() {
    pool.measure();
}

void drain_worker_pool() {
    pool.drain();
}

}  // namespace graze::gd

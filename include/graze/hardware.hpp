#pragma once

/// Which threads and vector instructions Graze uses. Neither choice changes any result, only the time taken.

#include <cstdint>

namespace graze {

/// Lends Graze a game's own job system.
class Executor {
public:
    using Task = void (*)(void* context, int index);

    Executor() = default;
    Executor(const Executor&) = delete;
    Executor& operator=(const Executor&) = delete;
    virtual ~Executor() = default;

    /// How many threads are worth using, the calling one included.
    [[nodiscard]] virtual int thread_count() const = 0;

    /// Offers `task(context, 1)` to `task(context, count - 1)` to other threads, runs `task(context, 0)` on this one,
    /// and returns when none is running or still to start. Task 0 does whatever the others leave, so those may start
    /// late, or be dropped. One that is run before task 0 soon returns, having done nothing. It may be called from
    /// several threads at once.
    virtual void run(int count, Task task, void* context) = 0;
};

enum class Simd : std::uint8_t { automatic, scalar, sse4, avx2, avx512, neon, wasm };

/// The environment variables GRAZE_SIMD (a name from `Simd`) and GRAZE_THREADS replace the automatic choices.
struct Hardware {
    /// Instructions that the processor lacks give way to the widest that it has.
    Simd simd = Simd::automatic;
    /// The most threads to use, the calling one included, up to 16. Zero asks the executor, and takes up to 8.
    int threads = 0;
    /// Must outlive its users. Null gives each world or picker a pool of its own, started when first needed.
    Executor* executor = nullptr;
};

}  // namespace graze

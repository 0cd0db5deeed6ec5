#pragma once

#include <atomic>

#include "base/platform.hpp"

namespace graze::gd {

/// A memory barrier on every thread of the process at once.
class ProcessBarrier {
public:
    /// Null where the system refuses.
    [[nodiscard]] static ProcessBarrier* of_system();

    /// The other threads' half. Only Windows and Linux can do it for them, so elsewhere it is a real fence.
    static void meet() {
#if defined(GRAZE_ON_WINDOWS) || defined(GRAZE_ON_LINUX)
        std::atomic_signal_fence(std::memory_order_seq_cst);
#else
        std::atomic_thread_fence(std::memory_order_seq_cst);
#endif
    }

    /// Does the slow part of the first `run`, for a caller that holds nobody up yet.
    virtual void prepare() {}
    /// False if the system refused, as a sandbox or a lack of memory can make it.
    [[nodiscard]] virtual bool run() = 0;

protected:
    ~ProcessBarrier() = default;
};

}  // namespace graze::gd

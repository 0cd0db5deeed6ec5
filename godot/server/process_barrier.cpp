#include "server/process_barrier.hpp"

#if defined(GRAZE_ON_WINDOWS)
#include <windows.h>
#elif defined(GRAZE_ON_LINUX)
#include <linux/membarrier.h>
#include <sys/syscall.h>
#include <unistd.h>
#endif

namespace graze::gd {

#if defined(GRAZE_ON_WINDOWS)

namespace {

class WindowsBarrier final : public ProcessBarrier {
public:
    bool run() override {
        FlushProcessWriteBuffers();
        return true;
    }
};

}  // namespace

ProcessBarrier* ProcessBarrier::of_system() {
    static WindowsBarrier barrier;
    return &barrier;
}

#elif defined(GRAZE_ON_LINUX)

namespace {

long call_membarrier(int command) {
    return syscall(SYS_membarrier, command, 0, 0);
}

/// The first call takes milliseconds, which a game that never calls from another thread need not pay.
bool register_for_barriers() {
    static const bool is_registered = call_membarrier(MEMBARRIER_CMD_REGISTER_PRIVATE_EXPEDITED) == 0;
    return is_registered;
}

class LinuxBarrier final : public ProcessBarrier {
public:
    void prepare() override { register_for_barriers(); }
    bool run() override { return register_for_barriers() && call_membarrier(MEMBARRIER_CMD_PRIVATE_EXPEDITED) == 0; }
};

}  // namespace

ProcessBarrier* ProcessBarrier::of_system() {
    static LinuxBarrier barrier;
    const long commands = call_membarrier(MEMBARRIER_CMD_QUERY);
    return commands > 0 && (commands & MEMBARRIER_CMD_PRIVATE_EXPEDITED) != 0 ? &barrier : nullptr;
}

#else

namespace {

class PairedFence final : public ProcessBarrier {
public:
    bool run() override {
        meet();
        return true;
    }
};

}  // namespace

ProcessBarrier* ProcessBarrier::of_system() {
    static PairedFence barrier;
    return &barrier;
}

#endif

}  // namespace graze::gd

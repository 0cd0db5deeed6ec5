#pragma once

/// All that Graze knows of compilers, processors and systems. The rest is standard C++20, and asks the names given
/// here. The add-on includes this header too.

#include <atomic>
#include <cstdint>
#include <thread>

// Systems.

#if defined(_WIN32)
#define GRAZE_ON_WINDOWS
#elif defined(__linux__) && !defined(__ANDROID__)  // Android ends a process for a system call that it does not expect.
#define GRAZE_ON_LINUX
#endif

#if !defined(__EMSCRIPTEN__) || defined(__EMSCRIPTEN_PTHREADS__)
#define GRAZE_HAS_THREADS
#endif

#if defined(__cpp_exceptions)
#define GRAZE_HAS_EXCEPTIONS
#endif

// Processors.

#if defined(__x86_64__) || defined(_M_X64)
#define GRAZE_ON_X86_64
#endif

// Compilers.

#if defined(_MSC_VER) && !defined(__clang__)
#define GRAZE_WITH_MSVC
#include <intrin.h>
#define GRAZE_ALWAYS_INLINE __forceinline
#define GRAZE_NEVER_INLINE __declspec(noinline)
#define GRAZE_COLD __declspec(noinline)
#define GRAZE_STACK_POSITION() _AddressOfReturnAddress()
#else
#define GRAZE_ALWAYS_INLINE [[gnu::always_inline]] inline
#define GRAZE_NEVER_INLINE [[gnu::noinline]]
#define GRAZE_COLD [[gnu::cold]]
#define GRAZE_STACK_POSITION() __builtin_frame_address(0)
#endif

/// As a default argument, the bare name of the calling function. `std::source_location` gives its whole signature.
#define GRAZE_CALLER_NAME() __builtin_FUNCTION()

#if defined(GRAZE_ON_WINDOWS)
#define GRAZE_EXPORT __declspec(dllexport)
#else
#define GRAZE_EXPORT __attribute__((visibility("default")))
#endif

namespace graze {

/// Starts loading what is needed shortly. Any address is harmless.
inline void prefetch([[maybe_unused]] const void* address) {
#if !defined(GRAZE_WITH_MSVC)
    __builtin_prefetch(address);
#elif defined(GRAZE_ON_X86_64)
    _mm_prefetch(static_cast<const char*>(address), _MM_HINT_T0);
#endif
}

/// Tells the processor that this thread is waiting in a loop.
inline void spin_pause() {
#if defined(GRAZE_ON_X86_64) && defined(GRAZE_WITH_MSVC)
    _mm_pause();
#elif defined(GRAZE_ON_X86_64)
    __builtin_ia32_pause();
#endif
}

/// Atomic access to a plain byte. Clang's library has `std::atomic_ref` only from version 19.
template <std::memory_order order>
std::uint8_t load_byte(const std::uint8_t& byte) {
#if defined(GRAZE_WITH_MSVC)
    return std::atomic_ref(const_cast<std::uint8_t&>(byte)).load(order);
#else
    return __atomic_load_n(&byte, static_cast<int>(order));
#endif
}

template <std::memory_order order>
void store_byte(std::uint8_t& byte, std::uint8_t value) {
#if defined(GRAZE_WITH_MSVC)
    std::atomic_ref(byte).store(value, order);
#else
    __atomic_store_n(&byte, value, static_cast<int>(order));
#endif
}

/// Differs between any two running threads, and is the cheapest such value that the system has.
inline auto thread_identity() {
#if defined(GRAZE_ON_LINUX)
    return static_cast<const void*>(__builtin_thread_pointer());
#elif defined(GRAZE_HAS_THREADS)
    return std::this_thread::get_id();
#else
    return 0;
#endif
}

#if defined(GRAZE_ON_X86_64)

struct CpuidLeaf {
    std::uint32_t eax = 0;
    std::uint32_t ebx = 0;
    std::uint32_t ecx = 0;
    std::uint32_t edx = 0;
};

inline CpuidLeaf read_cpuid(std::uint32_t leaf) {
#if defined(GRAZE_WITH_MSVC)
    int words[4];
    __cpuidex(words, static_cast<int>(leaf), 0);
    const auto word = [&](int index) { return static_cast<std::uint32_t>(words[index]); };
    return {word(0), word(1), word(2), word(3)};
#else
    CpuidLeaf it;
    __asm__("cpuid" : "=a"(it.eax), "=b"(it.ebx), "=c"(it.ecx), "=d"(it.edx) : "a"(leaf), "c"(0));
    return it;
#endif
}

/// A bit for each set of registers that the system saves between threads. Only for a processor with OSXSAVE.
inline std::uint32_t read_saved_registers() {
#if defined(GRAZE_WITH_MSVC)
    return static_cast<std::uint32_t>(_xgetbv(0));
#else
    std::uint32_t low = 0;
    __asm__ volatile("xgetbv" : "=a"(low) : "c"(0) : "edx");
    return low;
#endif
}

#endif

}  // namespace graze

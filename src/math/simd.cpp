#include "math/simd.hpp"

#include <array>
#include <cstdlib>
#include <string_view>

#include "base/platform.hpp"

namespace graze {
namespace {

#if defined(GRAZE_ON_X86_64)

template <int... bits>
bool has_bits(std::uint32_t word) {
    return (((word >> bits & 1U) != 0) && ...);
}

/// Asks for every feature that Highway's target of that name may use. The bits are in Intel's manual, under CPUID.
Simd widest_of_processor() {
    constexpr int ssse3 = 9, fma = 12, sse41 = 19, sse42 = 20, osxsave = 27, avx = 28, f16c = 29;
    constexpr int bmi1 = 3, avx2 = 5, bmi2 = 8, avx512f = 16, avx512dq = 17, avx512bw = 30, avx512vl = 31;
    constexpr int xmm = 1, ymm = 2, masks = 5, zmm_upper_halves = 6, zmm_16_to_31 = 7;
    const std::uint32_t basic = read_cpuid(1).ecx;
    const std::uint32_t extended = read_cpuid(0).eax >= 7 ? read_cpuid(7).ebx : 0;
    const std::uint32_t saved = has_bits<osxsave>(basic) ? read_saved_registers() : 0;
    if (!has_bits<ssse3, sse41, sse42>(basic)) {
        return Simd::scalar;
    }
    if (!has_bits<fma, avx, f16c>(basic) || !has_bits<bmi1, avx2, bmi2>(extended) || !has_bits<xmm, ymm>(saved)) {
        return Simd::sse4;
    }
    const bool has_avx512 = has_bits<avx512f, avx512dq, avx512bw, avx512vl>(extended) &&
                            has_bits<masks, zmm_upper_halves, zmm_16_to_31>(saved);
    return has_avx512 ? Simd::avx512 : Simd::avx2;
}

bool processor_runs(Simd simd) {
    static const Simd widest = widest_of_processor();  // Asking takes microseconds in a virtual machine.
    return simd <= widest;
}

#else

/// Every arm64 processor has NEON, and a browser without SIMD refuses the whole module.
bool processor_runs(Simd /*simd*/) {
    return true;
}

#endif

struct Target {
    Simd simd;
    std::string_view name;
};

/// Those that this build has kernels for.
constexpr std::array widest_first {
#if defined(GRAZE_SIMD_AVX512)
    Target{Simd::avx512, "avx512"},
#endif
#if defined(GRAZE_SIMD_AVX2)
        Target{Simd::avx2, "avx2"},
#endif
#if defined(GRAZE_SIMD_SSE4)
        Target{Simd::sse4, "sse4"},
#endif
#if defined(GRAZE_SIMD_NEON)
        Target{Simd::neon, "neon"},
#endif
#if defined(GRAZE_SIMD_WASM)
        Target{Simd::wasm, "wasm"},
#endif
        Target{Simd::scalar, "scalar"},
};

}  // namespace

Simd choose_simd(Simd wanted) {
    const char* named = wanted == Simd::automatic ? std::getenv("GRAZE_SIMD") : nullptr;
    Simd widest = Simd::automatic;
    for (const auto& [simd, name] : widest_first) {
        if (!processor_runs(simd)) {
            continue;
        }
        if (simd == wanted || (named != nullptr && name == named)) {
            return simd;
        }
        widest = widest == Simd::automatic ? simd : widest;
    }
    return widest;
}

}  // namespace graze

#include "math/simd.hpp"

#include <array>
#include <cstdlib>
#include <string_view>
#include <utility>

namespace graze {
namespace {

/// Asks for every feature that Highway's target of that name may use.
bool is_available(Simd simd) {
#if defined(GRAZE_SIMD_X86)
    const bool sse4 = __builtin_cpu_supports("sse4.2");
    const bool avx2 =
        sse4 && __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi2") && __builtin_cpu_supports("fma");
    const bool avx512 = avx2 && __builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512vl") &&
                        __builtin_cpu_supports("avx512dq") && __builtin_cpu_supports("avx512bw");
    return (simd == Simd::sse4 && sse4) || (simd == Simd::avx2 && avx2) || (simd == Simd::avx512 && avx512) ||
           simd == Simd::scalar;
#elif defined(GRAZE_SIMD_NEON)
    return simd == Simd::neon || simd == Simd::scalar;
#else
    return simd == Simd::scalar;
#endif
}

constexpr std::array<std::pair<Simd, std::string_view>, 5> widest_first{{{Simd::avx512, "avx512"},
                                                                         {Simd::avx2, "avx2"},
                                                                         {Simd::sse4, "sse4"},
                                                                         {Simd::neon, "neon"},
                                                                         {Simd::scalar, "scalar"}}};

}  // namespace

Simd choose_simd(Simd wanted) {
    const char* named = wanted == Simd::automatic ? std::getenv("GRAZE_SIMD") : nullptr;
    Simd widest = Simd::automatic;
    for (const auto& [simd, name] : widest_first) {
        if (!is_available(simd)) {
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

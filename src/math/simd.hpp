#pragma once

/// Run-time choice of vector instructions. Every `*_kernels.cpp` is compiled once per target (see wide.hpp), and
/// hands out its functions as a table.

#include "graze/hardware.hpp"

namespace graze {

/// The most floats in any target's vector.
inline constexpr int max_lanes = 16;

/// The target to use: never `automatic`, and never one that this processor lacks.
Simd choose_simd(Simd wanted);

/// Specialised by each compilation of a kernel file.
template <class Kernels, Simd target>
const Kernels& kernels_of();

/// `simd` must come from `choose_simd`.
template <class Kernels>
const Kernels& kernels_for(Simd simd) {
    switch (simd) {
#if defined(GRAZE_SIMD_SSE4)
        case Simd::sse4:
            return kernels_of<Kernels, Simd::sse4>();
#endif
#if defined(GRAZE_SIMD_AVX2)
        case Simd::avx2:
            return kernels_of<Kernels, Simd::avx2>();
#endif
#if defined(GRAZE_SIMD_AVX512)
        case Simd::avx512:
            return kernels_of<Kernels, Simd::avx512>();
#endif
#if defined(GRAZE_SIMD_NEON)
        case Simd::neon:
            return kernels_of<Kernels, Simd::neon>();
#endif
#if defined(GRAZE_SIMD_WASM)
        case Simd::wasm:
            return kernels_of<Kernels, Simd::wasm>();
#endif
        default:
            return kernels_of<Kernels, Simd::scalar>();
    }
}

}  // namespace graze

#pragma once

/// For `*_kernels.cpp` alone, which include it last: Highway, set to the target of this compilation.
///
/// Kernels go between HWY_BEFORE_NAMESPACE() and HWY_AFTER_NAMESPACE(), in an unnamed namespace. Only code there is
/// compiled for the target, so the linker cannot pick an AVX copy of a shared inline function. For the same bits at
/// every width, kernels use no MulAdd or approximation, and add nothing across lanes. Min and Max, whose zeros differ
/// in sign between targets, serve only where that cannot show.

#include "math/simd.hpp"

#define HWY_DISABLE_PCLMUL_AES
#define HWY_IS_DEBUG_BUILD 0  // Its assertions would need its library.
#include <hwy/highway.h>

namespace hn = hwy::HWY_NAMESPACE;

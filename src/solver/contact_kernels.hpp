#pragma once

#include "solver/contact_passes.hpp"

namespace graze {

struct ContactKernels {
    using Pass = void (*)(const ContactContext& context, const BatchRun& run);
    /// Returns whether a pass for bounces is due after it.
    using WatchingPass = bool (*)(const ContactContext& context, const BatchRun& run);

    std::uint32_t lanes;
    std::uint32_t batch_bytes;
    WatchingPass prepare;
    Pass warm_start;
    Pass solve;  ///< Also pushes overlaps apart.
    Pass relax;  ///< After the bodies have moved: takes away the speed that pushing apart gave them.
    WatchingPass bounce;
    Pass store;
};

}  // namespace graze

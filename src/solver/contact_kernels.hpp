#pragma once

#include "solver/contact_passes.hpp"

namespace graze {

struct ContactKernels {
    /// Returns whether it changed enough for another pass to be due.
    using Pass = bool (*)(const ContactContext& context, const BatchRun& run);

    std::uint32_t lanes;
    std::uint32_t batch_bytes;
    Pass prepare;
    Pass warm_start;
    Pass solve;  ///< Changes velocities, for a whole step.
    Pass solve_sub_step;
    Pass relax;     ///< After the move of a sub-step: takes away the speed that its springs gave.
    Pass store;     ///< Keeps the impulses, and makes the batches ready for `push_out`.
    Pass push_out;  ///< Changes shifts, so that overlaps end and no speed comes of it.
};

}  // namespace graze

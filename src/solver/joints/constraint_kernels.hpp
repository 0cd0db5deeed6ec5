#pragma once

#include <span>

#include "solver/joints/constraint.hpp"

namespace graze {

/// The passes over the constraints of joints, with a joint in each lane. The rows must share no rigid body, unless the
/// target is scalar. Rows of a linkage get only the warm start.
struct ConstraintKernels {
    using Pass = void (*)(const JointContext&, std::span<JointRow>);

    Pass warm_start;
    Pass solve;
    Pass relax;
};

}  // namespace graze

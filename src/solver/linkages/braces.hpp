#pragma once

/// A light link under a heavy load swings to and fro faster than a sub-step can follow, and would fly apart. A brace
/// gives it as much more inertia as slows that swing to what can be followed. It stands for the geometric stiffness of
/// Tournier, Nesme, Gilles and Faure's "Stable Constrained Dynamics" (2015).

#include "solver/linkages/link.hpp"

namespace graze {

/// Notes the speeds that the braces hold to in this sub-step.
void reset_braces(const JointContext& context, Link& link);

/// Strengthens the braces that are too weak for the terms' next impulses. Returns whether there were any.
bool strengthen_braces(const JointContext& context, Link& link);

}  // namespace graze

#pragma once

/// The life of a joint's constraints within one step.

#include "solver/joints/constraint.hpp"

namespace graze {

/// From the impulses that the joint has kept, which are scaled to a sub-step already.
void start_constraints(const JointContext& context, JointRow& row, const JointImpulses& impulses);
/// After the row has followed its bodies.
void aim_constraints(const JointContext& context, JointRow& row);
/// At the end of a sub-step.
void total_constraints(const JointContext& context, JointRow& row);
[[nodiscard]] JointImpulses impulses_of(const JointContext& context, const JointRow& row);

}  // namespace graze

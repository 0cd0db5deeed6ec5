#pragma once

#include <span>

#include "solver/joints/row.hpp"

namespace graze {

void prepare_joint(const JointContext& context, JointIndex index, std::uint32_t place, JointRow& row);

/// Each returns whether another pass is due, as those of `ContactKernels` do.
bool warm_start_joints(const JointContext& context, std::span<JointRow> rows);
bool solve_joints(const JointContext& context, std::span<JointRow> rows);
/// After the last pass of a whole step.
bool kick_joints(const JointContext& context, std::span<JointRow> rows);
/// The first after a move also follows the bodies there.
bool relax_joints(const JointContext& context, std::span<JointRow> rows);
/// Returns whether any is overloaded.
bool store_joints(const JointContext& context, std::span<JointRow> rows);

}  // namespace graze

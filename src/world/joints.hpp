#pragma once

/// Edits of joints, whose arguments have been checked, and their part in the step.

#include "world/core.hpp"

namespace graze {

std::uint32_t create_joint(Core& core, const JointDef& def);
/// Fills a slot that has been taken.
void link_joint(Core& core, std::uint32_t index, const JointDef& def);
void set_joint(Core& core, std::uint32_t index, const JointDef& def);
/// After a change of the body's scale or skew.
void restretch_joints(State& state, std::uint32_t body);
void destroy_joint(Core& core, std::uint32_t index);

/// Wakes the sleeping partners of awake bodies.
void wake_across_joints(Core& core);
/// Sorts the joints of awake bodies into regions and colours.
void schedule_joints(Core& core);

}  // namespace graze

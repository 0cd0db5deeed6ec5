#pragma once

/// Edits of joints. Their arguments have been checked.

#include "state/core.hpp"

namespace graze {

JointIndex create_joint(Core& core, const JointDef& def);
/// Fills a slot that has been taken.
void link_joint(Core& core, JointIndex index, const JointDef& def);
/// The part of that which follows from its `def`, and wakes nothing.
void attach_joint(State& state, JointIndex index);
void set_joint(Core& core, JointIndex index, const JointDef& def);
/// After a change of the body's scale or skew.
void restretch_joints(State& state, BodyIndex body);
/// Called with -1 before the body is placed and with 1 after, which adds the anchors' moves to the joints' slack.
void shift_slack(State& state, BodyIndex body, float sign);
void set_joint_enabled(Core& core, JointIndex index, bool enabled);
void destroy_joint(Core& core, JointIndex index);

/// Whether a motor that drives to a speed has reached half of it. One that throttles may fall asleep, as built in.
bool is_motor_running(const State& state, const Joint& joint);
/// As in `JointStatus`.
float travel_of(const State& state, const Joint& joint);

}  // namespace graze

#pragma once

/// Keeps each joint in the World where it can act, as its bodies come and go. The caller holds the lock.

#include "server/call.hpp"

namespace graze::gd {

/// For a body that has joined or left a space, or has been placed outside one.
void link_joints(const Call& call, const ObjectRecord& body);
/// Takes the joint out of its World, if it is in one.
void unlink(JointRecord& joint);

/// Gives the joint new values, and its World too if it has one.
void set_joint(const Call& call, JointRecord& joint, const JointDef& def);
/// Replaces the joint with `made`, unless its World refuses that.
void remake_joint(const Call& call, JointRecord& joint, const JointRecord& made);
/// Likewise, with one that is in its World already.
void replace_joint(JointRecord& joint, JointRecord linked);
/// It keeps its values, but has no bodies any more.
void release_joint(JointRecord& joint);
void free_joint(JointRecord& joint);

[[nodiscard]] float length_of_rope(const JointRecord& joint);
[[nodiscard]] bool is_enabled(const JointRecord& joint);
void set_enabled(JointRecord& joint, bool enabled);
/// Zeros for a joint that no World holds.
[[nodiscard]] JointStatus status_of(const JointRecord& joint);

/// On Godot's own engine a joint lists each of its bodies as an exception of the other. This removes `body`'s entry
/// for `other` from every joint between them.
void lift_joint_exceptions(const Call& call, const ObjectRecord& body, Rid other);

}  // namespace graze::gd

#pragma once

/// Where objects are, and what follows from a change of their place or their shapes.

#include "state/core.hpp"

namespace graze {

/// Follows the edits of colliders.hpp.
void shapes_changed(Core& core, ObjectIndex object);

/// As `World::set_transform`.
void set_transform(Core& core, ObjectIndex object, const Transform& transform);
/// Stores the transform and bakes its stretch. Colliders and the solver's rows are left to the caller.
void store_transform(Core& core, ObjectIndex object, const Transform& transform);
/// Moves a body of any mode without waiting for a step, and wakes nothing.
void place_at_once(Core& core, BodyIndex body, const Transform& transform);
/// Moves the body's object and colliders to its row in `State::centers`, which it reached by going `travel` far.
/// Safe on threads, for different bodies.
void follow_center(Core& core, BodyIndex body, float travel);
/// For a rigid body that was placed mirrored, after `follow_center` has given it a transform that is not.
void drop_mirroring(Core& core, BodyIndex body);

}  // namespace graze

#pragma once

/// An object's shapes, and keeping their place in the world and in the index true.

#include "state/core.hpp"

namespace graze {

ShapeInstance instance_of(const State& state, ColliderIndex collider);
/// Whether `instance_of` would give this, at less cost.
bool has_instance(const State& state, ColliderIndex collider, const ShapeInstance& instance);

/// After any of these four, the caller calls `shapes_changed`.
void append_shape(Core& core, ObjectIndex object, const ShapeInstance& instance);
void replace_shape(Core& core, ColliderIndex collider, const ShapeInstance& instance);
void move_shape(Core& core, ColliderIndex collider, const Transform& transform);
void erase_shape(Core& core, ObjectIndex object, std::uint32_t index);

/// As `replace_shape`, if that makes a difference, which it returns. A shape that was made anew from the same numbers
/// takes the place of the old one, and disturbs nothing.
bool set_shape(Core& core, ColliderIndex collider, const ShapeInstance& instance);

/// For a collider that has been read from bytes: all that follows from its shape, its details and its object.
void derive_collider(State& state, ColliderIndex index, const Shape& shape);

/// Bakes the object's shapes anew, after its stretch changed.
void rebake_shapes(Core& core, ObjectIndex object);

/// Applies a change of the object's mode, monitoring or enabled flag to its colliders.
void reclassify(Core& core, ObjectIndex object);
/// Likewise for its filter, which moves no bounds.
void refilter(Core& core, ObjectIndex object);

inline void put_in_index(Core& core, ColliderIndex collider, const Traits& traits) {
    const Collider& it = core.state.colliders[collider];
    core.index.put(collider, {it.object, it.form}, traits);
}

/// Moves a live collider's circles with its object at `pose`, and returns its tight bounds there. Safe on threads, as
/// are the next two.
inline Bounds follow_pose(State& state, ColliderIndex index, const Pose& pose) {
    Collider& collider = state.colliders[index];
    const Geometry& geometry = state.forms[collider.form];
    const Pose placed = state.geometry_at(index, pose);
    collider.center = placed * geometry.center;
    state.unsampled.add(index);
    return bounds_at(geometry, placed);
}

inline void place_area(Core& core, ObjectIndex index) {
    const Object& area = core.state.objects[index];
    core.state.note_change(index);
    core.state.for_each_live(area, [&](ColliderIndex collider) {
        core.state.note_change(collider);
        core.state.bounds[collider] = follow_pose(core.state, collider, area.pose());
        core.index.touch(collider);
    });
}

inline void set_body_bounds(Core& core, ColliderIndex collider, const Bounds& bounds) {
    core.state.bounds[collider] = bounds;
    core.state.unpaired.add(collider);
    core.index.touch(collider);
}

/// After a body was put somewhere, rather than simulated.
void place_body(Core& core, const Object& object);

}  // namespace graze

#pragma once

/// An object's shapes, and keeping their place in the world and in the index true.

#include "world/core.hpp"

namespace graze {

ShapeInstance instance_of(const State& state, std::uint32_t collider);

/// After any of these three, the caller calls `shapes_changed`.
void append_shape(Core& core, std::uint32_t object, const ShapeInstance& instance);
void replace_shape(Core& core, std::uint32_t collider, const ShapeInstance& instance);
void erase_shape(Core& core, std::uint32_t object, std::uint32_t index);

/// Puts in a shape that is alike to the collider's own, which disturbs nothing.
void substitute_shape(Core& core, std::uint32_t collider, const Shape& alike);

/// Bakes the object's shapes anew, after its stretch changed.
void rebake_shapes(Core& core, std::uint32_t object);

/// Applies a change of the object's filter, mode, monitoring or enabled flag to its colliders.
void reclassify(Core& core, std::uint32_t object);

inline void put_in_index(Core& core, std::uint32_t collider, const Traits& traits) {
    const Collider& it = core.state.colliders[collider];
    core.index.put(collider, {it.object, it.form}, traits);
}

/// Moves a live collider's circles to `pose`, and returns its tight bounds there. Safe on threads, as are the next two.
inline Bounds follow_pose(State& state, std::uint32_t index, const Pose& pose) {
    Collider& collider = state.colliders[index];
    const Geometry& geometry = state.forms[collider.form];
    collider.center = pose * geometry.center;
    state.unsampled.add(index);
    return bounds_at(geometry, pose);
}

inline void place_area(Core& core, const Object& area) {
    core.state.for_each_live(area, [&](std::uint32_t collider) {
        core.state.bounds[collider] = follow_pose(core.state, collider, area.pose());
        core.index.touch(collider);
    });
}

inline void set_body_bounds(Core& core, std::uint32_t collider, const Bounds& bounds) {
    core.state.bounds[collider] = bounds;
    core.state.unpaired.add(collider);
    core.index.touch(collider);
}

/// After a body was put somewhere, rather than simulated.
void place_body(Core& core, const Object& object);

}  // namespace graze

#pragma once

/// From the world's frame to that of a collider's geometry. Each goes by way of the collider's object, as adding its
/// offset to its position first would lose precision far from the origin.

#include "collide/placed.hpp"
#include "state/state.hpp"

namespace graze {

inline Pose world_pose_of(const State& state, ColliderIndex collider) {
    return state.geometry_at(collider, state.owner(collider).pose());
}

/// `mover`, whose geometry stands at `offset` from its pose, in the frame of the collider's geometry.
inline Mover mover_against(const State& state, ColliderIndex collider, const Mover& mover, const Pose& offset = {}) {
    Mover seen = mover.seen_from(state.owner(collider).pose());
    if (offset != Pose{}) {
        seen.pose = seen.pose * offset;
    }
    return state.offset_shapes.has(collider) ? seen.seen_from(state.collider_details[collider].offset) : seen;
}

/// From the origin of the collider's object to a `point` of its geometry, along the world's axes.
inline Vec2 arm_to(const State& state, ColliderIndex collider, Vec2 point) {
    return rotated(state.owner(collider).rotation,
                   state.offset_shapes.has(collider) ? state.collider_details[collider].offset * point : point);
}

}  // namespace graze

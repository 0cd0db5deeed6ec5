#pragma once

#include "state/core.hpp"

namespace graze {

/// Godot's rule: shapes share the mass by the areas of their bounds, and each share sits at its shape's origin.
MassProperties mass_properties(const State& state, BodyIndex body);
/// Derives the solver's rows from the body's settings, shapes and transform.
void update_mass(State& state, BodyIndex body);
/// As `update_mass`, after a change of the mass or the inertia alone. It looks at no shape.
void rescale_mass(State& state, BodyIndex body);

/// As `update_mass`, but a body of many shapes waits for `settle_mass`, as more edits are likely to follow.
void outdate_mass(State& state, BodyIndex body);
inline void settle_mass(State& state, BodyIndex body) {
    if (state.unweighed.has(body)) [[unlikely]] {
        update_mass(state, body);
    }
}
void settle_masses(Core& core);

/// The centre of mass in the frame of the body's pose, worked out from its shapes.
Vec2 find_local_center(const State& state, BodyIndex body);

/// From the body's origin to its centre of mass, along the world's axes.
inline Vec2 center_offset(const State& state, BodyIndex body) {
    return rotated(state.centers[body].rotation,
                   state.unweighed.has(body) ? find_local_center(state, body) : state.inertias[body].local_center);
}

/// Of the point at `offset` from the body's origin.
inline Vec2 velocity_at(const State& state, const Object& object, Vec2 offset) {
    if (object.is_area()) {
        return {};
    }
    return state.velocities[object.body].at(offset - center_offset(state, object.body));
}

}  // namespace graze

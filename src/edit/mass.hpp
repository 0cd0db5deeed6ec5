#pragma once

#include "state/state.hpp"

namespace graze {

/// Godot's rule: shapes share the mass by the areas of their bounds, and each share sits at its shape's origin.
MassProperties mass_properties(const State& state, BodyIndex body);
/// Derives the solver's rows from the body's settings, shapes and transform.
void update_mass(State& state, BodyIndex body);

/// From the body's origin to its centre of mass, along the world's axes.
inline Vec2 center_offset(const State& state, BodyIndex body) {
    return rotated(state.centers[body].rotation, state.inertias[body].local_center);
}

/// Of the point at `offset` from the body's origin.
inline Vec2 velocity_at(const State& state, const Object& object, Vec2 offset) {
    if (object.is_area()) {
        return {};
    }
    return state.velocities[object.body].at(offset - center_offset(state, object.body));
}

}  // namespace graze

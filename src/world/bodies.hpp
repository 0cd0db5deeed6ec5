#pragma once

/// Edits of bodies. Their arguments have been checked.

#include "world/core.hpp"

namespace graze {

/// Makes a fresh object a body.
std::uint32_t attach_body(Core& core, std::uint32_t object, const BodySettings& settings);
/// For a disabled body with no shapes. Its joints and exceptions go too.
void detach_body(Core& core, std::uint32_t body);
/// Velocity, forces and sleep.
void copy_motion(State& state, std::uint32_t body, const State& source, std::uint32_t original);

/// Just after it is enabled, and just before it is disabled.
void join_simulation(Core& core, std::uint32_t body);
void leave_simulation(Core& core, std::uint32_t body);

void set_body_settings(Core& core, std::uint32_t body, const BodySettings& settings);
void move_body(Core& core, std::uint32_t body, const Transform& transform);
void set_velocity(Core& core, std::uint32_t body, const Velocity& velocity);
void set_exception(Core& core, std::uint32_t body, std::uint32_t other, bool excepted);

/// Godot's rule: shapes share the mass by the areas of their bounds, and each share sits at its shape's origin.
MassProperties mass_properties(const State& state, std::uint32_t body);
/// Derives the solver's rows from the body's settings, shapes and transform.
void update_mass(State& state, std::uint32_t body);

/// From the body's origin to its centre of mass, along the world's axes.
inline Vec2 center_offset(const State& state, std::uint32_t body) {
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

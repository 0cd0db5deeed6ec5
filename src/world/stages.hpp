#pragma once

/// The stages of a step that concern bodies, in the order in which they run.

#include "world/core.hpp"

namespace graze {

/// Moves kinematic bodies to their targets for areas and queries. Contacts see them where they stood until
/// `finish_bodies`, with the velocity that takes them there.
void drive_kinematic_bodies(Core& core, float seconds);

/// Works out gravity, damping and forces for `bodies`, and fits their bounds to where that would take them.
void apply_forces(Core& core, Team& team, std::span<const std::uint32_t> bodies, float seconds);

/// Makes contacts for colliders whose bounds have come to meet. False if `max_contact_pairs` kept some out.
bool find_pairs(Core& core, Team& team);

/// Finds the points of active contacts, wakes what is touched, and sorts those to be solved into colours.
void update_contacts(Core& core, Team& team);

/// Moves bodies by their shifts and lists them as events. Returns whether any is ready to sleep.
bool finish_bodies(Core& core, Team& team, const StepParameters& step);

/// Pulls back a body that the solver threw through a wall. It has just moved by `shift`.
/// Returns the wall's normal, or zero if there was none.
Vec2 stop_at_walls(Core& core, std::uint32_t body, Vec2 shift, float seconds);

/// Moves the body's object and colliders to its row in `State::centers`.
void follow_center(Core& core, std::uint32_t body);

}  // namespace graze

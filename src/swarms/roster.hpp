#pragma once

/// Adds and removes members, and finds them by id.

#include "swarms/cells.hpp"

namespace graze {

/// How far beyond its own edge a walker looks for others, in radii.
inline constexpr float look_ahead = 1;

/// Null unless it is alive.
const Member* find_member(const Population& population, MemberId id);
Member* find_member(Population& population, MemberId id);

/// `id` must be above all that the population has had.
Member& add_member(Population& population, MemberId id, Vec2 position);

/// Safe on threads for different members. The caller lowers the count.
inline void strike_off(Population& population, Member& member) {
    population.places[member.entry] = no_index;
    member.entry = no_index;
}

void clear_members(Population& population);

/// Sorts the members into their cells, and closes the gaps in the roster if they are many.
void tidy(Population& population, const SwarmSettings& settings, SortMemory& memory);
/// Every search goes through the members that came since the last sort, so their number is kept low.
void tidy_if_many_came(Population& population, const SwarmSettings& settings, SortMemory& memory);

MemberState state_of(const Population& population, const SwarmSettings& settings, const Member& member);

/// A point in the unit disc, which looks random and depends on the id alone.
Vec2 scatter_of(MemberId id);

/// Within `max_magnitude` on each axis.
inline Vec2 limited(Vec2 v) {
    return {clamped(v.x, -max_magnitude, max_magnitude), clamped(v.y, -max_magnitude, max_magnitude)};
}

}  // namespace graze

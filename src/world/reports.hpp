#pragma once

#include "world/core.hpp"

namespace graze {

/// Lists the contact points of active bodies that ask for them. It runs after the solver, before bodies move.
void report_contacts(Core& core);

/// Shortens the body's list to at most `count`.
void trim_reports(State& state, std::uint32_t body, std::uint32_t count);

/// From a body's centre of mass to its point of the contact, along the world's axes.
inline Vec2 arm_of(const State& state, const Contact& contact, std::uint32_t point, bool of_a) {
    return of_a ? rotated(state.centers[contact.body_a].rotation, contact.points[point].on_a)
                : rotated(state.centers[contact.body_b].rotation, contact.points[point].on_b);
}

/// Negative for an overlap.
float gap_at(const State& state, const Contact& contact, std::uint32_t point);

}  // namespace graze

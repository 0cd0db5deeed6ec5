#pragma once

/// The life of contacts, and their colours.

#include "state/core.hpp"

namespace graze {

/// Two colliders that need a contact, the lower first.
struct NewPair {
    ColliderIndex first;
    ColliderIndex second;
    std::uint32_t piece;  ///< Of whichever is concave.

    friend constexpr auto operator<=>(const NewPair&, const NewPair&) = default;  // NOLINT(modernize-use-nullptr)
};

/// Sets what follows from the two bodies and shapes. Returns whether they still need a contact.
bool describe_contact(const State& state, Contact& contact);

void create_contact(State& state, const NewPair& pair);
void destroy_contact(State& state, ContactIndex index);
/// Wakes those whom the collider held.
void destroy_contacts(Core& core, ColliderIndex collider);

/// Applies a change of filter, mode, material or shape to the collider's contacts.
void review_contacts(Core& core, ColliderIndex collider);
/// Applies a change in whether two bodies except each other, and wakes both.
void review_pair(Core& core, BodyIndex body, BodyIndex other);

/// Gives the contact a colour while it is solid, and takes it back after.
void update_colour(State& state, Contact& contact);

/// Shortens the body's list of reported points to at most `count`.
void trim_reports(State& state, BodyIndex body, std::uint32_t count);

/// From a body's centre of mass to its point of the contact, along the world's axes.
inline Vec2 arm_of(const State& state, const Contact& contact, std::uint32_t point, bool of_a) {
    return of_a ? rotated(state.centers[contact.body_a].rotation, contact.points[point].on_a)
                : rotated(state.centers[contact.body_b].rotation, contact.points[point].on_b);
}

/// Negative for an overlap.
float gap_at(const State& state, const Contact& contact, std::uint32_t point);

}  // namespace graze

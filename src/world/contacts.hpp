#pragma once

/// The life of contacts, and their colours.

#include "world/core.hpp"

namespace graze {

void create_contact(State& state, const NewPair& pair);
void destroy_contact(State& state, std::uint32_t index);
/// Wakes those whom the collider held.
void destroy_contacts(Core& core, std::uint32_t collider);

/// Applies a change of filter, mode, material or shape to the collider's contacts.
void review_contacts(Core& core, std::uint32_t collider);
/// Applies a change in whether two bodies except each other, and wakes both.
void review_pair(Core& core, std::uint32_t body, std::uint32_t other);

/// Gives the contact a colour while it is solid, and takes it back after.
void update_colour(State& state, Contact& contact);

/// The part of a concave collider, in its own coordinates, in which pieces have a contact with the collider `other`.
Bounds region_near(const Core& core, std::uint32_t concave, std::uint32_t other);

}  // namespace graze

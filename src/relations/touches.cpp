#include "relations/touches.hpp"

#include "state/rules.hpp"

namespace graze {
namespace {

/// It leaves the contact's points and colour, so that listening changes no result.
void review_touch(State& state, ContactIndex index) {
    Contact& contact = state.contacts[index];
    const bool is_heard = gives_events(state, contact.body_a, contact.body_b);
    contact.reported =
        is_heard || state.bodies[contact.body_a].lists_contacts() || state.bodies[contact.body_b].lists_contacts();
    if (!is_heard) {
        state.announced.remove(index);
    }
    state.note_change(index);
}

}  // namespace

void end_touch(State& state, ContactIndex index) {
    if (state.announced.has(index)) {
        const Contact& contact = state.contacts[index];
        state.announced.remove(index);
        state.note_change(index);
        state.partings.push_back({state.shape_ref(contact.collider_a), state.shape_ref(contact.collider_b)});
    }
}

void review_touches(State& state, BodyIndex body) {
    state.for_each_contact(body, [&](ContactIndex index) { review_touch(state, index); });
}

void review_all_touches(State& state) {
    for (const ContactIndex index : state.contacts.indices()) {
        if (const Contact& contact = state.contacts[index]; contact.body_a != BodyIndex::none) {
            if (contact.is_solid() && !state.bodies[contact.body_a].settings.contact_events &&
                !state.bodies[contact.body_b].settings.contact_events) {
                state.announced.add(index);
            }
            review_touch(state, index);
        }
    }
}

}  // namespace graze

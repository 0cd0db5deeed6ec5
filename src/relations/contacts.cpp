#include "relations/contacts.hpp"

#include "relations/sleep.hpp"
#include "relations/touches.hpp"
#include "solver/schedule.hpp"
#include "state/rules.hpp"

namespace graze {
namespace {

/// Only rigid bodies have colours.
void note_colours(State& state, const Contact& contact) {
    for (const BodyIndex body : {contact.body_a, contact.body_b}) {
        if (state.is_watched() && state.bodies[body].is_rigid()) {
            state.note_change(body);
        }
    }
}

void release_colour(State& state, Contact& contact) {
    if (contact.colour < colour_count) {
        note_colours(state, contact);
        state.bodies[contact.body_a].colours &= ~(1U << contact.colour);
        state.bodies[contact.body_b].colours &= ~(1U << contact.colour);
    }
    contact.colour = no_colour;
}

void unlink(State& state, ColliderIndex collider, std::uint32_t place) {
    List<ContactIndex>& list = state.collider_contacts[collider];
    const std::span<ContactIndex> contacts = state.lists.edit(list);
    contacts[place] = contacts.back();
    state.note_change(collider);
    state.note_change(contacts[place]);
    Contact& moved = state.contacts[contacts[place]];
    (moved.collider_a == collider ? moved.place_a : moved.place_b) = place;
    state.lists.resize(list, list.size - 1);
}

Material material_of(const State& state, ColliderIndex collider, BodyIndex body) {
    const BodySettings& settings = state.bodies[body].settings;
    return state.collider_details[collider].material.value_or(Material{settings.friction, settings.bounce});
}

void destroy_and_wake(Core& core, ContactIndex index) {
    const Contact contact = core.state.contacts[index];
    destroy_contact(core.state, index);
    if (contact.touching != 0) {
        keep_awake(core, contact.body_a);
        keep_awake(core, contact.body_b);
    }
}

}  // namespace

bool describe_contact(const State& state, Contact& contact) {
    const Relation how = relation(state, contact.collider_a, contact.collider_b);
    const Material a = material_of(state, contact.collider_a, contact.body_a);
    const Material b = material_of(state, contact.collider_b, contact.body_b);
    contact.a_responds = how.a_responds;
    contact.b_responds = how.b_responds;
    contact.reported = how.reported || gives_events(state, contact.body_a, contact.body_b);
    contact.friction = std::abs(lesser(a.friction, b.friction));
    contact.bounce = clamped(a.bounce + b.bounce, 0, 1);
    contact.one_way = (state.colliders[contact.collider_a].one_way || state.colliders[contact.collider_b].one_way) &&
                      !state.geometry(contact.collider_a).piece.is_ray() &&
                      !state.geometry(contact.collider_b).piece.is_ray();
    contact.leeway = 0;
    return static_cast<bool>(how);
}

void create_contact(State& state, const NewPair& pair) {
    assert(state.colliders[pair.first].live && state.colliders[pair.second].live);
    const ContactIndex index = state.contact_slots.take(state.contacts, state.contact_ends);
    state.active_contacts.cover(state.contacts.size());
    state.announced.cover(state.contacts.size());
    state.active_contacts.add(index);
    Contact& contact = state.contacts[index];
    // Points are found in A's frame, and last longest if that is the larger body's.
    const bool in_order = state.reaches[state.owner(pair.first).body] >= state.reaches[state.owner(pair.second).body];
    contact.collider_a = in_order ? pair.first : pair.second;
    contact.collider_b = in_order ? pair.second : pair.first;
    contact.body_a = state.owner(contact.collider_a).body;
    contact.body_b = state.owner(contact.collider_b).body;
    contact.piece = pair.piece;
    state.contact_ends[index] = ContactEnds::of(contact);
    contact.place_a = state.collider_contacts[contact.collider_a].size;
    contact.place_b = state.collider_contacts[contact.collider_b].size;
    state.lists.push(state.collider_contacts[contact.collider_a], index);
    state.lists.push(state.collider_contacts[contact.collider_b], index);
    describe_contact(state, contact);
    state.note_change(index);
    state.note_change(pair.first);
    state.note_change(pair.second);
}

void destroy_contact(State& state, ContactIndex index) {
    Contact& contact = state.contacts[index];
    assert(contact.body_a != BodyIndex::none);
    end_touch(state, index);
    release_colour(state, contact);
    unlink(state, contact.collider_a, contact.place_a);
    unlink(state, contact.collider_b, contact.place_b);
    state.note_change(index);
    contact.body_a = BodyIndex::none;
    contact.touching = 0;
    state.active_contacts.remove(index);
    state.contact_slots.release(index);
}

void destroy_contacts(Core& core, ColliderIndex collider) {
    for (const List<ContactIndex>& contacts = core.state.collider_contacts[collider]; contacts.size > 0;) {
        destroy_and_wake(core, core.state.lists[contacts].back());
    }
}

void review_contacts(Core& core, ColliderIndex collider) {
    State& state = core.state;
    for (std::uint32_t place = state.collider_contacts[collider].size; place-- > 0;) {
        const ContactIndex index = state.lists[state.collider_contacts[collider]][place];
        Contact described = state.contacts[index];
        if (!describe_contact(state, described)) {
            destroy_and_wake(core, index);
            continue;
        }
        release_colour(state, described);
        state.contacts[index] = described;
        state.note_change(index);
        state.active_contacts.add(index);
    }
}

void review_pair(Core& core, BodyIndex body, BodyIndex other) {
    State& state = core.state;
    if (body == BodyIndex::ground || other == BodyIndex::ground) {
        keep_awake(core, body == BodyIndex::ground ? other : body);
        return;
    }
    // The body with the shorter reach is likely to have the fewer shapes and contacts.
    const Object& object =
        state.objects[state.bodies[state.reaches[body] < state.reaches[other] ? body : other].object];
    for (std::uint32_t index = 0; index < object.colliders.size; ++index) {
        const ColliderIndex collider = state.lists[object.colliders][index];
        if (state.colliders[collider].live) {
            review_contacts(core, collider);
            state.unpaired.add(collider);
        }
    }
    keep_awake(core, body);
    keep_awake(core, other);
}

void update_colour(State& state, Contact& contact) {
    if (!contact.is_solid()) {
        release_colour(state, contact);
    } else if (contact.colour == no_colour) {
        Body& a = state.bodies[contact.body_a];
        Body& b = state.bodies[contact.body_b];
        contact.colour = (a.is_fixed() || b.is_fixed() ? last_free_colour : first_free_colour)(a.colours | b.colours);
        // A rigid body that ignores the contact is still read by it, so it is reserved too.
        const std::uint32_t bit = contact.colour < colour_count ? 1U << contact.colour : 0;
        note_colours(state, contact);
        a.colours |= a.is_rigid() ? bit : 0;
        b.colours |= b.is_rigid() ? bit : 0;
    }
}

float gap_at(const State& state, const Contact& contact, std::uint32_t point) {
    const Pose pose = relative(state.centers[contact.body_a], state.centers[contact.body_b]);
    return dot(contact.normal, pose * contact.points[point].on_b - contact.points[point].on_a);
}

void trim_reports(State& state, BodyIndex body, std::uint32_t count) {
    for (List<ReportIndex>& reports = state.bodies[body].reports; reports.size > count;) {
        state.report_slots.release(state.lists[reports].back());
        state.lists.resize(reports, reports.size - 1);
    }
}

}  // namespace graze

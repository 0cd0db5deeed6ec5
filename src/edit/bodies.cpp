#include "edit/bodies.hpp"

#include "edit/colliders.hpp"
#include "edit/joints.hpp"
#include "edit/mass.hpp"
#include "edit/placement.hpp"
#include "relations/contacts.hpp"
#include "relations/sleep.hpp"
#include "relations/touches.hpp"
#include "state/fields.hpp"

namespace graze {
namespace {

void note_listing(State& state, BodyIndex body) {
    if (state.bodies[body].lists_contacts()) {
        state.listing_bodies.add(body);
    } else {
        state.listing_bodies.remove(body);
    }
}

void change_mode(Core& core, BodyIndex index, bool was_rigid) {
    State& state = core.state;
    Body& body = state.bodies[index];
    Motion& velocity = state.velocities[index];
    if (body.is_rigid() && was_rigid) {
        velocity.angular = body.settings.mode == BodyMode::rigid_linear ? 0 : velocity.angular;
        return;
    }
    const Transform transform = body.has_target ? body.target : state.objects[body.object].transform;
    velocity = body.is_rigid() ? velocity : Motion{};
    velocity.angular = body.settings.mode == BodyMode::rigid_linear ? 0 : velocity.angular;
    body.surface = {};
    body.force = {};
    body.has_target = false;
    body.placed = false;
    body.sleeping = false;
    state.active_bodies.remove(index);
    place_at_once(core, index, transform);
}

void erase_exception(State& state, BodyIndex body, BodyIndex other) {
    state.note_change(body);
    state.note_change(other);
    state.lists.erase_sorted(state.bodies[body].exceptions, other);
    state.lists.erase_sorted(state.bodies[other].excepted_by, body);
}

bool has_same_layout(const BodySettings& a, const BodySettings& b) {
    return a.mode == b.mode && a.center_of_mass == b.center_of_mass;
}

}  // namespace

BodyIndex attach_body(Core& core, ObjectIndex object, const BodySettings& settings) {
    State& state = core.state;
    const BodyIndex body = take_body(state);
    state.objects[object].body = body;
    state.bodies[body].object = object;
    state.bodies[body].settings = settings;
    core.some_body_has_asked |= settings.contact_events;
    note_listing(state, body);
    update_mass(state, body);
    return body;
}

void detach_body(Core& core, BodyIndex body) {
    State& state = core.state;
    while (state.bodies[body].joints.size > 0) {
        destroy_joint(core, state.lists[state.bodies[body].joints].back());
    }
    while (state.bodies[body].exceptions.size > 0) {
        erase_exception(state, body, state.lists[state.bodies[body].exceptions].back());
    }
    while (state.bodies[body].excepted_by.size > 0) {
        erase_exception(state, state.lists[state.bodies[body].excepted_by].back(), body);
    }
    assert(!state.active_bodies.has(body) && state.bodies[body].reports.size == 0);
    state.listing_bodies.remove(body);
    state.unweighed.remove(body);
    state.note_change(body);
    state.bodies[body] = {};
    state.body_slots.release(body);
}

void copy_motion(State& state, BodyIndex body, const State& source, BodyIndex original) {
    fields_of(state.bodies[body]).motion = fields_of(source.bodies[original]).motion;
    state.velocities[body] = source.velocities[original];
    update_mass(state, body);
}

void join_simulation(Core& core, BodyIndex body) {
    State& state = core.state;
    state.note_change(body);
    state.bodies[body].entered_at = state.steps;
    state.bodies[body].disturbed_at = no_index;
    state.bodies[body].still_time = 0;
    if (!state.bodies[body].is_fixed() && !state.bodies[body].sleeping) {
        activate(state, body);
        keep_jointed_awake(core, body);
    }
}

void leave_simulation(Core& core, BodyIndex body) {
    State& state = core.state;
    Body& it = state.bodies[body];
    state.note_change(body);
    // Waking spreads from its neighbours back to this body, which must keep its own flag.
    const bool slept = it.sleeping;
    keep_neighbours_awake(core, body);
    it.sleeping = slept;
    if (it.has_target) {
        it.has_target = false;
        place_at_once(core, body, it.target);
    }
    if (it.is_kinematic()) {
        state.velocities[body] = {it.surface.linear, it.surface.angular};
    }
    trim_reports(state, body, 0);
    state.active_bodies.remove(body);
}

void set_body_settings(Core& core, BodyIndex body, const BodySettings& settings) {
    State& state = core.state;
    Body& it = state.bodies[body];
    const Body before = it;
    const BodySettings& old = before.settings;
    it.settings = settings;
    state.note_change(body);
    note_listing(state, body);
    core.some_body_has_asked |= settings.contact_events;
    if (settings.contact_events != old.contact_events) {
        review_touches(state, body);
    }
    trim_reports(state, body, it.lists_contacts() ? settings.max_contacts : 0);
    if (!has_same_layout(settings, old)) {
        update_mass(state, body);
    } else if (settings.mass != old.mass || settings.inertia != old.inertia) {
        rescale_mass(state, body);
    }
    if (settings.mode != old.mode) {
        change_mode(core, body, before.is_rigid());
    }
    if (!has_same_layout(settings, old) || it.lists_contacts() != before.lists_contacts()) {
        reclassify(core, it.object);
    } else if (settings.friction != old.friction || settings.bounce != old.bounce) {
        state.for_each_live(state.objects[it.object], [&](ColliderIndex collider) { review_contacts(core, collider); });
    }
    if (settings.mode != old.mode) {
        it.still_time = 0;
        wake_around(core, body);
    } else if ((old.can_sleep && !settings.can_sleep) || (old.gravity_scale == 0 && settings.gravity_scale != 0)) {
        keep_awake(core, body);
    }
    activate_if_kinematic(state, body);
}

void set_velocity(Core& core, BodyIndex body, const Velocity& velocity) {
    State& state = core.state;
    Body& it = state.bodies[body];
    const Motion wanted{velocity.linear, velocity.angular};
    if (it.is_rigid()) {
        // A script that brakes a body at rest in every frame must not keep its neighbours from reading as asleep.
        state.is_still(wanted) ? wake_alone(core, body) : wake(core, body);
        state.velocities[body] = wanted;
    } else if (velocity != it.surface) {
        it.surface = velocity;
        state.velocities[body] = wanted;
        wake_around(core, body);
        if (state.objects[it.object].enabled && it.entered_at != state.steps) {
            keep_neighbours_awake(core, body);
        }
    }
}

void set_exception(Core& core, BodyIndex body, BodyIndex other, bool excepted) {
    State& state = core.state;
    if (body == other || state.lists.has_sorted(state.bodies[body].exceptions, other) == excepted) {
        return;
    }
    if (excepted) {
        state.note_change(body);
        state.note_change(other);
        state.lists.insert_sorted(state.bodies[body].exceptions, other);
        state.lists.insert_sorted(state.bodies[other].excepted_by, body);
    } else {
        erase_exception(state, body, other);
    }
    review_pair(core, body, other);
}

}  // namespace graze

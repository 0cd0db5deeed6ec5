#include "world/bodies.hpp"

#include "world/colliders.hpp"
#include "world/contacts.hpp"
#include "world/joints.hpp"
#include "world/objects.hpp"
#include "world/reports.hpp"
#include "world/sleep.hpp"

namespace graze {
namespace {

void note_listing(State& state, std::uint32_t body) {
    if (state.bodies[body].lists_contacts()) {
        state.listing_bodies.add(body);
    } else {
        state.listing_bodies.remove(body);
    }
}

void place_at_once(Core& core, std::uint32_t body, const Transform& transform) {
    State& state = core.state;
    const std::uint32_t object = state.bodies[body].object;
    const Object& it = state.objects[object];
    const bool rigid = state.bodies[body].is_rigid();
    store_transform(core, object, rigid ? to_transform({transform.origin, rotation_in(transform)}) : transform);
    state.centers[body] = {it.pose() * state.inertias[body].local_center, it.rotation};
    place_body(core, it);
}

void change_mode(Core& core, std::uint32_t index, bool was_rigid) {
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

bool has_same_mass(const BodySettings& a, const BodySettings& b) {
    return a.mode == b.mode && a.mass == b.mass && a.inertia == b.inertia && a.center_of_mass == b.center_of_mass;
}

}  // namespace

std::uint32_t attach_body(Core& core, std::uint32_t object, const BodySettings& settings) {
    State& state = core.state;
    const std::uint32_t body =
        state.body_slots.take(state.bodies, state.centers, state.velocities, state.inertias, state.reaches);
    core.cover_bodies();
    state.objects[object].body = body;
    state.bodies[body].object = object;
    state.bodies[body].settings = settings;
    note_listing(state, body);
    update_mass(state, body);
    return body;
}

void detach_body(Core& core, std::uint32_t body) {
    State& state = core.state;
    while (state.bodies[body].joints.size > 0) {
        destroy_joint(core, state.lists[state.bodies[body].joints].back());
    }
    for (List& exceptions = state.bodies[body].exceptions; exceptions.size > 0;) {
        const std::uint32_t entry = state.lists[exceptions].back();
        state.lists.resize(exceptions, exceptions.size - 1);
        state.lists.erase_sorted(state.bodies[entry / 2].exceptions, 2 * body + 1 - entry % 2);
    }
    state.listing_bodies.remove(body);
    state.bodies[body] = {};
    state.body_slots.release(body);
}

void copy_motion(State& state, std::uint32_t body, const State& source, std::uint32_t original) {
    const Body& model = source.bodies[original];
    Body& copy = state.bodies[body];
    copy.sleeping = model.sleeping;
    copy.placed = model.placed;
    copy.has_target = model.has_target;
    copy.target = model.target;
    copy.force = model.force;
    copy.constant_force = model.constant_force;
    copy.environment = model.environment;
    copy.surface = model.surface;
    state.velocities[body] = source.velocities[original];
    update_mass(state, body);
}

void join_simulation(Core& core, std::uint32_t body) {
    State& state = core.state;
    state.bodies[body].entered_at = state.steps;
    state.bodies[body].disturbed_at = no_index;
    state.bodies[body].still_time = 0;
    if (!state.bodies[body].is_fixed() && !state.bodies[body].sleeping) {
        activate(state, body);
        wake_jointed(core, body);
    }
}

void leave_simulation(Core& core, std::uint32_t body) {
    State& state = core.state;
    Body& it = state.bodies[body];
    // Those whom it wakes would wake it in turn.
    const bool slept = it.sleeping;
    wake_neighbours(core, body);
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

void set_body_settings(Core& core, std::uint32_t body, const BodySettings& settings) {
    State& state = core.state;
    Body& it = state.bodies[body];
    const Body before = it;
    const BodySettings& old = before.settings;
    it.settings = settings;
    note_listing(state, body);
    trim_reports(state, body, it.lists_contacts() ? settings.max_contacts : 0);
    if (!has_same_mass(settings, old)) {
        update_mass(state, body);
    }
    if (settings.mode != old.mode) {
        change_mode(core, body, before.is_rigid());
    }
    if (!has_same_mass(settings, old) || it.lists_contacts() != before.lists_contacts() ||
        settings.friction != old.friction || settings.bounce != old.bounce) {
        reclassify(core, it.object);
    }
    if (settings.mode != old.mode) {
        disturb(core, body);
    } else if ((old.can_sleep && !settings.can_sleep) || (old.gravity_scale == 0 && settings.gravity_scale != 0)) {
        wake(core, body);
    }
    stir(state, body);
}

void move_body(Core& core, std::uint32_t body, const Transform& transform) {
    State& state = core.state;
    Body& it = state.bodies[body];
    const Object& object = state.objects[it.object];
    if (it.is_kinematic() && it.placed && object.enabled) {
        it.target = transform;
        it.has_target = true;
        stir(state, body);
        return;
    }
    it.placed = true;
    if (transform != object.transform) {
        place_at_once(core, body, transform);
        disturb(core, body);
    }
}

void set_velocity(Core& core, std::uint32_t body, const Velocity& velocity) {
    State& state = core.state;
    Body& it = state.bodies[body];
    const Motion wanted{velocity.linear, velocity.angular};
    if (it.is_rigid()) {
        // A game that writes back what it read in each step does not keep the body awake by that.
        if (wanted != state.velocities[body] || it.sleeping) {
            wake(core, body);
        }
        state.velocities[body] = wanted;
    } else if (velocity != it.surface) {
        it.surface = velocity;
        state.velocities[body] = wanted;
        disturb(core, body);
    }
}

void set_exception(Core& core, std::uint32_t body, std::uint32_t other, bool excepted) {
    State& state = core.state;
    List& own = state.bodies[body].exceptions;
    List& theirs = state.bodies[other].exceptions;
    if (body == other || state.lists.has_sorted(own, 2 * other + 1) == excepted) {
        return;
    }
    if (excepted) {
        state.lists.insert_sorted(own, 2 * other + 1);
        state.lists.insert_sorted(theirs, 2 * body);
    } else {
        state.lists.erase_sorted(own, 2 * other + 1);
        state.lists.erase_sorted(theirs, 2 * body);
    }
    review_pair(core, body, other);
}

}  // namespace graze

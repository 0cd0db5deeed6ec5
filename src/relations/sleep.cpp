#include "relations/sleep.hpp"

namespace graze {
namespace {

template <class Visit>
void for_each_neighbour(const State& state, BodyIndex body, const Visit& visit) {
    state.for_each_contact(body, [&](ContactIndex index) {
        const Contact& contact = state.contacts[index];
        if (contact.point_count > 0 && (contact.body_a == body ? contact.b_responds : contact.a_responds)) {
            visit(contact.body_a == body ? contact.body_b : contact.body_a);
        }
    });
    state.for_each_jointed(body, visit);
}

bool can_wake(const State& state, const Body& body) {
    return body.is_rigid() && state.objects[body.object].enabled;
}

}  // namespace

void activate(State& state, BodyIndex body) {
    assert(state.objects[state.bodies[body].object].enabled && !state.bodies[body].is_fixed());
    state.active_bodies.add(body);
    state.for_each_contact(body, [&](ContactIndex contact) { state.active_contacts.add(contact); });
}

void wake(Core& core, BodyIndex body) {
    State& state = core.state;
    std::vector<BodyIndex>& waking = core.waking;
    const auto wake_one = [&](BodyIndex index) {
        Body& it = state.bodies[index];
        if (it.sleeping && can_wake(state, it)) {
            it.sleeping = false;
            it.still_time = 0;
            waking.push_back(index);
        }
    };
    state.bodies[body].still_time = 0;
    wake_one(body);
    while (!waking.empty()) {
        const BodyIndex next = waking.back();
        waking.pop_back();
        activate(state, next);
        ++core.wakes;
        for_each_neighbour(state, next, wake_one);
    }
}

void wake_jointed(Core& core, BodyIndex body) {
    core.state.for_each_jointed(body, [&](BodyIndex other) { wake(core, other); });
}

void wake_neighbours(Core& core, BodyIndex body) {
    for_each_neighbour(core.state, body, [&](BodyIndex other) { wake(core, other); });
}

void wake_around(Core& core, BodyIndex body) {
    State& state = core.state;
    Body& it = state.bodies[body];
    if (!state.objects[it.object].enabled) {
        return;
    }
    // A level is built with its crates asleep, and they are meant to stay so.
    it.disturbed_at = it.entered_at == state.steps ? no_index : state.steps;
    if (it.is_rigid()) {
        wake(core, body);
    }
    if (!it.is_fixed()) {
        state.active_bodies.add(body);
    }
    if (it.entered_at != state.steps || it.joints.size > 0) {
        state.for_each_contact(body, [&](ContactIndex contact) { state.active_contacts.add(contact); });
        wake_neighbours(core, body);
    }
}

void put_to_sleep(State& state, BodyIndex body) {
    assert(state.bodies[body].is_rigid());
    state.bodies[body].sleeping = true;
    state.velocities[body] = {};
    state.active_bodies.remove(body);
}

}  // namespace graze

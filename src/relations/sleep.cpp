#include "relations/sleep.hpp"

#include <utility>

namespace graze {
namespace {

template <class Visit>
void for_each_neighbour(const State& state, BodyIndex body, const Visit& visit) {
    state.for_each_contact(body, [&](ContactIndex index) {
        const Contact& contact = state.contacts[index];
        if (contact.touching != 0) {
            visit(contact.other_than(body));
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
    state.note_change(body);
    state.for_each_contact(body, [&](ContactIndex contact) { state.active_contacts.add(contact); });
}

void wake(Core& core, BodyIndex body) {
    State& state = core.state;
    std::vector<BodyIndex>& waking = core.waking;
    const auto wake_one = [&](BodyIndex index) {
        Body& it = state.bodies[index];
        if (it.sleeping && can_wake(state, it)) {
            it.sleeping = false;
            waking.push_back(index);
        }
    };
    wake_one(body);
    while (!waking.empty()) {
        const BodyIndex next = waking.back();
        waking.pop_back();
        activate(state, next);
        ++core.wakes;
        for_each_neighbour(state, next, wake_one);
    }
}

void wake_alone(Core& core, BodyIndex body) {
    State& state = core.state;
    if (Body& it = state.bodies[body]; it.sleeping && can_wake(state, it)) {
        it.sleeping = false;
        activate(state, body);
    }
}

void keep_awake(Core& core, BodyIndex body) {
    if (std::exchange(core.state.bodies[body].still_time, 0.0F) != 0) {
        core.state.note_change(body);
    }
    wake(core, body);
}

void keep_jointed_awake(Core& core, BodyIndex body) {
    core.state.for_each_jointed(body, [&](BodyIndex other) { keep_awake(core, other); });
}

void keep_neighbours_awake(Core& core, BodyIndex body) {
    for_each_neighbour(core.state, body, [&](BodyIndex other) { keep_awake(core, other); });
}

void note_disturbance(Core& core, BodyIndex body) {
    State& state = core.state;
    Body& it = state.bodies[body];
    if (!state.objects[it.object].enabled) {
        return;
    }
    state.note_change(body);
    // A level is built with its crates asleep, and they are meant to stay so.
    it.disturbed_at = it.entered_at == state.steps ? no_index : state.steps;
    if (it.is_rigid()) {
        wake(core, body);
    }
    if (!it.is_fixed()) {
        state.active_bodies.add(body);
    }
}

void wake_around(Core& core, BodyIndex body) {
    State& state = core.state;
    const Body& it = state.bodies[body];
    note_disturbance(core, body);
    if (state.objects[it.object].enabled && (it.entered_at != state.steps || it.joints.size > 0)) {
        state.for_each_contact(body, [&](ContactIndex contact) { state.active_contacts.add(contact); });
        for_each_neighbour(state, body, [&](BodyIndex other) { wake(core, other); });
    }
}

void put_to_sleep(State& state, BodyIndex body) {
    assert(state.bodies[body].is_rigid());
    state.bodies[body].sleeping = true;
    state.active_bodies.remove(body);
}

}  // namespace graze

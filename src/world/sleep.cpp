#include "world/sleep.hpp"

#include <algorithm>

namespace graze {
namespace {

template <class Visit>
void for_each_jointed(const State& state, std::uint32_t body, const Visit& visit) {
    for (const std::uint32_t index : state.lists[state.bodies[body].joints]) {
        const Joint& joint = state.joints[index];
        visit(joint.body_a == body ? joint.body_b : joint.body_a);
    }
}

template <class Visit>
void for_each_neighbour(const State& state, std::uint32_t body, const Visit& visit) {
    state.for_each_contact(body, [&](std::uint32_t index) {
        const Contact& contact = state.contacts[index];
        if (contact.point_count > 0 && (contact.body_a == body ? contact.b_responds : contact.a_responds)) {
            visit(contact.body_a == body ? contact.body_b : contact.body_a);
        }
    });
    for_each_jointed(state, body, visit);
}

bool can_wake(const State& state, const Body& body) {
    return body.is_rigid() && state.objects[body.object].enabled;
}

/// Union-find over the awake rigid bodies.
class Islands {
public:
    Islands(const State& state, std::span<const std::uint32_t> active, std::vector<std::uint32_t>& parents)
        : state_(state), parents_(parents) {
        parents_.resize(state.bodies.size());
        for (const std::uint32_t body : active) {
            parents_[body] = body;
        }
        for (const std::uint32_t body : active) {
            if (state.joint_slots.in_use() > 0) {
                for_each_jointed(state, body, [&](std::uint32_t other) { join(body, other); });
            }
        }
    }

    [[nodiscard]] bool holds(std::uint32_t body) const {
        return state_.inertias[body].inverse_mass > 0 && state_.active_bodies.has(body);
    }

    void join(std::uint32_t a, std::uint32_t b) {
        if (holds(a) && holds(b)) {
            const std::uint32_t first = root(a);
            const std::uint32_t second = root(b);
            parents_[std::max(first, second)] = std::min(first, second);
        }
    }

    void join_through(std::span<const std::uint32_t> contacts) {
        for (const std::uint32_t index : contacts) {
            if (const Contact& contact = state_.contacts[index]; contact.is_solid()) {
                join(contact.body_a, contact.body_b);
            }
        }
    }

    std::uint32_t root(std::uint32_t body) {
        while (parents_[body] != body) {
            body = parents_[body] = parents_[parents_[body]];
        }
        return body;
    }

private:
    const State& state_;
    std::vector<std::uint32_t>& parents_;
};

}  // namespace

void activate(State& state, std::uint32_t body) {
    state.active_bodies.add(body);
    state.for_each_contact(body, [&](std::uint32_t contact) { state.active_contacts.add(contact); });
}

void wake(Core& core, std::uint32_t body) {
    State& state = core.state;
    std::vector<std::uint32_t>& waking = core.scratch.waking;
    const auto rouse = [&](std::uint32_t index) {
        Body& it = state.bodies[index];
        if (it.sleeping && can_wake(state, it)) {
            it.sleeping = false;
            it.still_time = 0;
            waking.push_back(index);
        }
    };
    state.bodies[body].still_time = 0;
    rouse(body);
    while (!waking.empty()) {
        const std::uint32_t next = waking.back();
        waking.pop_back();
        activate(state, next);
        ++core.wakes;
        for_each_neighbour(state, next, rouse);
    }
}

void wake_jointed(Core& core, std::uint32_t body) {
    for_each_jointed(core.state, body, [&](std::uint32_t other) { wake(core, other); });
}

void wake_neighbours(Core& core, std::uint32_t body) {
    for_each_neighbour(core.state, body, [&](std::uint32_t other) { wake(core, other); });
}

void disturb(Core& core, std::uint32_t body) {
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
        state.for_each_contact(body, [&](std::uint32_t contact) { state.active_contacts.add(contact); });
        wake_neighbours(core, body);
    }
}

void put_to_sleep(State& state, std::uint32_t body) {
    state.bodies[body].sleeping = true;
    state.velocities[body] = {};
    state.active_bodies.remove(body);
}

void sleep_still_islands(Core& core) {
    State& state = core.state;
    Scratch& scratch = core.scratch;
    Islands islands(state, scratch.bodies, scratch.by_body);
    islands.join_through(scratch.contact_schedule.all());
    // The ground is in no island, so it can stand for all that stay awake.
    scratch.by_body[ground_body] = ground_body;
    for (const std::uint32_t body : scratch.bodies) {
        if (islands.holds(body) && state.bodies[body].still_time <= state.settings.time_to_sleep) {
            scratch.by_body[islands.root(body)] = ground_body;
        }
    }
    for (const std::uint32_t body : scratch.bodies) {
        if (islands.holds(body) && islands.root(body) != ground_body) {
            put_to_sleep(state, body);
        }
    }
}

std::uint32_t count_islands(const State& state) {
    std::vector<std::uint32_t> bodies;
    std::vector<std::uint32_t> contacts;
    std::vector<std::uint32_t> parents;
    state.active_bodies.list(bodies);
    state.active_contacts.list(contacts);
    Islands islands(state, bodies, parents);
    islands.join_through(contacts);
    return static_cast<std::uint32_t>(std::count_if(bodies.begin(), bodies.end(), [&](std::uint32_t body) {
        return islands.holds(body) && islands.root(body) == body;
    }));
}

}  // namespace graze

#include "relations/islands.hpp"

#include <algorithm>

namespace graze {

void Islands::start(const State& state, std::span<const BodyIndex> active) {
    nodes_.resize(state.bodies.size());
    for (const BodyIndex body : active) {
        nodes_[body] = {body, 0};
    }
}

void Islands::find(const State& state, std::span<const BodyIndex> active, std::span<const ContactIndex> contacts) {
    const auto join_if_awake = [&](BodyIndex a, BodyIndex b) {
        if (state.is_awake(a) && state.is_awake(b)) {
            join(a, b);
        }
    };
    start(state, active);
    for (const BodyIndex body : active.first(state.joint_slots.in_use() > 0 ? active.size() : 0)) {
        state.for_each_jointed(body, [&](BodyIndex other) { join_if_awake(body, other); });
    }
    for (const ContactIndex index : contacts) {
        if (const Contact& contact = state.contacts[index]; contact.is_solid()) {
            join_if_awake(contact.body_a, contact.body_b);
        }
    }
}

std::uint32_t count_islands(const State& state) {
    std::vector<BodyIndex> bodies;
    std::vector<ContactIndex> contacts;
    state.active_bodies.list(bodies);
    state.active_contacts.list(contacts);
    Islands islands;
    islands.find(state, bodies, contacts);
    return static_cast<std::uint32_t>(std::count_if(bodies.begin(), bodies.end(), [&](BodyIndex body) {
        return state.is_awake(body) && islands.root(body) == body;
    }));
}

}  // namespace graze

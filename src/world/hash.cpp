#include "base/hasher.hpp"
#include "graze/world.hpp"
#include "world/core.hpp"

namespace graze {
namespace {

void add_contact(Hasher& hasher, const Contact& contact) {
    hasher.add(std::uint32_t{contact.point_count}, static_cast<std::uint32_t>(contact.passage));
    if (contact.point_count > 0) {
        hasher.add(contact.normal, contact.impulses.normal[0], contact.impulses.normal[1], contact.impulses.tangent);
    }
}

void add_body(Hasher& hasher, const State& state, std::uint32_t index) {
    const Body& body = state.bodies[index];
    const Motion& velocity = state.velocities[index];
    hasher.add(velocity.linear, velocity.angular, body.sleeping, body.still_time, body.force.linear, body.force.angular,
               body.constant_force.linear, body.constant_force.angular, body.has_target);
    if (body.has_target) {
        hasher.add(body.target);
    }
}

void add_area(Hasher& hasher, const State& state, const Object& area) {
    for (const std::uint32_t collider : state.lists[area.colliders]) {
        for (const std::uint32_t visitor : state.lists[state.colliders[collider].partners]) {
            hasher.add(state.colliders[visitor].object, state.colliders[visitor].shape_index);
        }
        hasher.add(state.colliders[collider].partners.size);
    }
}

}  // namespace

std::uint64_t World::hash() const {
    const State& state = core_->state;
    Hasher hasher;
    for (std::uint32_t index = 0; index < state.objects.size(); ++index) {
        if (!state.has_object(index)) {
            continue;
        }
        const Object& object = state.objects[index];
        hasher.add(object.transform, object.enabled);
        if (object.is_area()) {
            add_area(hasher, state, object);
        } else {
            add_body(hasher, state, object.body);
        }
    }
    for (const Contact& contact : state.contacts) {
        if (contact.body_a != no_index) {
            add_contact(hasher, contact);
        }
    }
    for (const Joint& joint : state.joints) {
        if (joint.body_a != no_index) {
            hasher.add(joint.impulses.point, joint.impulses.main, joint.impulses.lower, joint.impulses.upper);
        }
    }
    return hasher.value();
}

}  // namespace graze

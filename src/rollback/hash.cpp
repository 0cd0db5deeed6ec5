#include "rollback/hash.hpp"

#include "base/hasher.hpp"
#include "state/fields.hpp"

namespace graze {
namespace {

void add_contact(Hasher& hasher, const Contact& contact) {
    hasher.add(std::uint32_t{contact.point_count}, static_cast<std::uint32_t>(contact.passage));
    if (contact.point_count > 0) {
        hasher.add(contact.normal, contact.impulses.normal[0], contact.impulses.normal[1], contact.impulses.tangent);
    }
}

void add_body(Hasher& hasher, const State& state, BodyIndex index) {
    const Body& body = state.bodies[index];
    const Motion& velocity = state.velocities[index];
    hasher.add(velocity.linear, velocity.angular, body.sleeping, body.still_time, body.force.linear, body.force.angular,
               body.constant_force.linear, body.constant_force.angular, body.has_target);
    if (body.has_target) {
        hasher.add(body.target);
    }
}

void add_area(Hasher& hasher, const State& state, const Object& area) {
    for (const ColliderIndex collider : state.lists[area.colliders]) {
        std::uint32_t count = 0;
        state.for_each_overlap(state.colliders[collider].visitors, [&](ColliderIndex visitor) {
            hasher.add(number_of(state.colliders[visitor].object), state.colliders[visitor].shape_index);
            ++count;
        });
        hasher.add(count);
    }
}

template <class Value>
void add_whole(Hasher& hasher, const Value& value) {
    if constexpr (std::is_same_v<Value, float>) {
        hasher.add(value);
    } else if constexpr (std::is_same_v<Value, double>) {
        hasher.add(std::bit_cast<std::uint64_t>(value));
    } else if constexpr (std::is_pointer_v<Value>) {
        hasher.add(value != nullptr);
    } else if constexpr (std::is_scalar_v<Value>) {
        hasher.add(static_cast<std::uint64_t>(value));
    } else if constexpr (requires { value.has_value(); }) {
        hasher.add(value.has_value());
        add_whole(hasher, value.value_or(typename Value::value_type{}));
    } else if constexpr (requires { value.begin(); }) {
        hasher.add(std::uint64_t{value.size()});
        for (const auto& item : value) {
            add_whole(hasher, item);
        }
    } else {
        std::apply([&](const auto&... parts) { (add_whole(hasher, parts), ...); }, parts_of(value));
    }
}

void add_swarms(Hasher& hasher, const Swarms& swarms) {
    hasher.add(static_cast<std::uint64_t>(swarms.last_member));
    for (const Population& population : swarms.populations) {
        for (const Member& member : population.members) {
            if (member.is_alive()) {
                const MemberDetail& detail = population.details[member.entry];
                hasher.add(static_cast<std::uint64_t>(population.ids[member.entry]), member.position, member.pace,
                           member.aim, member.knock, member.timer, member.effort, member.order,
                           static_cast<std::uint32_t>(member.task), detail.pierced, detail.bounced);
            }
        }
    }
}

}  // namespace

std::uint64_t hash_motion(const State& state) {
    Hasher hasher;
    for (const ObjectIndex index : state.objects.indices()) {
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
        if (contact.body_a != BodyIndex::none) {
            add_contact(hasher, contact);
        }
    }
    for (const Joint& joint : state.joints) {
        if (joint.body_a != BodyIndex::none) {
            hasher.add(joint.impulses.point, joint.impulses.main, joint.impulses.lower, joint.impulses.upper);
        }
    }
    if (state.swarms.last_member > 0) {
        add_swarms(hasher, state.swarms);
    }
    return hasher.value();
}

std::uint64_t fingerprint(const State& state) {
    Hasher hasher;
    add_whole(hasher, state);
    for (const FormIndex form : state.forms.uses().indices()) {
        if (state.forms.uses()[form] > 0) {
            hasher.add(state.forms.map_of(form));
            add_geometry(hasher, *Geometry::of(state.forms.source(form)));
        }
    }
    return hasher.value();
}

}  // namespace graze

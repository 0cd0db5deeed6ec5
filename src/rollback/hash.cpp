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

template <class Index>
void add_members(Hasher& hasher, const FlagSet<Index>& set) {
    std::vector<Index> members;
    set.list(members);
    for (const Index member : members) {
        hasher.add(number_of(member));
    }
    hasher.add(no_index);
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
    } else if constexpr (requires { value.may_have_members(); }) {
        add_members(hasher, value);
    } else if constexpr (requires { value.begin(); }) {
        hasher.add(std::uint64_t{value.size()});
        for (const auto& item : value) {
            add_whole(hasher, item);
        }
    } else {
        std::apply([&](const auto&... parts) { (add_whole(hasher, parts), ...); }, parts_of(value));
    }
}

std::uint64_t small_fields_of(const Member& it) {
    const auto byte = [](std::int8_t value) { return static_cast<std::uint8_t>(value); };
    return std::bit_cast<std::uint64_t>(
        std::array<std::uint8_t, 8>{byte(it.course[0]), byte(it.course[1]), byte(it.lean), it.party, it.by_wall});
}

void add_swarms(Hasher& hasher, const Swarms& swarms) {
    hasher.add(static_cast<std::uint64_t>(swarms.last_member));
    for (const Population& population : swarms.populations) {
        if (population.count > 0) {
            hasher.add(population.beats);
        }
        for (const Member& member : population.members) {
            if (member.is_alive()) {
                const MemberDetail& detail = population.details[member.entry];
                hasher.add(static_cast<std::uint64_t>(population.ids[member.entry]), member.position, member.pace,
                           member.aim, member.knock, member.timer, member.effort, member.order,
                           static_cast<std::uint32_t>(member.task), detail.pierced, detail.bounced,
                           small_fields_of(member));
            }
        }
    }
}

/// These three add nothing for a free slot, so the hash does not show where the gaps are.
void append_row(Digest& digest, const State& state, ObjectIndex index) {
    if (!state.has_object(index)) {
        return;
    }
    const Object& object = state.objects[index];
    Hasher hasher;
    hasher.add(object.transform, object.enabled);
    if (object.is_area()) {
        add_area(hasher, state, object);
    } else {
        add_body(hasher, state, object.body);
    }
    digest.append(hasher.value());
}

void append_row(Digest& digest, const State& state, ContactIndex index) {
    if (const Contact& contact = state.contacts[index]; contact.body_a != BodyIndex::none) {
        Hasher hasher;
        add_contact(hasher, contact);
        digest.append(hasher.value());
    }
}

void append_row(Digest& digest, const State& state, JointIndex index) {
    if (const Joint& joint = state.joints[index]; joint.body_a != BodyIndex::none) {
        const JointImpulses& impulses = joint.impulses;
        const std::uint64_t held = Hasher{}.add(impulses.point, impulses.main, impulses.lower, impulses.upper).value();
        digest.append(joint.enabled ? held : ~held);
    }
}

template <class Index>
struct DigestRows {
    const State& state;

    Digest operator()(std::uint32_t begin, std::uint32_t end) const {
        Digest digest;
        for (std::uint32_t row = begin; row < end; ++row) {
            append_row(digest, state, Index{row});
        }
        return digest;
    }
};

std::uint64_t hash_with(const State& state, const Digest& objects, const Digest& contacts, const Digest& joints) {
    Hasher hasher;
    hasher.add(objects.sum, contacts.sum, joints.sum);
    if (state.swarms.last_member > 0) {
        add_swarms(hasher, state.swarms);
    }
    return hasher.value();
}

}  // namespace

std::uint64_t hash_motion(const State& state) {
    return hash_with(state, DigestRows<ObjectIndex>{state}(0, state.object_slots.size()),
                     DigestRows<ContactIndex>{state}(0, state.contact_slots.size()),
                     DigestRows<JointIndex>{state}(0, state.joint_slots.size()));
}

std::uint64_t hash_motion(const State& state, Archive& archive, const Pages& pages) {
    return hash_with(state, archive.digest<object_table>(pages, DigestRows<ObjectIndex>{state}),
                     archive.digest<contact_table>(pages, DigestRows<ContactIndex>{state}),
                     archive.digest<joint_table>(pages, DigestRows<JointIndex>{state}));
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

#include "state/rules.hpp"

#include <algorithm>

namespace graze {

bool is_jointed_apart(const State& state, BodyIndex body, BodyIndex other) {
    const List<JointIndex>& own = state.bodies[body].joints;
    const List<JointIndex>& theirs = state.bodies[other].joints;
    const std::span<const JointIndex> joints = state.lists[own.size < theirs.size ? own : theirs];
    return std::any_of(joints.begin(), joints.end(), [&](JointIndex index) {
        const Joint& joint = state.joints[index];
        return std::minmax(joint.body_a, joint.body_b) == std::minmax(body, other) && joint.enabled &&
               joint.def.disable_collision;
    });
}

Traits traits_of(const State& state, ColliderIndex collider) {
    const Object& it = state.owner(collider);
    const Filter filter = state.filter_of(collider, it);
    const std::uint64_t layer = filter.layer;
    const std::uint64_t mask = filter.mask;
    if (it.is_area()) {
        const bool seeks_bodies = it.monitors(false) || it.has_field;
        return {Category::area, filter.layer, it.monitorable ? layer << 32 : 0,
                (seeks_bodies ? mask : 0) | (it.monitors(true) ? mask << 32 : 0)};
    }
    const Body& body = state.bodies[it.body];
    const Category passive = body.is_fixed() ? Category::fixed : Category::kinematic;
    return {body.seeks_all() ? Category::active_body : passive, filter.layer, layer, mask};
}

Filter combined_filter(const State& state, const Object& object) {
    Filter all = object.colliders.size == 0 ? object.filter : Filter{0, 0};
    for (const ColliderIndex collider : state.lists[object.colliders]) {
        const Filter own = state.filter_of(collider, object);
        all = {all.layer | own.layer, all.mask | own.mask};
    }
    return all;
}

bool has_exception(const State& state, BodyIndex body, BodyIndex other) {
    const Body& it = state.bodies[body];
    return state.lists.has_sorted(it.exceptions, other) || state.lists.has_sorted(it.excepted_by, other);
}

Relation relation(const State& state, ColliderIndex first, ColliderIndex second) {
    const Object& a = state.owner(first);
    const Object& b = state.owner(second);
    const bool a_scans = scans(state.filter_of(first, a), state.filter_of(second, b));
    const bool b_scans = scans(state.filter_of(second, b), state.filter_of(first, a));
    if (a.body == b.body || !(a_scans || b_scans) || is_excepted(state, a.body, b.body)) {
        return {};
    }
    const Body& body_a = state.bodies[a.body];
    const Body& body_b = state.bodies[b.body];
    return {a_scans && body_a.is_rigid(), b_scans && body_b.is_rigid(),
            body_a.lists_contacts() || body_b.lists_contacts()};
}

}  // namespace graze

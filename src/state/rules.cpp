#include "state/rules.hpp"

#include <algorithm>

namespace graze {

bool is_jointed_apart(const State& state, BodyIndex body, BodyIndex other) {
    const List<JointIndex>& own = state.bodies[body].joints;
    const List<JointIndex>& theirs = state.bodies[other].joints;
    const std::span<const JointIndex> joints = state.lists[own.size < theirs.size ? own : theirs];
    return std::any_of(joints.begin(), joints.end(), [&](JointIndex index) {
        const Joint& joint = state.joints[index];
        return std::minmax(joint.body_a, joint.body_b) == std::minmax(body, other) && joint.def.disable_collision;
    });
}

Traits traits_of(const State& state, ObjectIndex object) {
    const Object& it = state.objects[object];
    const std::uint64_t layer = it.filter.layer;
    const std::uint64_t mask = it.filter.mask;
    if (it.is_area()) {
        const bool seeks_bodies = it.monitors(false) || it.has_field;
        return {Category::area, it.filter.layer, it.monitorable ? layer << 32 : 0,
                (seeks_bodies ? mask : 0) | (it.monitors(true) ? mask << 32 : 0)};
    }
    const Body& body = state.bodies[it.body];
    const Category passive = body.is_fixed() ? Category::fixed : Category::kinematic;
    return {body.seeks_all() ? Category::active_body : passive, it.filter.layer, layer, mask};
}

bool has_exception(const State& state, BodyIndex body, BodyIndex other) {
    const Body& it = state.bodies[body];
    return state.lists.has_sorted(it.exceptions, other) || state.lists.has_sorted(it.excepted_by, other);
}

Relation relation(const State& state, const Object& a, const Object& b) {
    const bool a_scans = scans(a.filter, b.filter);
    const bool b_scans = scans(b.filter, a.filter);
    if (a.body == b.body || !(a_scans || b_scans) || is_excepted(state, a.body, b.body)) {
        return {};
    }
    const Body& body_a = state.bodies[a.body];
    const Body& body_b = state.bodies[b.body];
    return {a_scans && body_a.is_rigid(), b_scans && body_b.is_rigid(),
            body_a.lists_contacts() || body_b.lists_contacts()};
}

}  // namespace graze

#include "rollback/reapply.hpp"

#include <algorithm>

#include "edit/bodies.hpp"
#include "edit/colliders.hpp"
#include "edit/joints.hpp"
#include "edit/objects.hpp"
#include "edit/placement.hpp"
#include "relations/overlap_lists.hpp"

namespace graze {
namespace {

/// User data too: after a full restore, one id can have named two objects.
bool is_in_both(const State& state, const State& present, ObjectIndex object) {
    return state.has_object(object) && present.has(state.id_of(object)) &&
           state.objects[object].is_area() == present.objects[object].is_area() &&
           (state.objects[object].user_data == present.objects[object].user_data ||
            state.object_details[object].first_user_data == present.object_details[object].first_user_data);
}

bool is_same_joint(const State& state, const State& present, JointIndex index) {
    if (!present.has(JointId{number_of(index), state.joint_generations[index]})) {
        return false;
    }
    const JointDef& a = state.joints[index].def;
    const JointDef& b = present.joints[index].def;
    return a.kind == b.kind && a.body_a == b.body_a && a.body_b == b.body_b;
}

bool has_joint(const State& state, JointIndex index) {
    return state.joints.covers(index) && state.joints[index].body_a != BodyIndex::none;
}

void destroy_departed(Core& core, const State& present, const Differences& differences) {
    const State& state = core.state;
    for (const JointIndex index : differences.joints) {
        if (has_joint(state, index) && !is_same_joint(state, present, index)) {
            destroy_joint(core, index);
        }
    }
    for (const ObjectIndex object : differences.objects) {
        if (state.has_object(object) && !is_in_both(state, present, object)) {
            destroy_object(core, object);
        }
    }
}

/// Takes over the present generations of `rows`, so that ids which have ended stay so. Returns the slots that must be
/// filled.
template <class Index, class... Arrays>
std::vector<Index> adopt_slots(State& state, std::span<const Index> rows, const ArrayBy<Index, std::uint32_t>& present,
                               Slots<Index>& slots, ArrayBy<Index, std::uint32_t>& generations, Arrays&... arrays) {
    if (present.size() > slots.size()) {
        slots.grow(static_cast<std::uint32_t>(present.size()));
        generations.resize(present.size());
        (arrays.resize(present.size()), ...);
    }
    std::vector<Index> added;
    for (const Index index : rows) {
        if (!present.covers(index) || present[index] == generations[index]) {
            continue;
        }
        if (present[index] % 2 == 1 && generations[index] % 2 == 0) {
            added.push_back(index);
            ((arrays[index] = typename Arrays::value_type{}), ...);
        }
        generations[index] = present[index];
        state.note_change(index);
    }
    if (!added.empty()) {
        slots.take_if([&](Index index) { return generations[index] % 2 == 1; });
    }
    return added;
}

ObjectIndex owner_of(const State& state, ColliderIndex collider) {
    return state.colliders.covers(collider) ? state.colliders[collider].object : ObjectIndex::none;
}

/// The objects, sorted, whose shapes may differ. One body can have thousands, which are not looked at without need.
std::vector<ObjectIndex> find_reshaped(const State& state, const State& present,
                                       std::span<const ColliderIndex> colliders) {
    std::vector<ObjectIndex> reshaped;
    for (const ColliderIndex collider : colliders) {
        const ObjectIndex own = owner_of(state, collider);
        const ObjectIndex wanted = owner_of(present, collider);
        if (own != wanted || (own != ObjectIndex::none &&
                              (state.colliders[collider].shape_index != present.colliders[collider].shape_index ||
                               !has_instance(state, collider, instance_of(present, collider))))) {
            reshaped.insert(reshaped.end(), {own, wanted});
        }
    }
    std::ranges::sort(reshaped);
    return reshaped;
}

void reapply_shapes(Core& core, const State& present, ObjectIndex object) {
    const State& state = core.state;
    const std::span<const ColliderIndex> wanted = present.lists[present.objects[object].colliders];
    const List<ColliderIndex>& own = state.objects[object].colliders;
    bool changed = own.size != wanted.size();
    while (own.size > wanted.size()) {
        erase_shape(core, object, own.size - 1);
    }
    for (std::uint32_t index = 0; index < wanted.size(); ++index) {
        const ShapeInstance instance = instance_of(present, wanted[index]);
        if (index == own.size) {
            append_shape(core, object, instance);
        } else {
            changed |= set_shape(core, state.lists[own][index], instance);
        }
    }
    if (changed) {
        shapes_changed(core, object);
    }
}

void reapply_settings(Core& core, const State& present, ObjectIndex object, bool with_shapes) {
    const Object& wanted = present.objects[object];
    const Object& own = core.state.objects[object];
    set_user_data(core.state, object, wanted.user_data);
    set_filter(core, object, wanted.filter);
    if (with_shapes) {
        reapply_shapes(core, present, object);
    }
    if (own.is_area()) {
        set_area_settings(core, object, area_settings(present, object));
    } else if (core.state.bodies[own.body].settings != present.bodies[wanted.body].settings) {
        set_body_settings(core, own.body, present.bodies[wanted.body].settings);
    }
    set_enabled(core, object, wanted.enabled);
}

/// The objects that the body has entries for, sorted.
std::vector<ObjectIndex> exceptions_of(const State& state, ObjectIndex object) {
    std::vector<ObjectIndex> others;
    for (const BodyIndex other : state.lists[state.bodies[state.objects[object].body].exceptions]) {
        others.push_back(state.bodies[other].object);
    }
    std::sort(others.begin(), others.end());
    return others;
}

void reapply_exceptions(Core& core, const State& present, ObjectIndex object) {
    const ArrayBy<ObjectIndex, Object>& objects = core.state.objects;
    const std::vector<ObjectIndex> wanted = exceptions_of(present, object);
    for (const ObjectIndex other : exceptions_of(core.state, object)) {
        set_exception(core, objects[object].body, objects[other].body,
                      std::binary_search(wanted.begin(), wanted.end(), other));
    }
    for (const ObjectIndex other : wanted) {
        set_exception(core, objects[object].body, objects[other].body, true);
    }
}

/// An object made since stays as it is, and that includes what it overlaps.
void keep_overlaps(State& state, const State& present, ObjectIndex object) {
    const auto twin = [&](ColliderIndex collider) {
        const Collider& it = present.colliders[collider];
        return state.lists[state.objects[it.object].colliders][it.shape_index];
    };
    const auto keep = [&](ColliderIndex area, ColliderIndex visitor) {
        if (state.colliders[area].live && state.colliders[visitor].live &&
            !state.lists_overlap(state.colliders[area].visitors, visitor)) {
            link_overlap(state, area, visitor);
            state.unsampled.add(area);
        }
    };
    present.for_each_live(present.objects[object], [&](ColliderIndex collider) {
        const Collider& it = present.colliders[collider];
        present.for_each_overlap(it.watchers, [&](ColliderIndex area) { keep(twin(area), twin(collider)); });
        present.for_each_overlap(it.visitors, [&](ColliderIndex visitor) { keep(twin(collider), twin(visitor)); });
    });
}

void reapply_joints(Core& core, const State& present, std::span<const JointIndex> joints) {
    State& state = core.state;
    for (const JointIndex index : adopt_slots(state, joints, present.joint_generations, state.joint_slots,
                                              state.joint_generations, state.joints)) {
        link_joint(core, index, present.joints[index].def);
        set_joint_enabled(core, index, present.joints[index].enabled);
    }
    for (const JointIndex index : joints) {
        if (has_joint(state, index)) {
            set_joint(core, index, present.joints[index].def);
        }
    }
}

}  // namespace

void reapply_edits(Core& core, const State& present, const Differences& differences) {
    State& state = core.state;
    std::vector<ObjectIndex> objects = find_reshaped(state, present, differences.colliders);
    const std::vector<ObjectIndex> reshaped = objects;
    objects.insert(objects.end(), differences.objects.begin(), differences.objects.end());
    std::ranges::sort(objects);
    objects.erase(std::unique(objects.begin(), objects.end()), objects.end());
    destroy_departed(core, present, differences);
    for (const ObjectIndex object : objects) {
        if (state.has_object(object)) {
            reapply_settings(core, present, object, std::ranges::binary_search(reshaped, object));
        }
    }
    const std::vector<ObjectIndex> added =
        adopt_slots<ObjectIndex>(state, differences.objects, present.generations, state.object_slots, state.generations,
                                 state.objects, state.object_details);
    for (const ObjectIndex object : added) {
        state.objects[object].enabled = false;
        copy_object(core, object, present, object);
    }
    for (const ObjectIndex object : added) {
        keep_overlaps(state, present, object);
    }
    for (const ObjectIndex object : differences.objects) {
        if (state.has_object(object) && !state.objects[object].is_area()) {
            reapply_exceptions(core, present, object);
        }
    }
    reapply_joints(core, present, differences.joints);
    core.note_edit();
}

}  // namespace graze

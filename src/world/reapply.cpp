#include "world/reapply.hpp"

#include <algorithm>

#include "world/bodies.hpp"
#include "world/colliders.hpp"
#include "world/joints.hpp"
#include "world/objects.hpp"
#include "world/overlaps.hpp"

namespace graze {
namespace {

/// User data too: after a full restore, one id can have named two objects.
bool is_in_both(const State& state, const State& present, std::uint32_t object) {
    return state.has_object(object) && present.has(state.id_of(object)) &&
           state.objects[object].is_area() == present.objects[object].is_area() &&
           state.objects[object].user_data == present.objects[object].user_data;
}

bool is_same_joint(const State& state, const State& present, std::uint32_t index) {
    if (!present.has(JointId{index, state.joint_generations[index]})) {
        return false;
    }
    const JointDef& a = state.joints[index].def;
    const JointDef& b = present.joints[index].def;
    return a.kind == b.kind && a.body_a == b.body_a && a.body_b == b.body_b;
}

void destroy_departed(Core& core, const State& present) {
    const State& state = core.state;
    for (std::uint32_t index = 0; index < state.joints.size(); ++index) {
        if (state.joints[index].body_a != no_index && !is_same_joint(state, present, index)) {
            destroy_joint(core, index);
        }
    }
    for (std::uint32_t object = 0; object < state.objects.size(); ++object) {
        if (state.has_object(object) && !is_in_both(state, present, object)) {
            destroy_object(core, object);
        }
    }
}

/// Takes over the present generations, so that ids which have ended stay so. Returns the slots that must be filled.
template <class... Arrays>
std::vector<std::uint32_t> adopt_slots(std::vector<std::uint32_t>& generations,
                                       const std::vector<std::uint32_t>& present, Slots& slots, std::size_t size,
                                       Arrays&... arrays) {
    generations.resize(std::max(generations.size(), present.size()));
    std::vector<std::uint32_t> added;
    for (std::uint32_t index = 0; index < present.size(); ++index) {
        if (present[index] % 2 == 1 && generations[index] % 2 == 0) {
            added.push_back(index);
        }
        generations[index] = present[index];
    }
    if (!added.empty()) {
        size = std::max<std::size_t>(size, added.back() + 1);
        (arrays.resize(size), ...);
        slots.rebuild(static_cast<std::uint32_t>(size),
                      [&](std::uint32_t index) { return generations[index] % 2 == 0; });
    }
    for (const std::uint32_t index : added) {
        ((arrays[index] = typename Arrays::value_type{}), ...);
    }
    return added;
}

/// Returns whether that made a difference. A shape that was resized and sized back is a new one, but makes none.
bool reapply_shape(Core& core, std::uint32_t collider, const ShapeInstance& wanted) {
    const ShapeInstance own = instance_of(core.state, collider);
    if (own == wanted) {
        return false;
    }
    ShapeInstance with_wanted_shape = own;
    with_wanted_shape.shape = wanted.shape;
    if (with_wanted_shape == wanted && are_alike(own.shape, wanted.shape)) {
        substitute_shape(core, collider, wanted.shape);
        return false;
    }
    replace_shape(core, collider, wanted);
    return true;
}

void reapply_shapes(Core& core, const State& present, std::uint32_t object) {
    const State& state = core.state;
    const std::span<const std::uint32_t> wanted = present.lists[present.objects[object].colliders];
    const List& own = state.objects[object].colliders;
    bool changed = own.size != wanted.size();
    while (own.size > wanted.size()) {
        erase_shape(core, object, own.size - 1);
    }
    for (std::uint32_t index = 0; index < wanted.size(); ++index) {
        const ShapeInstance instance = instance_of(present, wanted[index]);
        if (index == own.size) {
            append_shape(core, object, instance);
        } else {
            changed |= reapply_shape(core, state.lists[own][index], instance);
        }
    }
    if (changed) {
        shapes_changed(core, object);
    }
}

void reapply_settings(Core& core, const State& present, std::uint32_t object) {
    const Object& wanted = present.objects[object];
    const Object& own = core.state.objects[object];
    set_filter(core, object, wanted.filter);
    reapply_shapes(core, present, object);
    if (own.is_area()) {
        set_area_settings(core, object, area_settings(present, object));
    } else if (core.state.bodies[own.body].settings != present.bodies[wanted.body].settings) {
        set_body_settings(core, own.body, present.bodies[wanted.body].settings);
    }
    set_enabled(core, object, wanted.enabled);
}

/// The objects that the body has entries for, sorted.
std::vector<std::uint32_t> exceptions_of(const State& state, std::uint32_t object) {
    std::vector<std::uint32_t> others;
    for (const std::uint32_t entry : state.lists[state.bodies[state.objects[object].body].exceptions]) {
        if (entry % 2 == 1) {
            others.push_back(state.bodies[entry / 2].object);
        }
    }
    std::sort(others.begin(), others.end());
    return others;
}

void reapply_exceptions(Core& core, const State& present, std::uint32_t object) {
    const Array<Object>& objects = core.state.objects;
    const std::vector<std::uint32_t> wanted = exceptions_of(present, object);
    for (const std::uint32_t other : exceptions_of(core.state, object)) {
        set_exception(core, objects[object].body, objects[other].body,
                      std::binary_search(wanted.begin(), wanted.end(), other));
    }
    for (const std::uint32_t other : wanted) {
        set_exception(core, objects[object].body, objects[other].body, true);
    }
}

/// An object made since stays as it is, and that includes what it overlaps.
void keep_overlaps(State& state, const State& present, std::uint32_t object) {
    const auto twin = [&](std::uint32_t collider) {
        const Collider& it = present.colliders[collider];
        return state.lists[state.objects[it.object].colliders][it.shape_index];
    };
    const auto keep = [&](std::uint32_t area, std::uint32_t visitor) {
        if (state.colliders[area].live && state.colliders[visitor].live &&
            !state.lists.has_sorted(state.colliders[area].partners, visitor)) {
            link_overlap(state, area, visitor);
            state.unsampled.add(area);
        }
    };
    present.for_each_live(present.objects[object], [&](std::uint32_t collider) {
        const Collider& it = present.colliders[collider];
        for (const std::uint32_t watcher : present.lists[it.watchers]) {
            keep(twin(watcher), twin(collider));
        }
        for (const std::uint32_t visitor : it.is_area ? present.lists[it.partners] : std::span<const std::uint32_t>{}) {
            keep(twin(collider), twin(visitor));
        }
    });
}

void reapply_joints(Core& core, const State& present) {
    State& state = core.state;
    for (const std::uint32_t index : adopt_slots(state.joint_generations, present.joint_generations, state.joint_slots,
                                                 state.joints.size(), state.joints)) {
        link_joint(core, index, present.joints[index].def);
    }
    for (std::uint32_t index = 0; index < state.joints.size(); ++index) {
        if (state.joints[index].body_a != no_index) {
            set_joint(core, index, present.joints[index].def);
        }
    }
}

}  // namespace

void reapply_edits(Core& core, const State& present) {
    State& state = core.state;
    destroy_departed(core, present);
    for (std::uint32_t object = 0; object < state.objects.size(); ++object) {
        if (state.has_object(object)) {
            reapply_settings(core, present, object);
        }
    }
    const std::vector<std::uint32_t> added = adopt_slots(state.generations, present.generations, state.object_slots,
                                                         state.objects.size(), state.objects, state.object_details);
    for (const std::uint32_t object : added) {
        state.objects[object].enabled = false;
        copy_object(core, object, present, object);
    }
    for (const std::uint32_t object : added) {
        keep_overlaps(state, present, object);
    }
    for (std::uint32_t object = 0; object < state.objects.size(); ++object) {
        if (state.has_object(object) && !state.objects[object].is_area()) {
            reapply_exceptions(core, present, object);
        }
    }
    reapply_joints(core, present);
    core.note_edit();
}

}  // namespace graze

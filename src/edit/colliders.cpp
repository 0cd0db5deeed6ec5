#include "edit/colliders.hpp"

#include "relations/contacts.hpp"
#include "relations/overlaps.hpp"
#include "relations/sleep.hpp"
#include "state/rules.hpp"

namespace graze {
namespace {

void set_watching(State& state, ColliderIndex collider, bool watching) {
    if (watching == state.watching.has(collider)) {
        return;
    }
    if (watching) {
        state.watching.add(collider);
        ++state.watching_count;
    } else {
        state.watching.remove(collider);
        --state.watching_count;
    }
}

void retire(Core& core, ColliderIndex index) {
    State& state = core.state;
    assert(state.colliders[index].live);
    state.note_change(index);
    if (!state.colliders[index].is_area) {
        destroy_contacts(core, index);
        core.level_edits.note(index);
    }
    end_overlaps(state, index);
    set_watching(state, index, false);
    state.unsampled.remove(index);
    state.unpaired.remove(index);
    state.colliders[index].live = false;
    core.index.remove(index);
    const ObjectIndex object = state.colliders[index].object;
    if (ObjectDetail& detail = state.object_details[object]; detail.has_swept_from && !detail.lost_shape) {
        detail.lost_shape = true;
        state.note_change(object);
        state.lost_shapes.push_back(object);
    }
}

float padding_for(const State& state, const Object& object) {
    const Tolerances tolerances = state.tolerances();
    return object.is_area() || state.bodies[object.body].is_fixed() ? 0 : tolerances.margin() + tolerances.padding();
}

/// Files a live collider by what it is and seeks, and has the next step look at it.
void classify(Core& core, ColliderIndex index, const Traits& traits) {
    State& state = core.state;
    Collider& collider = state.colliders[index];
    state.note_change(index);
    collider.is = traits.is;
    collider.seeks = traits.seeks;
    put_in_index(core, index, traits);
    state.unsampled.add(index);
    if (collider.is_area) {
        set_watching(state, index, traits.seeks != 0);
    } else {
        state.unpaired.add(index);
        core.level_edits.note(index);
    }
}

bool should_be_live(const State& state, ColliderIndex index) {
    return state.forms.find(state.colliders[index].form) != nullptr && state.owner(index).enabled &&
           !state.collider_details[index].disabled;
}

void make_live(State& state, ColliderIndex index) {
    Collider& collider = state.colliders[index];
    collider.live = true;
    collider.continuous = state.object_details[collider.object].continuous;
    collider.inner_radius = state.geometry(index).inner_radius;
    collider.outer_radius = state.geometry(index).outer_radius;
}

/// Makes the collider live or not, as its flags say, and derives all that it caches.
void update(Core& core, ColliderIndex index) {
    State& state = core.state;
    if (!should_be_live(state, index)) {
        if (state.colliders[index].live) {
            retire(core, index);
        }
        return;
    }
    make_live(state, index);
    const Object& object = state.owner(index);
    state.bounds[index] = grown(follow_pose(state, index, object.pose()), padding_for(state, object));
    classify(core, index, traits_of(state, index));
    core.index.touch(index);
}

/// The unit vector along the image of `direction`, which may be too short or too long to square.
Vec2 mapped_direction(const Transform& map, Vec2 direction) {
    const float size = greater(std::abs(direction.x), std::abs(direction.y));
    return size > 0 ? normalized(map.x * (direction.x / size) + map.y * (direction.y / size)) : Vec2{};
}

void store_offset(State& state, ColliderIndex index, const Pose& offset) {
    state.collider_details[index].offset = offset;
    if (offset != Pose{}) {
        state.offset_shapes.add(index);
    } else {
        state.offset_shapes.remove(index);
    }
}

void flag_own_filter(State& state, ColliderIndex index) {
    state.collider_details[index].filter ? state.own_filters.add(index) : state.own_filters.remove(index);
}

/// Splits the collider's transform into an offset and a form, of `shape` or, for null, of the shape that it has.
void bake_form(State& state, ColliderIndex index, const Shape* shape) {
    Collider& collider = state.colliders[index];
    ColliderDetail& detail = state.collider_details[index];
    const auto [offset, stretch] = split(state.object_details[collider.object].stretch(), detail.transform);
    state.note_change(index);
    store_offset(state, index, offset);
    if (collider.one_way) {
        detail.down = mapped_direction(stretch, detail.one_way_direction);
    }
    if (shape == nullptr) {
        collider.form = state.forms.restretch(collider.form, stretch);
    } else {
        state.forms.release(std::exchange(collider.form, state.forms.acquire(*shape, stretch)));
    }
}

void wake_touching(Core& core, ColliderIndex collider) {
    const State& state = core.state;
    for (const ContactIndex index : state.lists[state.collider_contacts[collider]]) {
        const Contact& contact = state.contacts[index];
        if (contact.touching != 0) {
            wake(core, contact.collider_a == collider ? contact.body_b : contact.body_a);
        }
    }
}

bool has_plain_piece(const State& state, ColliderIndex collider) {
    const Geometry* geometry = state.forms.find(state.colliders[collider].form);
    return geometry != nullptr && geometry->kind() == Kind::convex;
}

/// Applies the collider's details, and gives it `shape` unless that is null.
void reshape(Core& core, ColliderIndex collider, const Shape* shape = nullptr) {
    State& state = core.state;
    const Collider& it = state.colliders[collider];
    if (it.is_area) {
        bake_form(state, collider, shape);
        update(core, collider);
        return;
    }
    wake_touching(core, collider);
    const bool was_plain = has_plain_piece(state, collider);
    bake_form(state, collider, shape);
    // A contact can follow a convex shape that is animated, but not the numbering of another's pieces.
    if (shape != nullptr && !(was_plain && has_plain_piece(state, collider))) {
        destroy_contacts(core, collider);
    }
    update(core, collider);
    review_contacts(core, collider);
}

/// Events name shape indices, so each pair stays with its index as the shapes after `index` move down.
void shift_overlaps(State& state, const Object& object, std::uint32_t index) {
    ColliderIndex heir = ColliderIndex::none;
    for (std::uint32_t place = object.colliders.size; place-- > index;) {
        const ColliderIndex collider = state.lists[object.colliders][place];
        const Collider& it = state.colliders[collider];
        if (it.visitors.size + it.watchers.size > 0) {
            state.unsampled.add(collider);
            if (heir != ColliderIndex::none) {
                hand_over_overlaps(state, collider, heir);
                state.unsampled.add(heir);
            } else {
                end_overlaps(state, collider);
            }
        }
        heir = it.live ? collider : ColliderIndex::none;
    }
}

}  // namespace

ShapeInstance instance_of(const State& state, ColliderIndex collider) {
    const ColliderDetail& detail = state.collider_details[collider];
    const Collider& it = state.colliders[collider];
    return {state.forms.source(it.form), detail.transform,         detail.disabled, it.one_way,
            detail.one_way_margin,       detail.one_way_direction, detail.filter,   detail.material};
}

bool has_instance(const State& state, ColliderIndex collider, const ShapeInstance& instance) {
    const ColliderDetail& detail = state.collider_details[collider];
    const Collider& it = state.colliders[collider];
    const auto& [shape, transform, disabled, one_way, one_way_margin, one_way_direction, filter, material] = instance;
    return disabled == detail.disabled && one_way == it.one_way && transform == detail.transform &&
           one_way_margin == detail.one_way_margin && one_way_direction == detail.one_way_direction &&
           filter == detail.filter && material == detail.material &&
           Geometry::of(shape).get() == state.forms.source_geometry(it.form);
}

void append_shape(Core& core, ObjectIndex object, const ShapeInstance& instance) {
    State& state = core.state;
    const ColliderIndex index =
        state.collider_slots.take(state.colliders, state.collider_details, state.collider_contacts, state.bounds);
    state.cover_sets();
    Object& owner = state.objects[object];
    state.colliders[index] = {.object = object, .shape_index = owner.colliders.size, .is_area = owner.is_area()};
    state.lists.push(owner.colliders, index);
    state.note_change(object);
    replace_shape(core, index, instance);
}

void replace_shape(Core& core, ColliderIndex collider, const ShapeInstance& instance) {
    core.state.collider_details[collider] = {
        instance.transform,         {},     instance.one_way_margin, instance.disabled,
        instance.one_way_direction, {0, 1}, instance.filter,         instance.material};
    flag_own_filter(core.state, collider);
    Collider& it = core.state.colliders[collider];
    it.one_way = instance.one_way;
    const bool is_same = core.state.forms.source_geometry(it.form) == Geometry::of(instance.shape).get();
    reshape(core, collider, is_same ? nullptr : &instance.shape);
}

void move_shape(Core& core, ColliderIndex collider, const Transform& transform) {
    core.state.collider_details[collider].transform = transform;
    reshape(core, collider);
}

bool set_shape(Core& core, ColliderIndex collider, const ShapeInstance& instance) {
    if (has_instance(core.state, collider, instance)) {
        return false;
    }
    const Collider& it = core.state.colliders[collider];
    if (core.state.forms.source_geometry(it.form) != Geometry::of(instance.shape).get() &&
        are_alike(core.state.forms.source(it.form), instance.shape)) {
        bake_form(core.state, collider, &instance.shape);
        if (it.live) {
            put_in_index(core, collider, traits_of(core.state, collider));
        }
        return set_shape(core, collider, instance);
    }
    replace_shape(core, collider, instance);
    return true;
}

void erase_shape(Core& core, ObjectIndex object, std::uint32_t index) {
    State& state = core.state;
    Object& owner = state.objects[object];
    const ColliderIndex collider = state.lists[owner.colliders][index];
    shift_overlaps(state, owner, index);
    replace_shape(core, collider, {});
    const std::span<ColliderIndex> colliders = state.lists.edit(owner.colliders);
    for (; index + 1 < colliders.size(); ++index) {
        colliders[index] = colliders[index + 1];
        state.colliders[colliders[index]].shape_index = index;
        state.note_change(colliders[index]);
    }
    state.note_change(object);
    state.lists.resize(owner.colliders, index);
    state.colliders[collider] = {};
    state.collider_slots.release(collider);
}

void derive_collider(State& state, ColliderIndex index, const Shape& shape) {
    flag_own_filter(state, index);
    bake_form(state, index, &shape);
    if (should_be_live(state, index)) {
        make_live(state, index);
        Collider& it = state.colliders[index];
        const Traits traits = traits_of(state, index);
        it.center = state.geometry_at(index, state.owner(index).pose()) * state.geometry(index).center;
        it.is = traits.is;
        it.seeks = traits.seeks;
        set_watching(state, index, it.is_area && traits.seeks != 0);
    }
}

void rebake_shapes(Core& core, ObjectIndex object) {
    for (std::uint32_t index = 0; index < core.state.objects[object].colliders.size; ++index) {
        const ColliderIndex collider = core.state.lists[core.state.objects[object].colliders][index];
        reshape(core, collider);
    }
}

void reclassify(Core& core, ObjectIndex object) {
    for (std::uint32_t index = 0; index < core.state.objects[object].colliders.size; ++index) {
        const ColliderIndex collider = core.state.lists[core.state.objects[object].colliders][index];
        update(core, collider);
        if (!core.state.objects[object].is_area()) {
            review_contacts(core, collider);
        }
    }
}

void refilter(Core& core, ObjectIndex object) {
    const State& state = core.state;
    state.for_each_live(state.objects[object], [&](ColliderIndex collider) {
        classify(core, collider, traits_of(state, collider));
        if (state.collider_contacts[collider].size > 0) {
            review_contacts(core, collider);
        }
    });
}

void place_body(Core& core, const Object& object) {
    State& state = core.state;
    const float padding = padding_for(state, object);
    state.for_each_live(object, [&](ColliderIndex collider) {
        const Bounds tight = follow_pose(state, collider, object.pose());
        state.note_change(collider);
        if (padding == 0) {
            core.level_edits.note(collider);
        }
        if (padding == 0 || !encloses(state.bounds[collider], tight) ||
            state.geometry(collider).kind() != Kind::convex) {
            set_body_bounds(core, collider, grown(tight, padding));
        }
    });
}

}  // namespace graze

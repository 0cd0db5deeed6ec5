#include "edit/objects.hpp"

#include "edit/bodies.hpp"
#include "edit/colliders.hpp"
#include "edit/placement.hpp"
#include "relations/overlaps.hpp"
#include "relations/sleep.hpp"

namespace graze {
namespace {

Monitored monitored_by(const AreaSettings& settings) {
    if (settings.monitors_bodies) {
        return settings.monitors_areas ? Monitored::both : Monitored::bodies;
    }
    return settings.monitors_areas ? Monitored::areas : Monitored::nothing;
}

bool is_where_it_was_sampled(const State& state, const Object& area) {
    bool any = false;
    bool moved = false;
    state.for_each_live(area, [&](ColliderIndex collider) {
        any = true;
        moved |= state.unsampled.has(collider);
    });
    return any && !moved;
}

template <class Def>
void finish_creation(Core& core, ObjectIndex object, const Def& def) {
    core.state.objects[object].filter = def.filter;
    core.state.object_details[object].first_user_data = def.user_data;
    core.state.objects[object].user_data = def.user_data;
    if (def.shape != Shape{}) {
        append_shape(core, object, {.shape = def.shape});
        shapes_changed(core, object);
    }
    set_enabled(core, object, true);
}

}  // namespace

ObjectIndex take_object(Core& core) {
    State& state = core.state;
    const ObjectIndex object = state.object_slots.take(state.objects, state.object_details);
    state.generations.resize(state.objects.size());
    ++state.generations[object];
    state.note_change(object);
    state.objects[object].enabled = false;
    return object;
}

ObjectIndex create_area(Core& core, const AreaDef& def) {
    const ObjectIndex area = take_object(core);
    store_transform(core, area, def.transform);
    set_area_settings(core, area, def.settings);
    finish_creation(core, area, def);
    return area;
}

ObjectIndex create_body(Core& core, const BodyDef& def) {
    const ObjectIndex object = take_object(core);
    const BodyIndex body = attach_body(core, object, def.settings);
    set_transform(core, object, def.transform);
    set_velocity(core, body, def.velocity);
    finish_creation(core, object, def);
    return object;
}

void copy_object(Core& core, ObjectIndex object, const State& source, ObjectIndex original) {
    const Object& model = source.objects[original];
    core.state.objects[object].filter = model.filter;
    core.state.objects[object].user_data = model.user_data;
    core.state.object_details[object].first_user_data = source.object_details[original].first_user_data;
    if (model.is_area()) {
        set_area_settings(core, object, area_settings(source, original));
    } else {
        attach_body(core, object, source.bodies[model.body].settings);
    }
    store_transform(core, object, model.transform);
    for (const ColliderIndex collider : source.lists[model.colliders]) {
        append_shape(core, object, instance_of(source, collider));
    }
    if (!model.is_area()) {
        copy_motion(core.state, core.state.objects[object].body, source, model.body);
    }
    set_enabled(core, object, model.enabled);
}

void destroy_object(Core& core, ObjectIndex object) {
    State& state = core.state;
    set_enabled(core, object, false);
    for (std::uint32_t count = state.objects[object].colliders.size; count > 0; --count) {
        erase_shape(core, object, count - 1);
    }
    if (!state.objects[object].is_area()) {
        detach_body(core, state.objects[object].body);
    }
    store_overrides(state, object, {});
    ++state.generations[object];
    state.note_change(object);
    state.object_slots.release(object);
}

void set_enabled(Core& core, ObjectIndex object, bool enabled) {
    State& state = core.state;
    Object& it = state.objects[object];
    if (it.enabled == enabled) {
        return;
    }
    state.note_change(object);
    if (it.is_area() && !enabled) {
        forget_visitors(core, object, false);
        forget_visitors(core, object, true);
        state.object_details[object].has_swept_from = false;
    } else if (!enabled) {
        leave_simulation(core, it.body);
    }
    it.enabled = enabled;
    reclassify(core, object);
    if (enabled && !it.is_area()) {
        join_simulation(core, it.body);
    }
}

void set_user_data(State& state, ObjectIndex object, std::uint64_t user_data) {
    if (std::exchange(state.objects[object].user_data, user_data) != user_data) {
        state.note_change(object);
    }
}

void set_filter(Core& core, ObjectIndex object, Filter filter) {
    Object& it = core.state.objects[object];
    if (it.filter == filter) {
        return;
    }
    if (!it.is_area()) {
        wake_around(core, it.body);
    }
    it.filter = filter;
    core.state.note_change(object);
    refilter(core, object);
}

AreaSettings area_settings(const State& state, ObjectIndex area) {
    const Object& it = state.objects[area];
    const ObjectDetail& detail = state.object_details[area];
    return {it.monitors(false), it.monitors(true), it.monitorable, detail.continuous,
            detail.overrides == OverrideIndex::none ? AreaOverrides{} : state.overrides[detail.overrides]};
}

void store_overrides(State& state, ObjectIndex area, const AreaOverrides& overrides) {
    const bool has_field = overrides.gravity_mode != Override::disabled ||
                           overrides.linear_damp_mode != Override::disabled ||
                           overrides.angular_damp_mode != Override::disabled;
    state.field_count += (has_field ? 1 : 0) - (state.objects[area].has_field ? 1 : 0);
    state.objects[area].has_field = has_field;
    OverrideIndex& index = state.object_details[area].overrides;
    if (overrides != AreaOverrides{}) {
        index = index == OverrideIndex::none ? state.override_slots.take(state.overrides) : index;
        state.overrides[index] = overrides;
        state.changes.overrides.note(number_of(index));
    } else if (index != OverrideIndex::none) {
        state.override_slots.release(index);
        index = OverrideIndex::none;
    }
}

void set_area_settings(Core& core, ObjectIndex area, const AreaSettings& settings) {
    State& state = core.state;
    Object& it = state.objects[area];
    ObjectDetail& detail = state.object_details[area];
    const AreaSettings before = area_settings(state, area);
    if (settings == before) {
        return;
    }
    state.note_change(area);
    if (settings.continuous != before.continuous) {
        detail.has_swept_from = is_where_it_was_sampled(state, it);
        detail.swept_from = it.transform.origin;
    }
    if (settings.monitors_bodies != before.monitors_bodies) {
        forget_visitors(core, area, false);
    }
    if (settings.monitors_areas != before.monitors_areas) {
        forget_visitors(core, area, true);
    }
    it.monitored = monitored_by(settings);
    it.monitorable = settings.monitorable;
    detail.continuous = settings.continuous;
    store_overrides(state, area, settings.overrides);
    reclassify(core, area);
}

}  // namespace graze

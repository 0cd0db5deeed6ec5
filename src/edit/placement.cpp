#include "edit/placement.hpp"

#include "edit/colliders.hpp"
#include "edit/joints.hpp"
#include "edit/mass.hpp"
#include "relations/sleep.hpp"

namespace graze {
namespace {

void store_stretch(Core& core, ObjectIndex object, const Transform& stretch) {
    ObjectDetail& detail = core.state.object_details[object];
    detail.stretch_x = stretch.x;
    detail.stretch_y = stretch.y;
    core.note_edit();
    rebake_shapes(core, object);
    if (const Object& it = core.state.objects[object]; !it.is_area()) {
        restretch_joints(core.state, it.body);
    }
}

Transform without_scale(const Transform& transform) {
    const Vec2 rotation = rotation_in(transform);
    return {rotation, determinant(transform) < 0 ? -perpendicular(rotation) : perpendicular(rotation),
            transform.origin};
}

void move_body(Core& core, BodyIndex body, const Transform& transform) {
    State& state = core.state;
    Body& it = state.bodies[body];
    const Object& object = state.objects[it.object];
    state.note_change(body);
    if (it.is_kinematic() && it.placed && object.enabled) {
        it.target = transform;
        it.has_target = true;
        activate_if_kinematic(state, body);
        return;
    }
    it.placed = true;
    if (transform != object.transform) {
        shift_slack(state, body, -1);
        place_at_once(core, body, transform);
        shift_slack(state, body, 1);
        wake_around(core, body);
    }
}

}  // namespace

void shapes_changed(Core& core, ObjectIndex object) {
    if (const BodyIndex body = core.state.objects[object].body; body != BodyIndex::none) {
        outdate_mass(core.state, body);
        note_disturbance(core, body);
    }
}

void set_transform(Core& core, ObjectIndex object, const Transform& transform) {
    const Object& it = core.state.objects[object];
    if (!it.is_area()) {
        move_body(core, it.body, transform);
    } else if (it.transform != transform) {
        store_transform(core, object, transform);
        place_area(core, object);
    }
}

void store_transform(Core& core, ObjectIndex object, const Transform& transform) {
    Object& it = core.state.objects[object];
    const bool turned = it.transform.x != transform.x || it.transform.y != transform.y;
    it.transform = transform;
    core.state.note_change(object);
    if (!turned) {
        return;
    }
    it.rotation = rotation_in(transform);
    const Transform stretch = stretch_in(transform, it.rotation);
    if (!same_basis(stretch, core.state.object_details[object].stretch())) {
        store_stretch(core, object, stretch);
        shapes_changed(core, object);
        if (!it.is_area()) {
            settle_mass(core.state, it.body);
        }
    }
}

void place_at_once(Core& core, BodyIndex body, const Transform& transform) {
    State& state = core.state;
    const ObjectIndex object = state.bodies[body].object;
    const Object& it = state.objects[object];
    state.note_change(body);
    const bool rigid = state.bodies[body].is_rigid();
    store_transform(core, object, rigid ? without_scale(transform) : transform);
    state.centers[body] = {it.pose() * state.inertias[body].local_center, it.rotation};
    place_body(core, it);
}

void follow_center(Core& core, BodyIndex body, float travel) {
    State& state = core.state;
    const Pose& center = state.centers[body];
    const Vec2 origin = center.position - rotated(center.rotation, state.inertias[body].local_center);
    const Pose pose{is_finite(origin) ? origin : bounded({origin}).linear, center.rotation};
    Object& object = state.objects[state.bodies[body].object];
    object.transform = to_transform(pose);
    object.rotation = pose.rotation;
    const Tolerances tolerances = state.tolerances();
    const float padding = tolerances.margin() + tolerances.padding();
    state.for_each_live(object, [&](ColliderIndex collider) {
        const Bounds tight = follow_pose(state, collider, pose);
        const Bounds& bounds = state.bounds[collider];
        if (!encloses(bounds, tight) || !encloses(grown(tight, 3 * padding + 3 * travel), bounds) ||
            state.geometry(collider).segments) {
            set_body_bounds(core, collider, grown(tight, padding));
        }
    });
}

void drop_mirroring(Core& core, BodyIndex body) {
    const ObjectIndex object = core.state.bodies[body].object;
    store_stretch(core, object, {});
    update_mass(core.state, body);
}

}  // namespace graze

#include "edit/placement.hpp"

#include "edit/colliders.hpp"
#include "edit/joints.hpp"
#include "edit/mass.hpp"
#include "relations/sleep.hpp"

namespace graze {
namespace {

void move_body(Core& core, BodyIndex body, const Transform& transform) {
    State& state = core.state;
    Body& it = state.bodies[body];
    const Object& object = state.objects[it.object];
    if (it.is_kinematic() && it.placed && object.enabled) {
        it.target = transform;
        it.has_target = true;
        activate_if_kinematic(state, body);
        return;
    }
    it.placed = true;
    if (transform != object.transform) {
        place_at_once(core, body, transform);
        wake_around(core, body);
    }
}

}  // namespace

void shapes_changed(Core& core, ObjectIndex object) {
    if (const BodyIndex body = core.state.objects[object].body; body != BodyIndex::none) {
        update_mass(core.state, body);
        wake_around(core, body);
    }
}

void set_transform(Core& core, ObjectIndex object, const Transform& transform) {
    const Object& it = core.state.objects[object];
    if (!it.is_area()) {
        move_body(core, it.body, transform);
    } else if (it.transform != transform) {
        store_transform(core, object, transform);
        place_area(core, it);
    }
}

void store_transform(Core& core, ObjectIndex object, const Transform& transform) {
    Object& it = core.state.objects[object];
    const bool turned = it.transform.x != transform.x || it.transform.y != transform.y;
    it.transform = transform;
    if (!turned) {
        return;
    }
    it.rotation = rotation_in(transform);
    ObjectDetail& detail = core.state.object_details[object];
    const Transform stretch = stretch_in(transform, it.rotation);
    if (!same_basis(stretch, detail.stretch())) {
        detail.stretch_x = stretch.x;
        detail.stretch_y = stretch.y;
        core.note_edit();
        rebake_shapes(core, object);
        if (!it.is_area()) {
            restretch_joints(core.state, it.body);
        }
        shapes_changed(core, object);
    }
}

void place_at_once(Core& core, BodyIndex body, const Transform& transform) {
    State& state = core.state;
    const ObjectIndex object = state.bodies[body].object;
    const Object& it = state.objects[object];
    const bool rigid = state.bodies[body].is_rigid();
    store_transform(core, object, rigid ? to_transform({transform.origin, rotation_in(transform)}) : transform);
    state.centers[body] = {it.pose() * state.inertias[body].local_center, it.rotation};
    place_body(core, it);
}

void follow_center(Core& core, BodyIndex body) {
    State& state = core.state;
    const Pose& center = state.centers[body];
    const Vec2 origin = center.position - center_offset(state, body);
    const Pose pose{is_finite(origin) ? origin : bounded({origin}).linear, center.rotation};
    Object& object = state.objects[state.bodies[body].object];
    object.transform = to_transform(pose);
    object.rotation = pose.rotation;
    const Tolerances tolerances = state.tolerances();
    float room = endless;
    state.for_each_live(object, [&](ColliderIndex collider) {
        const Bounds tight = follow_pose(state, collider, pose);
        const Bounds& bounds = state.bounds[collider];
        if (!encloses(bounds, tight)) {
            set_body_bounds(core, collider, grown(tight, tolerances.speculation() + tolerances.padding()));
        }
        const Vec2 least = lesser(tight.min - bounds.min, bounds.max - tight.max);
        const Vec2 most = greater(tight.min - bounds.min, bounds.max - tight.max);
        const bool needs_a_look =
            greater(most.x, most.y) > 4 * tolerances.padding() || state.geometry(collider).segments;
        room = lesser(needs_a_look ? -1 : lesser(least.x, least.y) - tolerances.speculation(), room);
    });
    state.bodies[body].room = room;
}

}  // namespace graze

#include "server/joint_links.hpp"

#include <algorithm>

namespace graze::gd {
namespace {

/// A joint as a World is given it. The home is null if no World can hold it.
struct Link {
    Space* home = nullptr;
    JointDef def;
};

/// On Godot's own engine a body that is in no space stays where it is, and its joints go on holding to it.
Link held_by_absent_body(const ObjectRecord& present, const ObjectRecord& absent, JointDef def) {
    const Transform frame = *absent.home->world.transform(absent.id);
    def.body_a = present.id;
    def.body_b = {};
    def.anchor_b = frame * def.anchor_b;
    def.pin.reference_angle -= frame.angle();
    return {present.home, def};
}

/// The same pin or spring, as seen from its other body.
JointDef with_ends_swapped(JointDef def) {
    std::swap(def.anchor_a, def.anchor_b);
    const PinSettings pin = def.pin;
    def.pin.lower_angle = -pin.upper_angle;
    def.pin.upper_angle = -pin.lower_angle;
    def.pin.reference_angle = -pin.reference_angle;
    def.pin.motor_speed = -pin.motor_speed;
    return def;
}

/// A GrazeJoint2D's joint has a body B, and rests while one of its bodies is in no space.
Link plan_own_link(const JointRecord& joint) {
    const ObjectRecord* const b = store->objects.find(joint.body_b);
    const ObjectRecord* const a = joint.body_a ? store->objects.find(joint.body_a) : b;
    if (a == nullptr || b == nullptr || a->home != b->home) {
        return {};
    }
    JointDef def = joint.def;
    def.body_a = joint.body_a ? a->id : ObjectId{};
    def.body_b = b->id;
    def.rope.max_length = length_of_rope(joint);
    return {b->home, def};
}

Link plan_godots_link(const JointRecord& joint) {
    const ObjectRecord* const a = store->objects.find(joint.body_a);
    const ObjectRecord* const b = joint.body_b ? store->objects.find(joint.body_b) : a;
    if (a == nullptr || b == nullptr) {
        return {};
    }
    JointDef def = joint.def;
    def.pin.motor_throttles = true;
    if (a->in_space && !b->in_space) {
        return held_by_absent_body(*a, *b, def);
    }
    // A World has no groove that is fixed to the world, so that one rests.
    if (b->in_space && !a->in_space && def.kind != JointKind::groove) {
        return held_by_absent_body(*b, *a, with_ends_swapped(def));
    }
    def.body_a = a->id;
    def.body_b = joint.body_b ? b->id : ObjectId{};
    return {a->home == b->home ? a->home : nullptr, def};
}

Link plan_link(const JointRecord& joint) {
    Link link = joint.def.kind > JointKind::spring ? plan_own_link(joint) : plan_godots_link(joint);
    link.def.max_correction = std::min(link.def.max_correction, max_magnitude);
    link.def.max_force = std::min(link.def.max_force, max_magnitude);
    link.def.disable_collision = joint.keeps_bodies_apart();
    return link;
}

bool joins_same_bodies(const JointRecord& joint, const Link& link) {
    if (joint.home == nullptr || joint.home != link.home) {
        return false;
    }
    const Result<JointDef> present = joint.home->world.joint(joint.id);
    return present && present->body_a == link.def.body_a && present->body_b == link.def.body_b;
}

/// Brings the World up to date with the record. If the World refuses, nothing changes.
bool link(const Call& call, JointRecord& joint) {
    const Link planned = plan_link(joint);
    if (joins_same_bodies(joint, planned)) {
        return call.check(joint.home->world.set_joint(joint.id, planned.def));
    }
    const Result<JointId> id = planned.home != nullptr ? planned.home->world.create_joint(planned.def) : JointId{};
    if (!call.check(id)) {
        return false;
    }
    unlink(joint);
    joint.home = planned.home;
    joint.id = *id;
    if (joint.home != nullptr) {
        joint.home->world.set_joint_enabled(joint.id, joint.enabled);
    }
    return true;
}

/// As `link`, for a joint that is in the table.
bool relink(const Call& call, JointRecord& joint) {
    const bool is_linked = link(call, joint);
    store->note_change(joint);
    return is_linked;
}

void detach(JointRecord& joint) {
    unlink(joint);
    for (const Rid rid : {joint.body_a, joint.body_b}) {
        if (const ObjectRecord* const body = store->objects.find(rid)) {
            erase_one(store->details(*body).extras->joints, store->joints.rid_of(joint));
        }
    }
}

template <class Visit>
void for_each_joint(const ObjectRecord& body, Visit visit) {
    if (const BodyExtras* const extras = store->details(body).extras.get()) {
        for (const Rid joint : extras->joints) {
            visit(*store->joints.find(joint));
        }
    }
}

}  // namespace

void link_joints(const Call& call, const ObjectRecord& body) {
    // The order decides the joints' slots, and must not depend on what a rewind has undone.
    if (BodyExtras* const extras = store->details(body).extras.get();
        extras != nullptr && body.home->journal != nullptr) {
        std::ranges::sort(extras->joints, {},
                          [](Rid joint) { return std::pair(store->joints.find(joint)->id, joint); });
    }
    for_each_joint(body, [&call](JointRecord& joint) {
        if (!relink(call, joint)) {
            unlink(joint);
        }
    });
}

void unlink(JointRecord& joint) {
    if (joint.home != nullptr) {
        store->note_change(joint);
        joint.enabled = is_enabled(joint);
        std::exchange(joint.home, nullptr)->world.destroy_joint(joint.id);
    }
}

void set_joint(const Call& call, JointRecord& joint, const JointDef& def) {
    const JointDef before = std::exchange(joint.def, def);
    if (!relink(call, joint)) {
        joint.def = before;
    }
}

void remake_joint(const Call& call, JointRecord& joint, const JointRecord& made) {
    JointRecord linked = made;
    linked.enabled = is_enabled(joint);
    if (link(call, linked)) {
        replace_joint(joint, linked);
    }
}

void replace_joint(JointRecord& joint, JointRecord linked) {
    detach(joint);
    linked.stamp = joint.stamp;
    linked.node = joint.node;
    joint = linked;
    store->note_change(joint);
    for (const Rid rid : {joint.body_a, joint.body_b}) {
        if (store->objects.find(rid) != nullptr) {
            store->object_details[index_of(rid)].make_extras().joints.push_back(store->joints.rid_of(joint));
        }
    }
}

void release_joint(JointRecord& joint) {
    replace_joint(joint, {.def = joint.def, .enabled = is_enabled(joint)});
}

void free_joint(JointRecord& joint) {
    detach(joint);
    store->joints.remove(joint);
}

float length_of_rope(const JointRecord& joint) {
    const RopeSettings& rope = joint.def.rope;
    return rope.max_length < 0 ? std::max(joint.first_length, rope.min_length) : rope.max_length;
}

bool is_enabled(const JointRecord& joint) {
    if (joint.home == nullptr) {
        return joint.enabled;
    }
    const Result<JointStatus> status = joint.home->world.joint_status(joint.id);
    return status ? status->enabled : joint.enabled;
}

void set_enabled(JointRecord& joint, bool enabled) {
    joint.enabled = enabled;
    if (joint.home != nullptr) {
        joint.home->world.set_joint_enabled(joint.id, enabled);
        store->note_change(joint);
    }
}

JointStatus status_of(const JointRecord& joint) {
    if (joint.home == nullptr) {
        return {};
    }
    JointStatus status = *joint.home->world.joint_status(joint.id);
    const ObjectRecord* const b = store->objects.find(joint.body_b);
    if (b != nullptr && b->home == joint.home && joint.home->world.joint(joint.id)->body_a == b->id) {
        // Its ends have been swapped.
        status.force = -status.force;
        status.torque = -status.torque;
    }
    return status;
}

void lift_joint_exceptions(const Call& call, const ObjectRecord& body, Rid other) {
    if (store->objects.rid_of(body) == other) {
        return;
    }
    for_each_joint(body, [&](JointRecord& joint) {
        if (joint.body_a == other || joint.body_b == other) {
            joint.exception_lifted[joint.body_b == other ? 0 : 1] = true;
            relink(call, joint);
        }
    });
}

}  // namespace graze::gd

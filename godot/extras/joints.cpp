#include "extras/joints.hpp"

#include "extras/preconditions.hpp"
#include "server/joint_links.hpp"

namespace graze::gd {
namespace {

/// Calls `use(call, record)` under the lock, unless there is an error.
template <class Use>
void with_joint(Intent intent, Rid joint, const Use& use, const char* name = GRAZE_CALLER_NAME()) {
    if (is_selected(name)) {
        const Call call(intent, name);
        if (JointRecord* const record = call.joint(joint)) {
            use(call, *record);
        }
    }
}

JointStatus read_status(Rid joint, const char* name) {
    JointStatus status;
    const auto read = [&](const Call& /*call*/, const JointRecord& record) {
        status = status_of(record);
        status.enabled = is_enabled(record);
    };
    with_joint(Intent::read, joint, read, name);
    return status;
}

}  // namespace

Vec2 joint_get_force(Rid joint) {
    return read_status(joint, __func__).force;
}

float joint_get_torque(Rid joint) {
    return read_status(joint, __func__).torque;
}

bool joint_is_enabled(Rid joint) {
    return read_status(joint, __func__).enabled;
}

void joint_set_break_force(Rid joint, float force, float torque) {
    with_joint(Intent::write, joint, [&](const Call& call, JointRecord& record) {
        if (call.require(force >= 0 && torque >= 0, "the force or the torque is negative or not a number")) {
            JointDef def = record.def;
            def.break_force = std::min(force, max_magnitude);
            def.break_torque = std::min(torque, max_magnitude);
            set_joint(call, record, def);
        }
    });
}

void joint_set_enabled(Rid joint, bool enabled) {
    with_joint(Intent::write, joint, [&](const Call& /*call*/, JointRecord& record) { set_enabled(record, enabled); });
}

void joint_set_max_motor_torque(Rid joint, float torque) {
    with_joint(Intent::write, joint, [&](const Call& call, JointRecord& record) {
        if (call.require(record.def.kind == JointKind::pin, "the joint is not a pin joint") &&
            call.require(torque >= 0, "the torque is negative or not a number")) {
            JointDef def = record.def;
            // With no bound at all, the motor would go back to pulling as Godot's does.
            def.max_force = std::min(torque, std::nextafter(max_magnitude, 0.0F));
            set_joint(call, record, def);
        }
    });
}

}  // namespace graze::gd

/// `World`'s calls for joints.

#include "api/checks.hpp"
#include "api/engine.hpp"
#include "edit/joints.hpp"
#include "graze/world.hpp"

namespace graze {
namespace {

Result<JointIndex> find_joint(const State& state, JointId id, const char* call) {
    if (!state.has(id)) {
        return failure(ErrorCode::unknown_id, call, "no joint of this world has that id");
    }
    return index_of(id);
}

}  // namespace

Result<JointId> World::create_joint(const JointDef& def) {
    const State& state = core_->state;
    const Status status =
        all_of({check(state, def, __func__), require(state.joint_slots.in_use() < max_objects, ErrorCode::limit_reached,
                                                     __func__, "the world is full (max_objects)")});
    if (!status) {
        return status.error();
    }
    core_->note_edit();
    const JointIndex index = graze::create_joint(*core_, def);
    return JointId{number_of(index), state.joint_generations[index]};
}

Status World::set_joint(JointId joint, const JointDef& def) {
    const State& state = core_->state;
    if (const Status status = all_of({find_joint(state, joint, __func__), check(state, def, __func__)}); !status) {
        return status;
    }
    const JointDef& before = state.joints[index_of(joint)].def;
    if (def.kind != before.kind || def.body_a != before.body_a || def.body_b != before.body_b) {
        return failure(ErrorCode::wrong_kind, __func__, "a joint cannot change its kind or its bodies");
    }
    core_->note_edit();
    graze::set_joint(*core_, index_of(joint), def);
    return {};
}

Result<JointDef> World::joint(JointId joint) const {
    return with<Result<JointDef>>(find_joint(core_->state, joint, __func__),
                                  [&](JointIndex index) { return core_->state.joints[index].def; });
}

Status World::destroy_joint(JointId joint) {
    return with<Status>(find_joint(core_->state, joint, __func__), [&](JointIndex index) {
        core_->note_edit();
        graze::destroy_joint(*core_, index);
        return Status{};
    });
}

Status World::set_joint_enabled(JointId joint, bool enabled) {
    return with<Status>(find_joint(core_->state, joint, __func__), [&](JointIndex index) {
        graze::set_joint_enabled(*core_, index, enabled);
        return Status{};
    });
}

Result<JointStatus> World::joint_status(JointId joint) const {
    const State& state = core_->state;
    return with<Result<JointStatus>>(find_joint(state, joint, __func__), [&](JointIndex index) {
        const Joint& it = state.joints[index];
        return JointStatus{it.enabled, it.load.linear, it.load.angular, travel_of(state, it)};
    });
}

}  // namespace graze

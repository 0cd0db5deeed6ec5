/// `World`'s calls for its state as bytes. What is read passes the same checks as what a caller gives.

#include "api/engine.hpp"
#include "api/swarm_checks.hpp"
#include "bytes/format.hpp"
#include "edit/colliders.hpp"
#include "edit/objects.hpp"
#include "swarms/swarm_step.hpp"

namespace graze {
namespace {

constexpr const char* call = "from_bytes";

Status check_body(const State& state, BodyIndex index) {
    const Body& it = state.bodies[index];
    const Motion& velocity = state.velocities[index];
    return all_of({check(it.settings, call), check(Velocity{velocity.linear, velocity.angular}, call),
                   check(it.surface, call), check(it.force, call), check(it.constant_force, call),
                   check(it.target, call)});
}

Status check_object(const State& state, ObjectIndex index) {
    const Object& it = state.objects[index];
    Status status = it.is_area() ? check(area_settings(state, index), call) : check_body(state, it.body);
    for (const ColliderIndex collider : state.lists[it.colliders]) {
        status = all_of({status, check(instance_of(state, collider), call)});
    }
    return status;
}

Status check_values(const State& state) {
    const auto is_time = [](float seconds) { return seconds >= 0 && is_finite(seconds); };
    Status status = all_of({check(state.settings, call),
                            require(is_time(state.last_seconds) && is_time(state.spring_seconds),
                                    ErrorCode::out_of_range, call, "the length of the last step is out of range")});
    for (const ObjectIndex object : state.objects.indices()) {
        status = status && state.has_object(object) ? check_object(state, object) : status;
    }
    for (const Joint& joint : state.joints) {
        status = status && joint.body_a != BodyIndex::none ? check(state, joint.def, call) : status;
    }
    for (const SwarmSettings& swarm : state.swarms.settings) {
        status = all_of({status, check(swarm.crowd, call), check(swarm.bullets, call)});
    }
    return status;
}

}  // namespace

std::vector<std::uint8_t> World::to_bytes(const UserDataMap& map) const {
    return write_state(core_->state, map);
}

Status World::from_bytes(std::span<const std::uint8_t> bytes, const UserDataMap& map) {
    State state;
    if (const char* const fault = read_state(bytes, map, state)) {
        return failure(ErrorCode::out_of_range, call, fault);
    }
    const Status status = check_values(state);
    if (status) {
        core_->snapshots.replace(*core_, std::move(state));
        reset_swarm_events(core_->state.swarms, core_->swarm_scratch);
    }
    return status;
}

}  // namespace graze

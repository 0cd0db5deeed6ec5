#include "api/swarm_checks.hpp"

namespace graze {
namespace {

/// Dividing by anything smaller could overflow.
constexpr float smallest = 1e-6F;

Status require_in_range(bool holds, const char* call, const char* cause) {
    return require(holds, ErrorCode::out_of_range, call, cause);
}

Status check_radius_and_target(float radius, const std::optional<Vec2>& target, const char* call) {
    return all_of({require_finite(call, "the radius is not finite", radius),
                   require_in_range(radius >= smallest, call, "the radius must be above 0"),
                   require_finite(call, "the target's position is not finite", target.value_or(Vec2{}))});
}

}  // namespace

Result<SwarmIndex> find_swarm(const State& state, SwarmId id, const char* call) {
    if (!state.swarms.has(id)) {
        return Error{ErrorCode::unknown_id, call, "no crowd or set of bullets of this world has that id"};
    }
    return index_of(id);
}

Result<SwarmIndex> find_crowd(const State& state, SwarmId id, const char* call) {
    if (state.swarms.has(id) && !state.swarms.settings[index_of(id)].is_crowd) {
        return Error{ErrorCode::wrong_kind, call, "the swarm is a set of bullets, not a crowd"};
    }
    return find_swarm(state, id, call);
}

Result<SwarmIndex> find_bullets(const State& state, SwarmId id, const char* call) {
    if (state.swarms.has(id) && state.swarms.settings[index_of(id)].is_crowd) {
        return Error{ErrorCode::wrong_kind, call, "the swarm is a crowd, not a set of bullets"};
    }
    return find_swarm(state, id, call);
}

Status check(const CrowdSettings& it, const char* call) {
    return all_of(
        {check_radius_and_target(it.radius, it.target, call),
         require_finite(call, "the speed, weight or path cell is not finite", it.speed, it.weight, it.path_cell),
         require_in_range(it.speed >= 0, call, "the speed is negative"),
         require_in_range(it.weight >= smallest, call, "the weight must be above 0"),
         require_in_range(it.path_cell == 0 || it.path_cell >= smallest, call,
                          "the path cell is negative, or all but 0")});
}

Status check(const BulletSettings& it, const char* call) {
    return all_of({check_radius_and_target(it.radius, it.target, call),
                   require_finite(call, "the lifetime is not finite", it.lifetime),
                   require_finite(call, "the acceleration, turn speed or gravity is not finite", it.acceleration,
                                  it.turn_speed, it.gravity),
                   require_finite(call, "the homing range or speed is not finite", it.homing_range, it.homing_speed),
                   require_in_range(it.lifetime >= 0, call, "the lifetime is negative"),
                   require_in_range(it.pierce >= 1, call, "pierce must be at least 1"),
                   require_in_range(it.homing_range >= 0 && it.homing_speed >= 0, call,
                                    "the homing range or speed is negative")});
}

Status require_all_finite(const char* call, const char* cause, std::span<const Vec2> values) {
    return require(std::ranges::all_of(values, [](Vec2 it) { return is_finite(it); }), ErrorCode::not_finite, call,
                   cause);
}

}  // namespace graze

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
        return failure(ErrorCode::unknown_id, call, "no crowd or set of bullets of this world has that id");
    }
    return index_of(id);
}

Result<SwarmIndex> find_crowd(const State& state, SwarmId id, const char* call) {
    if (state.swarms.has(id) && !state.swarms.settings[index_of(id)].is_crowd) {
        return failure(ErrorCode::wrong_kind, call, "the swarm is a set of bullets, not a crowd");
    }
    return find_swarm(state, id, call);
}

Result<SwarmIndex> find_bullets(const State& state, SwarmId id, const char* call) {
    if (state.swarms.has(id) && state.swarms.settings[index_of(id)].is_crowd) {
        return failure(ErrorCode::wrong_kind, call, "the swarm is a crowd, not a set of bullets");
    }
    return find_swarm(state, id, call);
}

Status check(const CrowdSettings& settings, const char* call) {
    return all_of({check_radius_and_target(settings.radius, settings.target, call),
                   require_finite(call, "the speed, weight or path cell is not finite", settings.speed, settings.weight,
                                  settings.path_cell),
                   require_in_range(settings.speed >= 0, call, "the speed is negative"),
                   require_in_range(settings.weight >= smallest, call, "the weight must be above 0"),
                   require_in_range(settings.path_cell == 0 || settings.path_cell >= smallest, call,
                                    "the path cell is negative, or all but 0")});
}

Status check(const BulletSettings& settings, const char* call) {
    return all_of(
        {check_radius_and_target(settings.radius, settings.target, call),
         require_finite(call, "the lifetime is not finite", settings.lifetime),
         require_finite(call, "the acceleration, turn speed or gravity is not finite", settings.acceleration,
                        settings.turn_speed, settings.gravity),
         require_finite(call, "the homing range or speed is not finite", settings.homing_range, settings.homing_speed),
         require_in_range(settings.lifetime >= 0, call, "the lifetime is negative"),
         require_in_range(settings.pierce >= 1, call, "pierce must be at least 1"),
         require_in_range(settings.homing_range >= 0 && settings.homing_speed >= 0, call,
                          "the homing range or speed is negative")});
}

Status require_all_finite(const char* call, const char* cause, std::span<const Vec2> values) {
    return require(std::ranges::all_of(values, [](Vec2 it) { return is_finite(it); }), ErrorCode::not_finite, call,
                   cause);
}

}  // namespace graze

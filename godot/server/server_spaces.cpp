#include <algorithm>

#include "binding/executor.hpp"
#include "generated/server/engine.hpp"
#include "server/frame.hpp"
#include "server/server.hpp"
#include "server/settings.hpp"
#include "server/space_state.hpp"
#include "server/warnings.hpp"

namespace graze::gd {
namespace {

/// In the order of the parameters.
constexpr std::array project_settings{
    "physics/2d/solver/contact_recycle_radius",
    "physics/2d/solver/contact_max_separation",
    "physics/2d/solver/contact_max_allowed_penetration",
    "physics/2d/solver/default_contact_bias",
    "physics/2d/sleep_threshold_linear",
    "physics/2d/sleep_threshold_angular",
    "physics/2d/time_before_sleep",
    "physics/2d/solver/default_constraint_bias",
    "physics/2d/solver/solver_iterations",
};
static_assert(project_settings.size() == physics::SPACE_PARAM_SOLVER_ITERATIONS + 1);

/// Godot's default of 16 gives the library's default. Games lower it for speed, which fewer would buy with soft stacks.
std::uint32_t sub_steps_for(float iterations) {
    constexpr float iterations_per_sub_step = 4;
    return static_cast<std::uint32_t>(std::clamp(std::ceil(iterations / iterations_per_sub_step), 4.0F, 64.0F));
}

void set_parameter(const Call& call, Space& space, std::size_t parameter, float value) {
    if (!call.require_finite(value)) {
        return;
    }
    WorldSettings settings = space.world.settings();
    // Godot's own engine squares the linear threshold. A negative angular one is never met, and a negative time always.
    switch (parameter) {
        case physics::SPACE_PARAM_BODY_LINEAR_VELOCITY_SLEEP_THRESHOLD:
            settings.sleep_linear_speed = std::abs(value);
            break;
        case physics::SPACE_PARAM_BODY_ANGULAR_VELOCITY_SLEEP_THRESHOLD:
            settings.sleep_angular_speed = std::max(value, 0.0F);
            break;
        case physics::SPACE_PARAM_BODY_TIME_TO_SLEEP:
            settings.time_to_sleep = std::max(value, 0.0F);
            break;
        case physics::SPACE_PARAM_CONSTRAINT_DEFAULT_BIAS:
            settings.joint_bias = value;
            break;
        case physics::SPACE_PARAM_SOLVER_ITERATIONS:
            settings.sub_steps = sub_steps_for(value);
            break;
        default:
            break;
    }
    if (call.check(space.world.set_settings(settings))) {
        space.parameters[parameter] = value;
    }
}

}  // namespace

Rid Server::space_create() {
    const auto space = std::make_shared<Space>(Hardware{.executor = &worker_pool()});
    space->state.reset(create<SpaceState>(*space));
    space->last_step = 1.0F / static_cast<float>(engine::Engine::get_physics_ticks_per_second());
    WorldSettings settings = read_world_settings();
    settings.gravity = raw_overrides.gravity;
    space->world.set_settings(settings);
    const bool wants_warnings = project_wants_warnings();
    std::array<float, project_settings.size()> values{};
    std::ranges::transform(project_settings, values.begin(), [](const char* name) {
        return engine::ProjectSettings::get_setting_with_override(name).as<float>();
    });

    const Call call(Intent::write);
    store->warnings.wanted = wants_warnings;
    for (std::size_t parameter = 0; parameter < values.size(); ++parameter) {
        set_parameter(call, *space, parameter, values[parameter]);
    }
    space->rid = store->spaces.add(Kind::space);
    store->spaces[index_of(space->rid)].space = space;
    return space->rid;
}

void Server::space_set_active(Rid space, bool active) {
    const Call call(Intent::write);
    if (Space* const found = call.space(space)) {
        gd::set_active(*found, active);
    }
}

bool Server::space_is_active(Rid space) {
    const Call call(Intent::read);
    const Space* const found = call.space(space);
    return found != nullptr && found->active;
}

void Server::space_set_param(Rid space, physics::SpaceParameter param, float value) {
    const Call call(Intent::write);
    if (Space* const found = call.space(space);
        found != nullptr && call.require_below(param, project_settings.size(), "parameter")) {
        set_parameter(call, *found, param, value);
    }
}

float Server::space_get_param(Rid space, physics::SpaceParameter param) {
    const Call call(Intent::read);
    const Space* const found = call.space(space);
    return found != nullptr && call.require_below(param, project_settings.size(), "parameter")
               ? found->parameters[param]
               : 0;
}

Object Server::space_get_direct_state(Rid space) {
    const Call call(Intent::read);
    const Space* const found = call.space(space);
    return found != nullptr ? found->state->object() : Object();
}

void Server::space_set_debug_contacts(Rid space, std::int32_t max_contacts) {
    const Call call(Intent::write);
    if (Space* const found = call.space(space);
        found != nullptr && call.require(max_contacts >= 0, "the number of contacts is negative")) {
        found->max_debug_contacts = static_cast<std::size_t>(max_contacts);
        found->debug_contacts.clear();
    }
}

PackedVector2Array Server::space_get_contacts(Rid space) {
    const Call call(Intent::read);
    const Space* const found = call.space(space);
    return found != nullptr ? PackedVector2Array(found->debug_contacts) : PackedVector2Array();
}

std::int32_t Server::space_get_contact_count(Rid space) {
    const Call call(Intent::read);
    const Space* const found = call.space(space);
    return found != nullptr ? static_cast<std::int32_t>(found->debug_contacts.size()) : 0;
}

}  // namespace graze::gd

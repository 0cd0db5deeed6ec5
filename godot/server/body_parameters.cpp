#include "server/body_parameters.hpp"

#include <utility>

namespace graze::gd {
namespace {

bool assign_damp_mode(const Call& call, BodyDamp& damp, const Variant& value) {
    std::int64_t mode = 0;
    const bool valid =
        call.assign(mode, value) && call.require_below(mode, physics::BODY_DAMP_MODE_REPLACE + 1, "damp mode");
    damp.replaces = mode == physics::BODY_DAMP_MODE_REPLACE;
    return valid;
}

bool assign_parameter(const Call& call, BodySettings& settings, physics::BodyParameter parameter,
                      const Variant& value) {
    switch (parameter) {
        case physics::BODY_PARAM_BOUNCE:
            return call.assign(settings.bounce, value);
        case physics::BODY_PARAM_FRICTION:
            return call.assign(settings.friction, value);
        case physics::BODY_PARAM_MASS:
            return call.assign(settings.mass, value);
        case physics::BODY_PARAM_INERTIA:
            return call.assign(settings.inertia, value);
        case physics::BODY_PARAM_CENTER_OF_MASS:
            return call.assign(settings.center_of_mass.emplace(), value);
        case physics::BODY_PARAM_GRAVITY_SCALE:
            return call.assign(settings.gravity_scale, value);
        case physics::BODY_PARAM_LINEAR_DAMP_MODE:
            return assign_damp_mode(call, settings.linear_damp, value);
        case physics::BODY_PARAM_ANGULAR_DAMP_MODE:
            return assign_damp_mode(call, settings.angular_damp, value);
        case physics::BODY_PARAM_LINEAR_DAMP:
            return call.assign(settings.linear_damp.value, value);
        case physics::BODY_PARAM_ANGULAR_DAMP:
            return call.assign(settings.angular_damp.value, value);
        default:
            return call.require_below(parameter, 0, "parameter");
    }
}

float inertia_of(const ObjectCall& call) {
    const BodyExtras* const extras = call.details().extras.get();
    return extras != nullptr && extras->huge_inertia > 0 ? extras->huge_inertia
                                                         : call.get<&World::mass_properties>().inertia;
}

}  // namespace

void set_body_parameter(const ObjectCall& call, physics::BodyParameter parameter, const Variant& value) {
    BodySettings settings = call.get<&World::body_settings>();
    const bool was_weightless = settings.gravity_scale == 0;
    if (!assign_parameter(call, settings, parameter, value)) {
        return;
    }
    // Games stop rotation with an infinite inertia, and the most that a World takes does that too.
    const float huge_inertia = settings.inertia > max_magnitude ? std::exchange(settings.inertia, max_magnitude) : 0;
    if (!call.set<&World::set_body_settings>(settings)) {
        return;
    }
    if (parameter == physics::BODY_PARAM_INERTIA && (huge_inertia > 0 || call.details().extras)) {
        call.details().make_extras().huge_inertia = huge_inertia;
    }
    if (parameter == physics::BODY_PARAM_GRAVITY_SCALE && was_weightless) {
        wake_after_edit(call.record());
    }
}

Variant get_body_parameter(const ObjectCall& call, physics::BodyParameter parameter) {
    const BodySettings settings = call.get<&World::body_settings>();
    const auto mode_of = [](BodyDamp damp) {
        return damp.replaces ? physics::BODY_DAMP_MODE_REPLACE : physics::BODY_DAMP_MODE_COMBINE;
    };
    switch (parameter) {
        case physics::BODY_PARAM_BOUNCE:
            return settings.bounce;
        case physics::BODY_PARAM_FRICTION:
            return settings.friction;
        case physics::BODY_PARAM_MASS:
            return settings.mass;
        case physics::BODY_PARAM_INERTIA:
            return inertia_of(call);
        case physics::BODY_PARAM_CENTER_OF_MASS:
            return call.get<&World::mass_properties>().local_center;
        case physics::BODY_PARAM_GRAVITY_SCALE:
            return settings.gravity_scale;
        case physics::BODY_PARAM_LINEAR_DAMP_MODE:
            return mode_of(settings.linear_damp);
        case physics::BODY_PARAM_ANGULAR_DAMP_MODE:
            return mode_of(settings.angular_damp);
        case physics::BODY_PARAM_LINEAR_DAMP:
            return settings.linear_damp.value;
        case physics::BODY_PARAM_ANGULAR_DAMP:
            return settings.angular_damp.value;
        default:
            call.require_below(parameter, 0, "parameter");
            return {};
    }
}

}  // namespace graze::gd

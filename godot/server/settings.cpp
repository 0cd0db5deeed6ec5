#include "server/settings.hpp"

#include "binding/geometry.hpp"
#include "binding/log.hpp"
#include "generated/server/engine.hpp"

namespace graze::gd {
namespace {

static_assert(WorldSettings{}.fastest_push_out == max_magnitude, "the setting's default of 0 stands for no limit");

Variant standard_of(const Setting& setting) {
    return std::visit([](auto value) { return Variant(value); }, setting.standard);
}

Dictionary property_info(const Setting& setting) {
    Dictionary info;
    info.set("name", setting.name);
    info.set("type", standard_of(setting).type());
    if (std::holds_alternative<float>(setting.standard)) {
        info.set("hint", engine::global::PROPERTY_HINT_RANGE);
        info.set("hint_string", "0,1000,0.1,or_greater,suffix:px/s");
    }
    return info;
}

Variant value_of(const Setting& setting) {
    return engine::ProjectSettings::has_setting(setting.name)
               ? engine::ProjectSettings::get_setting_with_override(setting.name)
               : standard_of(setting);
}

void refuse(const Setting& setting, const Variant& value, const std::string& wanted) {
    log_error(setting.name, "this project setting must be " + wanted + ", not the " + value.type_name() + " " +
                                value.text() + ". The default, " + standard_of(setting).text() + ", is used");
}

float read_speed(const Setting& setting) {
    const Variant value = value_of(setting);
    const bool is_number = value.type() == variant_type<float> || value.type() == variant_type<std::int64_t>;
    if (is_number && value.as<float>() >= 0 && is_finite(value.as<float>())) {
        return value.as<float>();
    }
    refuse(setting, value, "a number from 0 to 1e15");
    return standard_of(setting).as<float>();
}

}  // namespace

void register_settings() {
    for (const Setting& setting : settings::all) {
        if (!engine::ProjectSettings::has_setting(setting.name)) {
            engine::ProjectSettings::set_setting(setting.name, standard_of(setting));
        }
        engine::ProjectSettings::set_initial_value(setting.name, standard_of(setting));
        engine::ProjectSettings::add_property_info(property_info(setting));
        engine::ProjectSettings::set_as_basic(setting.name, true);
    }
}

bool read_switch(const Setting& setting) {
    const Variant value = value_of(setting);
    if (value.type() == variant_type<bool>) {
        return value.as<bool>();
    }
    refuse(setting, value, "true or false");
    return standard_of(setting).as<bool>();
}

WorldSettings read_world_settings() {
    const float fastest_push_out = read_speed(settings::fastest_push_out);
    return {.slowest_bounce = read_speed(settings::slowest_bounce),
            .fastest_push_out = fastest_push_out > 0 ? fastest_push_out : max_magnitude,
            .unmonitorable_areas_see_fixed = read_switch(settings::unmonitorable_areas_detect_static_bodies)};
}

}  // namespace graze::gd

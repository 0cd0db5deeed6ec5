#include "base/platform.hpp"
#include "server/lifetime.hpp"
#include "server/server.hpp"

namespace graze::gd {
namespace {

static_assert(have_same_value(graze::Override::disabled, physics::AREA_SPACE_OVERRIDE_DISABLED));
static_assert(have_same_value(graze::Override::combine, physics::AREA_SPACE_OVERRIDE_COMBINE));
static_assert(have_same_value(graze::Override::combine_replace, physics::AREA_SPACE_OVERRIDE_COMBINE_REPLACE));
static_assert(have_same_value(graze::Override::replace, physics::AREA_SPACE_OVERRIDE_REPLACE));
static_assert(have_same_value(graze::Override::replace_combine, physics::AREA_SPACE_OVERRIDE_REPLACE_COMBINE));

bool assign(const Call& call, graze::Override& mode, const Variant& value) {
    const std::optional<std::int64_t> given = call.unbox<std::int64_t>(value);
    if (!given || !call.require_below(*given, physics::AREA_SPACE_OVERRIDE_REPLACE_COMBINE + 1, "override mode")) {
        return false;
    }
    mode = static_cast<graze::Override>(*given);
    return true;
}

template <class T>
bool assign(const Call& call, T& field, const Variant& value) {
    return call.assign(field, value);
}

/// Gives `visit` the field behind a parameter, and returns what that does.
template <class Visit>
auto visit_parameter(const Call& call, AreaOverrides& overrides, physics::AreaParameter parameter, Visit visit) {
    switch (parameter) {
        case physics::AREA_PARAM_GRAVITY_OVERRIDE_MODE:
            return visit(overrides.gravity_mode);
        case physics::AREA_PARAM_GRAVITY:
            return visit(overrides.gravity.strength);
        case physics::AREA_PARAM_GRAVITY_VECTOR:
            return visit(overrides.gravity.vector);
        case physics::AREA_PARAM_GRAVITY_IS_POINT:
            return visit(overrides.gravity.is_point);
        case physics::AREA_PARAM_GRAVITY_POINT_UNIT_DISTANCE:
            return visit(overrides.gravity.unit_distance);
        case physics::AREA_PARAM_LINEAR_DAMP_OVERRIDE_MODE:
            return visit(overrides.linear_damp_mode);
        case physics::AREA_PARAM_LINEAR_DAMP:
            return visit(overrides.linear_damp);
        case physics::AREA_PARAM_ANGULAR_DAMP_OVERRIDE_MODE:
            return visit(overrides.angular_damp_mode);
        case physics::AREA_PARAM_ANGULAR_DAMP:
            return visit(overrides.angular_damp);
        case physics::AREA_PARAM_PRIORITY:
            return visit(overrides.priority);
    }
    call.require_below(parameter, 0, "parameter");
    return decltype(visit(overrides.priority)){};
}

bool set_parameter(const Call& call, AreaOverrides& overrides, physics::AreaParameter parameter, const Variant& value) {
    return visit_parameter(call, overrides, parameter, [&](auto& field) { return assign(call, field, value); });
}

Variant get_parameter(const Call& call, AreaOverrides overrides, physics::AreaParameter parameter) {
    return visit_parameter(call, overrides, parameter, [](const auto& field) { return Variant(field); });
}

void set_space_default(const Call& call, Space& space, physics::AreaParameter parameter, const Variant& value) {
    AreaOverrides defaults = space.defaults;
    if (!set_parameter(call, defaults, parameter, value)) {
        return;
    }
    WorldSettings settings = space.world.settings();
    settings.gravity = defaults.gravity;
    settings.linear_damp = defaults.linear_damp;
    settings.angular_damp = defaults.angular_damp;
    if (call.check(space.world.set_settings(settings))) {
        space.defaults = defaults;
    }
}

/// Runs `use` if the RID is a space's, which some calls take in place of an area's.
template <class Use>
bool use_space(Rid rid, Intent intent, Use use, const char* name = GRAZE_CALLER_NAME()) {
    if (kind_of(rid) != Kind::space) {
        return false;
    }
    const Call call(intent, name);
    if (Space* const space = call.space(rid)) {
        use(call, *space);
    }
    return true;
}

void set_monitor(const ObjectCall& call, bool of_areas, const Callable& callable) {
    if (!call) {
        return;
    }
    const auto monitors = of_areas ? &AreaSettings::monitors_areas : &AreaSettings::monitors_bodies;
    const std::size_t monitor = of_areas ? 1 : 0;
    ObjectDetails& details = call.details();
    if (details.callbacks[monitor]) {
        call.set_field(monitors, false);
    }
    if (!callable.is_null()) {
        call.set_field(monitors, true);
    }
    forget_visitors(call.record(), of_areas);
    store->retire(std::exchange(details.callbacks[monitor], Callback(callable)));
}

}  // namespace

Rid Server::area_create() {
    return create_object(Call(Intent::write), Kind::area);
}

void Server::area_set_space(Rid area, Rid space) {
    edit_area(area).set_space(space);
}

Rid Server::area_get_space(Rid area) {
    return read_area(area).space_rid();
}

void Server::area_add_shape(Rid area, Rid shape, const Transform& transform, bool disabled) {
    edit_area(area).add_shape(shape, transform, disabled);
}

void Server::area_set_shape(Rid area, std::int32_t index, Rid shape) {
    edit_area(area).replace_shape(index, shape);
}

void Server::area_set_shape_transform(Rid area, std::int32_t index, const Transform& transform) {
    edit_area(area).move_shape(index, transform);
}

void Server::area_set_shape_disabled(Rid area, std::int32_t index, bool disabled) {
    edit_area(area).edit_shape(index, [&](ShapeInstance& instance) { instance.disabled = disabled; });
}

std::int32_t Server::area_get_shape_count(Rid area) {
    return read_area(area).shape_count();
}

Rid Server::area_get_shape(Rid area, std::int32_t index) {
    return read_area(area).shape_rid(index);
}

Transform Server::area_get_shape_transform(Rid area, std::int32_t index) {
    return read_area(area).shape_instance(index).transform;
}

void Server::area_remove_shape(Rid area, std::int32_t index) {
    edit_area(area).remove_shape(index);
}

void Server::area_clear_shapes(Rid area) {
    edit_area(area).clear_shapes();
}

void Server::area_attach_object_instance_id(Rid area, std::uint64_t id) {
    if (!use_space(area, Intent::write, [id](const Call& /*call*/, Space& space) { space.instance_id = id; })) {
        edit_area(area).set_instance_id(id);
    }
}

std::uint64_t Server::area_get_object_instance_id(Rid area) {
    std::uint64_t id = 0;
    const bool is_space =
        use_space(area, Intent::read, [&id](const Call& /*call*/, Space& space) { id = space.instance_id; });
    return is_space ? id : read_area(area).instance_id();
}

void Server::area_attach_canvas_instance_id(Rid area, std::uint64_t id) {
    if (!use_space(area, Intent::write, [id](const Call& /*call*/, Space& space) { space.canvas_id = id; })) {
        edit_area(area).set_canvas_id(id);
    }
}

std::uint64_t Server::area_get_canvas_instance_id(Rid area) {
    std::uint64_t id = 0;
    const bool is_space =
        use_space(area, Intent::read, [&id](const Call& /*call*/, Space& space) { id = space.canvas_id; });
    return is_space ? id : read_area(area).canvas_id();
}

void Server::area_set_param(Rid area, physics::AreaParameter param, const Variant& value) {
    if (use_space(area, Intent::write,
                  [&](const Call& call, Space& space) { set_space_default(call, space, param, value); })) {
        return;
    }
    const ObjectCall call = edit_area(area);
    AreaSettings settings = call.get<&World::area_settings>();
    if (call && set_parameter(call, settings.overrides, param, value)) {
        call.set<&World::set_area_settings>(settings);
    }
}

Variant Server::area_get_param(Rid area, physics::AreaParameter param) {
    Variant value;
    if (use_space(area, Intent::read,
                  [&](const Call& call, Space& space) { value = get_parameter(call, space.defaults, param); })) {
        return value;
    }
    const ObjectCall call = read_area(area);
    return call ? get_parameter(call, call.field(&AreaSettings::overrides), param) : Variant();
}

void Server::area_set_transform(Rid area, const Transform& transform) {
    ObjectCall(Intent::write, area, Kind::area, __func__, Change::moved).set<&World::set_transform>(transform);
}

Transform Server::area_get_transform(Rid area) {
    return read_area(area).get<&World::transform>();
}

void Server::area_set_collision_layer(Rid area, std::uint32_t layer) {
    edit_area(area).set_field(&Filter::layer, layer);
}

std::uint32_t Server::area_get_collision_layer(Rid area) {
    return read_area(area).field(&Filter::layer);
}

void Server::area_set_collision_mask(Rid area, std::uint32_t mask) {
    edit_area(area).set_field(&Filter::mask, mask);
}

std::uint32_t Server::area_get_collision_mask(Rid area) {
    return read_area(area).field(&Filter::mask);
}

void Server::area_set_monitorable(Rid area, bool monitorable) {
    edit_area(area).set_field(&AreaSettings::monitorable, monitorable);
}

void Server::area_set_pickable(Rid area, bool pickable) {
    edit_area(area).set_pickable(pickable);
}

void Server::area_set_monitor_callback(Rid area, const Callable& callback) {
    set_monitor(edit_area(area), false, callback);
}

void Server::area_set_area_monitor_callback(Rid area, const Callable& callback) {
    set_monitor(edit_area(area), true, callback);
}

}  // namespace graze::gd

#include "step/apply_forces.hpp"

#include <algorithm>

#include "edit/colliders.hpp"

namespace graze {
namespace {

constexpr std::uint32_t bodies_per_slice = 256;

Vec2 pull_of(const Gravity& gravity, const Transform& frame, Vec2 position) {
    if (!gravity.is_point) {
        return gravity.vector * gravity.strength;
    }
    const Vec2 towards = frame * gravity.vector - position;
    const float square = length_squared(towards);
    if (!(square > 1e-30F && square < infinity)) {
        return {};
    }
    const float falloff = gravity.unit_distance > 0 ? gravity.unit_distance * gravity.unit_distance / square : 1;
    return normalized(towards) *
           clamped(gravity.strength * lesser(falloff, max_magnitude), -max_magnitude, max_magnitude);
}

/// One of gravity, linear damp and angular damp, on its way through the areas.
template <class Value>
struct Total {
    Value value{};
    bool stopped = false;

    void mix(Override mode, Value amount) {
        if (!stopped && mode != Override::disabled) {
            value = mode == Override::replace || mode == Override::replace_combine ? amount : value + amount;
            stopped = mode == Override::replace || mode == Override::combine_replace;
        }
    }
};

using FieldAreas = SmallVector<ObjectIndex, 64>;

/// The areas that act on the body, each once, by falling priority.
void find_fields(const State& state, const Object& object, FieldAreas& areas) {
    state.for_each_live(object, [&](ColliderIndex collider) {
        for (const ColliderIndex watcher : state.lists[state.colliders[collider].watchers]) {
            if (state.owner(watcher).has_field) {
                areas.push_back(state.colliders[watcher].object);
            }
        }
    });
    const auto priority = [&](ObjectIndex area) {
        return state.overrides[state.object_details[area].overrides].priority;
    };
    std::sort(areas.begin(), areas.end(), [&](ObjectIndex a, ObjectIndex b) {
        return priority(a) != priority(b) ? priority(a) > priority(b) : a < b;
    });
    areas.resize(static_cast<std::uint32_t>(std::unique(areas.begin(), areas.end()) - areas.begin()));
}

Environment surroundings(const State& state, const Object& object) {
    Total<Vec2> gravity;
    Total<float> linear_damp;
    Total<float> angular_damp;
    FieldAreas areas;
    if (state.field_count > 0) {
        find_fields(state, object, areas);
    }
    for (const ObjectIndex area : areas) {
        const AreaOverrides& field = state.overrides[state.object_details[area].overrides];
        gravity.mix(field.gravity_mode, pull_of(field.gravity, state.objects[area].transform, object.transform.origin));
        linear_damp.mix(field.linear_damp_mode, field.linear_damp);
        angular_damp.mix(field.angular_damp_mode, field.angular_damp);
    }
    gravity.mix(Override::combine, pull_of(state.settings.gravity, {}, object.transform.origin));
    linear_damp.mix(Override::combine, state.settings.linear_damp);
    angular_damp.mix(Override::combine, state.settings.angular_damp);
    return {gravity.value, linear_damp.value, angular_damp.value};
}

Environment own_environment(const Environment& around, const BodySettings& settings) {
    const auto damp = [](float total, BodyDamp own) { return own.replaces ? own.value : total + own.value; };
    return {bounded({around.gravity * settings.gravity_scale}).linear, damp(around.linear_damp, settings.linear_damp),
            damp(around.angular_damp, settings.angular_damp)};
}

/// Bounds reach two steps ahead, so that a body in steady flight searches in every other step at most.
[[gnu::noinline]] void fit_bounds(const Step& step, const Object& object, Vec2 travel) {
    State& state = step.state;
    const Tolerances tolerances = state.tolerances();
    state.for_each_live(object, [&](ColliderIndex collider) {
        const Bounds needed =
            grown(swept(bounds_at(state.geometry(collider), object.pose()), travel), tolerances.speculation());
        const Bounds& bounds = state.bounds[collider];
        if (!encloses(bounds, needed) ||
            !encloses(grown(needed, 3 * tolerances.padding() + 2 * extent_of(travel)), bounds) ||
            state.geometry(collider).segments) {
            set_body_bounds(step.core, collider, grown(swept(needed, travel), tolerances.padding()));
        }
    });
}

void accelerate(const Step& step, BodyIndex index, float seconds) {
    State& state = step.state;
    Body& body = state.bodies[index];
    Motion& velocity = state.velocities[index];
    Motion acceleration;
    if (!body.settings.custom_integrator) {
        const Environment& environment = body.environment;
        const Inertia& inertia = state.inertias[index];
        velocity = bounded({velocity.linear * greater(1 - environment.linear_damp * seconds, 0),
                            velocity.angular * greater(1 - environment.angular_damp * seconds, 0)});
        acceleration =
            bounded({environment.gravity + (body.force.linear + body.constant_force.linear) * inertia.inverse_mass,
                     (body.force.angular + body.constant_force.angular) * inertia.inverse_inertia});
    }
    body.force = {};
    const Motion travel = bounded((velocity + acceleration * seconds) * seconds);
    step.scratch.accelerations[index] = acceleration;
    step.scratch.travels[index] = {travel.linear, travel.angular};
    if (extent_of(travel.linear) > body.room) {
        fit_bounds(step, state.objects[body.object], travel.linear);
    }
}

}  // namespace

void apply_forces(const Step& step, std::span<const BodyIndex> bodies) {
    const float seconds = step.parameters.seconds;
    State& state = step.state;
    const bool uniform = state.field_count == 0 && !state.settings.gravity.is_point;
    const Environment everywhere = surroundings(state, {});
    step.team.for_each(bodies.size(), bodies_per_slice, [&](Slice slice) {
        for (const BodyIndex index : bodies.subspan(slice.begin, slice.end - slice.begin)) {
            Body& body = state.bodies[index];
            body.environment =
                own_environment(uniform ? everywhere : surroundings(state, state.objects[body.object]), body.settings);
            if (body.is_rigid() && seconds > 0) {
                accelerate(step, index, seconds);
            }
            step.scratch.first_velocities[index] = state.velocities[index];
        }
    });
}

}  // namespace graze

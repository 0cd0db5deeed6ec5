#include "step/apply_forces.hpp"

#include <algorithm>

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

/// Puts `areas` in the order of their entry, the latest first.
void order_by_entry(Body& body, FieldAreas& areas) {
    const auto& latest = body.latest_fields;
    const bool knows_all = latest.back() == ObjectIndex::none;
    const auto age = [&](ObjectIndex area) {
        const auto place = static_cast<std::size_t>(std::find(latest.begin(), latest.end(), area) - latest.begin());
        return std::pair(place == latest.size() && knows_all ? 0 : place + 1, ~number_of(area));
    };
    std::sort(areas.begin(), areas.end(), [&](ObjectIndex a, ObjectIndex b) { return age(a) < age(b); });
    for (std::uint32_t place = 0; place < latest.size(); ++place) {
        body.latest_fields[place] = place < areas.size() ? areas[place] : ObjectIndex::none;
    }
}

/// The areas that act on the body, each once, by falling priority.
void find_fields(const State& state, Body& body, FieldAreas& areas) {
    state.for_each_live(state.objects[body.object], [&](ColliderIndex collider) {
        for (const ColliderIndex watcher : state.lists[state.colliders[collider].watchers]) {
            if (state.owner(watcher).has_field) {
                areas.push_back(state.colliders[watcher].object);
            }
        }
    });
    std::sort(areas.begin(), areas.end());
    areas.resize(static_cast<std::uint32_t>(std::unique(areas.begin(), areas.end()) - areas.begin()));
    order_by_entry(body, areas);
    const auto outranks = [&](ObjectIndex a, ObjectIndex b) {
        return state.overrides[state.object_details[a].overrides].priority >
               state.overrides[state.object_details[b].overrides].priority;
    };
    // An insertion sort, as the library's stable sort allocates.
    for (ObjectIndex* next = areas.begin(); next != areas.end(); ++next) {
        std::rotate(std::upper_bound(areas.begin(), next, *next, outranks), next, next + 1);
    }
}

Environment surroundings(const State& state, std::span<const ObjectIndex> areas, Vec2 position) {
    Total<Vec2> gravity;
    Total<float> linear_damp;
    Total<float> angular_damp;
    for (const ObjectIndex area : areas) {
        const AreaOverrides& field = state.overrides[state.object_details[area].overrides];
        gravity.mix(field.gravity_mode, pull_of(field.gravity, state.objects[area].transform, position));
        linear_damp.mix(field.linear_damp_mode, field.linear_damp);
        angular_damp.mix(field.angular_damp_mode, field.angular_damp);
    }
    gravity.mix(Override::combine, pull_of(state.settings.gravity, {}, position));
    linear_damp.mix(Override::combine, state.settings.linear_damp);
    angular_damp.mix(Override::combine, state.settings.angular_damp);
    return {gravity.value, linear_damp.value, angular_damp.value};
}

Environment surroundings_of(const State& state, Body& body) {
    FieldAreas areas;
    find_fields(state, body, areas);
    return surroundings(state, areas, state.objects[body.object].transform.origin);
}

Environment own_environment(const Environment& around, const BodySettings& settings) {
    const auto damp = [](float total, BodyDamp own) { return own.replaces ? own.value : total + own.value; };
    return {bounded({around.gravity * settings.gravity_scale}).linear, damp(around.linear_damp, settings.linear_damp),
            damp(around.angular_damp, settings.angular_damp)};
}

void accelerate(const Step& step, BodyIndex index, float seconds) {
    State& state = step.state;
    const Body& body = state.bodies[index];
    Motion& velocity = state.velocities[index];
    step.scratch.last_velocities[index] = velocity;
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
    step.scratch.accelerations[index] = acceleration;
}

}  // namespace

void apply_forces(const Step& step, std::span<const BodyIndex> bodies) {
    const float seconds = step.parameters.seconds;
    State& state = step.state;
    const bool uniform = state.field_count == 0 && !state.settings.gravity.is_point;
    const Environment everywhere = surroundings(state, {}, {});
    step.team.for_each(bodies.size(), bodies_per_slice, [&](Slice slice) {
        for (const BodyIndex index : bodies.subspan(slice.begin, slice.end - slice.begin)) {
            Body& body = state.bodies[index];
            body.environment = own_environment(uniform ? everywhere : surroundings_of(state, body), body.settings);
            if (body.is_rigid() && seconds > 0) {
                accelerate(step, index, seconds);
            }
            body.force = {};
        }
    });
}

}  // namespace graze

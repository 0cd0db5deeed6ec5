#include "edit/mass.hpp"

#include <algorithm>
#include <utility>

namespace graze {
namespace {

double area_of(const State& state, ColliderIndex collider) {
    const Geometry& geometry = state.geometry(collider);
    if (geometry.kind() == Kind::boundary) {
        return 0;
    }
    const Bounds bounds = bounds_at(geometry, {{}, state.offset_of(collider).rotation});
    return double{bounds.max.x - bounds.min.x} * (bounds.max.y - bounds.min.y);
}

/// Inertia for each unit of mass, about the shape's origin.
double spread_of(const Geometry& source, const Transform& map) {
    if (source.kind() != Kind::convex) {
        return 0;
    }
    const double width = double{source.bounds.max.x - source.bounds.min.x} * length(map.x);
    const double height = double{source.bounds.max.y - source.bounds.min.y} * length(map.y);
    return (width * width + height * height) / (source.piece.count == 1 ? 16 : 12);
}

class Shares {
public:
    Shares(const State& state, const Object& object) : state_(state) {
        state.for_each_solid(object, [&](const Geometry&, ColliderIndex collider) {
            area_ += area_of(state, collider);
            ++count_;
        });
    }

    /// Shapes that all lack an area share alike.
    [[nodiscard]] double of(ColliderIndex collider) const {
        return area_ > 0 ? area_of(state_, collider) / area_ : 1.0 / count_;
    }

private:
    const State& state_;
    double area_ = 0;
    std::uint32_t count_ = 0;
};

MassLayout find_layout(const State& state, BodyIndex body) {
    const BodySettings& settings = state.bodies[body].settings;
    const Object& object = state.objects[state.bodies[body].object];
    const Shares shares(state, object);
    MassLayout layout;
    state.for_each_solid(object, [&](const Geometry&, ColliderIndex collider) {
        layout.center += state.collider_details[collider].transform.origin * static_cast<float>(shares.of(collider));
    });
    // A script that spins a body whose rotation is locked expects it to turn about its origin.
    layout.center = settings.center_of_mass.value_or(settings.mode == BodyMode::rigid_linear ? Vec2{} : layout.center);
    state.for_each_solid(object, [&](const Geometry&, ColliderIndex collider) {
        const Transform& map = state.collider_details[collider].transform;
        const Geometry& source = *state.forms.source_geometry(state.colliders[collider].form);
        layout.spread += shares.of(collider) * (spread_of(source, map) + length_squared(map.origin - layout.center));
    });
    return layout;
}

MassProperties properties_of(const State& state, const Body& body, const MassLayout& layout) {
    constexpr double most_inertia = 1e36;
    const BodySettings& settings = body.settings;
    const float inertia = settings.inertia > 0
                              ? settings.inertia
                              : static_cast<float>(std::min(layout.spread * settings.mass, most_inertia));
    const bool turns = settings.mode == BodyMode::rigid && inertia >= 1 / max_magnitude;
    return {body.is_rigid() ? 1 / settings.mass : 0, turns ? 1 / inertia : 0, inertia, layout.center,
            apply_basis(state.objects[body.object].transform, layout.center)};
}

/// Sets how far the body reaches from `center`, how far a turn moves its outline, and how thin it is.
void measure_body(State& state, BodyIndex body, Vec2 center) {
    Body& it = state.bodies[body];
    float& reach = state.reaches[body];
    reach = it.is_fixed() ? endless : 0;
    it.thickness = endless;
    it.swing = 0;
    // A level may be one fixed body of thousands of shapes.
    if (it.is_fixed()) {
        return;
    }
    state.for_each_solid(state.objects[it.object], [&](const Geometry& geometry, ColliderIndex collider) {
        const float own_reach = length(state.offset_of(collider) * geometry.center - center) + geometry.outer_radius;
        reach = greater(own_reach, reach);
        it.swing = greater(own_reach - geometry.piece.radius, it.swing);
        it.thickness = lesser(geometry.half_width, it.thickness);
    });
}

}  // namespace

MassProperties mass_properties(const State& state, BodyIndex body) {
    const Body& it = state.bodies[body];
    return properties_of(state, it, it.is_fixed() || state.unweighed.has(body) ? find_layout(state, body) : it.layout);
}

Vec2 find_local_center(const State& state, BodyIndex body) {
    const Body& it = state.bodies[body];
    return it.is_rigid() ? state.object_details[it.object].stretch() * find_layout(state, body).center : Vec2{};
}

void rescale_mass(State& state, BodyIndex body) {
    const MassProperties mass = properties_of(state, state.bodies[body], state.bodies[body].layout);
    state.inertias[body].inverse_mass = mass.inverse_mass;
    state.inertias[body].inverse_inertia = mass.inverse_inertia;
}

void update_mass(State& state, BodyIndex body) {
    Body& it = state.bodies[body];
    state.unweighed.remove(body);
    state.note_change(body);
    it.layout = it.is_fixed() ? MassLayout{} : find_layout(state, body);
    rescale_mass(state, body);
    const Vec2 center = it.is_rigid() ? state.object_details[it.object].stretch() * it.layout.center : Vec2{};
    measure_body(state, body, center);
    if (std::exchange(state.inertias[body].local_center, center) != center) {
        state.for_each_contact(body, [&](ContactIndex contact) {
            state.contacts[contact].leeway = 0;
            state.note_change(contact);
        });
    }
    const Object& object = state.objects[it.object];
    state.centers[body] = {object.pose() * center, object.rotation};
}

void outdate_mass(State& state, BodyIndex body) {
    constexpr std::uint32_t few_shapes = 4;
    const Body& it = state.bodies[body];
    if (it.is_fixed() || state.objects[it.object].colliders.size <= few_shapes) {
        update_mass(state, body);
    } else {
        state.unweighed.add(body);
    }
}

void settle_masses(Core& core) {
    State& state = core.state;
    if (!state.unweighed.may_have_members()) {
        return;
    }
    state.unweighed.list(core.to_weigh);
    for (const BodyIndex body : core.to_weigh) {
        update_mass(state, body);
    }
    state.unweighed.clear();
}

}  // namespace graze

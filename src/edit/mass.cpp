#include "edit/mass.hpp"

#include <algorithm>

namespace graze {
namespace {

double area_of(const Geometry& geometry) {
    const Vec2 size = geometry.kind() == Kind::boundary ? Vec2{} : geometry.bounds.max - geometry.bounds.min;
    return double{size.x} * size.y;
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
    Shares(const State& state, const Object& object) {
        state.for_each_solid(object, [&](const Geometry& geometry, ColliderIndex) {
            area_ += area_of(geometry);
            ++count_;
        });
    }

    /// Shapes that all lack an area share alike.
    [[nodiscard]] double of(const Geometry& geometry) const {
        return area_ > 0 ? area_of(geometry) / area_ : 1.0 / count_;
    }

private:
    double area_ = 0;
    std::uint32_t count_ = 0;
};

}  // namespace

MassProperties mass_properties(const State& state, BodyIndex body) {
    const BodySettings& settings = state.bodies[body].settings;
    const Object& object = state.objects[state.bodies[body].object];
    const Shares shares(state, object);
    MassProperties mass;
    state.for_each_solid(object, [&](const Geometry& geometry, ColliderIndex collider) {
        mass.local_center +=
            state.collider_details[collider].transform.origin * static_cast<float>(shares.of(geometry));
    });
    // A script that spins a body whose rotation is locked expects it to turn about its origin.
    mass.local_center =
        settings.center_of_mass.value_or(settings.mode == BodyMode::rigid_linear ? Vec2{} : mass.local_center);
    mass.center = apply_basis(object.transform, mass.local_center);
    double spread = 0;
    state.for_each_solid(object, [&](const Geometry& geometry, ColliderIndex collider) {
        const Transform& map = state.collider_details[collider].transform;
        const Shape source = state.forms.source(state.colliders[collider].form);
        spread += shares.of(geometry) *
                  (spread_of(*Geometry::of(source), map) + length_squared(map.origin - mass.local_center));
    });
    constexpr double most_inertia = 1e36;
    mass.inertia =
        settings.inertia > 0 ? settings.inertia : static_cast<float>(std::min(spread * settings.mass, most_inertia));
    mass.inverse_mass = state.bodies[body].is_rigid() ? 1 / settings.mass : 0;
    mass.inverse_inertia = settings.mode == BodyMode::rigid && mass.inertia >= 1 / max_magnitude ? 1 / mass.inertia : 0;
    return mass;
}

void update_mass(State& state, BodyIndex body) {
    Body& it = state.bodies[body];
    const Object& object = state.objects[it.object];
    Inertia inertia;
    float reach = it.is_fixed() ? endless : 0;
    it.thickness = endless;
    it.swing = 0;
    // A level may be one fixed body of thousands of shapes, added one by one.
    if (!it.is_fixed()) {
        const MassProperties mass = it.is_rigid() ? mass_properties(state, body) : MassProperties{};
        inertia = {mass.inverse_mass, mass.inverse_inertia,
                   state.object_details[it.object].stretch() * mass.local_center};
        state.for_each_solid(object, [&](const Geometry& geometry, ColliderIndex) {
            const float own_reach = length(geometry.center - inertia.local_center) + geometry.outer_radius;
            reach = greater(own_reach, reach);
            it.swing = greater(own_reach - geometry.piece.radius, it.swing);
            it.thickness = lesser(geometry.half_width, it.thickness);
        });
    }
    if (inertia.local_center != state.inertias[body].local_center) {
        state.for_each_contact(body, [&](ContactIndex contact) { state.contacts[contact].leeway = 0; });
    }
    state.inertias[body] = inertia;
    state.reaches[body] = reach;
    state.centers[body] = {object.pose() * inertia.local_center, object.rotation};
}

}  // namespace graze

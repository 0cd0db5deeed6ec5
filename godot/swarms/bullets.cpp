#include "swarms/bullets.hpp"

#include <numbers>

namespace graze::gd {
namespace {

/// The instance id of what was hit.
std::uint64_t node_of(const Space& space, const BulletHit& hit) {
    if (hit.member == no_member) {
        return store->instance_id(space, Rid{hit.shape.user_data});
    }
    return std::ranges::find(space.guests, hit.crowd, [](const Space::Visit& it) { return it.guest->swarm(); })->node;
}

template <class Packed, class Hits, class Read>
Packed column_of(const Hits& hits, const Read& read) {
    return Packed(hits, [&](const auto& it) { return it.hit.*read; });
}

}  // namespace

void Bullets::register_class() {
    using Settings = BulletSettings;
    constexpr std::int64_t range = engine::global::PROPERTY_HINT_RANGE;
    Class<Bullets> type;
    type.property<&Bullets::setting<&Settings::radius>, &Bullets::set_setting<&Settings::radius, "set_radius">>(
            "radius", radius_hint)
        .property<&Bullets::setting<&Settings::lifetime>, &Bullets::set_setting<&Settings::lifetime, "set_lifetime">>(
            "lifetime", {range, "0,10,0.01,or_greater,suffix:s"})
        .property<&Bullets::setting<&Settings::mask>, &Bullets::set_setting<&Settings::mask, "set_collision_mask">>(
            "collision_mask", layers_hint)
        .property<&Bullets::setting<&Settings::hits_areas>,
                  &Bullets::set_setting<&Settings::hits_areas, "set_collide_with_areas">>("collide_with_areas")
        .property<&Bullets::setting<&Settings::pierce>, &Bullets::set_count<&Settings::pierce, "set_pierce">>(
            "pierce", {range, "1,20,1,or_greater"})
        .property<&Bullets::setting<&Settings::bounces>, &Bullets::set_count<&Settings::bounces, "set_bounces">>(
            "bounces", {range, "0,20,1,or_greater"})
        .property<&Bullets::setting<&Settings::acceleration>,
                  &Bullets::set_setting<&Settings::acceleration, "set_acceleration">>(
            "acceleration", {range, "-1000,1000,0.1,or_greater,or_less,suffix:px/s²"})
        .property<&Bullets::setting<&Settings::turn_speed>,
                  &Bullets::set_setting<&Settings::turn_speed, "set_turn_speed">>(
            "turn_speed", {range, "-720,720,0.1,or_greater,or_less,radians_as_degrees,suffix:°/s"})
        .property<&Bullets::setting<&Settings::gravity>, &Bullets::set_setting<&Settings::gravity, "set_gravity">>(
            "gravity", {engine::global::PROPERTY_HINT_NONE, "suffix:px/s²"})
        .property<&Bullets::setting<&Settings::homing_range>,
                  &Bullets::set_setting<&Settings::homing_range, "set_homing_range">>(
            "homing_range", {range, "0,1000,0.1,or_greater,suffix:px"})
        .property<&Bullets::setting<&Settings::homing_speed>,
                  &Bullets::set_setting<&Settings::homing_speed, "set_homing_speed">>("homing_speed", speed_hint)
        .method<&Bullets::fire>("fire", {"at", "velocity"})
        .method<&Bullets::fire_many>("fire_many", {"positions", "velocities"})
        .method<&Bullets::fire_ring>("fire_ring", {"at", "count", "speed", "angle"}, {0.0})
        .signal<PackedInt64Array, PackedVector2Array, PackedVector2Array, Array, PackedInt64Array>(
            "hit", {"ids", "positions", "normals", "colliders", "members"});
    register_shared(type);
}

void Bullets::after_step(const World& world) {
    note_step();
    const Space& home = *space();
    for (const BulletHit& hit : world.bullet_hits(swarm())) {
        hits_.push_back({hit, node_of(home, hit)});
    }
}

void Bullets::send_signals() {
    if (hits_.empty()) {
        return;
    }
    const auto ids = column_of<PackedInt64Array>(hits_, &BulletHit::bullet);
    const auto positions = column_of<PackedVector2Array>(hits_, &BulletHit::position);
    const auto normals = column_of<PackedVector2Array>(hits_, &BulletHit::normal);
    const auto members = column_of<PackedInt64Array>(hits_, &BulletHit::member);
    Array colliders;
    std::ranges::transform(hits_, colliders.resize(hits_.size()).begin(),
                           [](const Hit& it) { return Object::from_id(it.node); });
    hits_.clear();
    emit_signal(object(), "hit"_name, ids, positions, normals, colliders, members);
}

const char* Bullets::own_warning() const {
    return has_target() && (settings_.homing_range == 0 || settings_.homing_speed == 0)
               ? "Bullets fly at Target only if Homing Range and Homing Speed are above 0."
               : nullptr;
}

MemberId Bullets::fire(Vec2 at, Vec2 velocity) {
    return add_members(__func__, [&](World& world) { return world.fire(swarm(), {&at, 1}, {&velocity, 1}); });
}

PackedInt64Array Bullets::fire_many(const PackedVector2Array& positions, const PackedVector2Array& velocities) {
    const auto add = [&](World& world) { return world.fire(swarm(), positions.items(), velocities.items()); };
    return ids_from(add_members(__func__, add), positions.size());
}

PackedInt64Array Bullets::fire_ring(Vec2 at, std::int64_t count, float speed, float angle) {
    if (!require(__func__, count >= 0 && count <= max_members,
                 "the count is negative, or above the limit on members") ||
        !require(__func__, is_finite(speed) && is_finite(angle), "the speed or the angle is not finite")) {
        return {};
    }
    const std::vector<Vec2> positions(static_cast<std::size_t>(count), at);
    std::vector<Vec2> velocities(positions.size());
    const Transform turn = Transform::at({}, angle);
    for (std::size_t spoke = 0; spoke < velocities.size(); ++spoke) {
        const double share = static_cast<double>(spoke) / static_cast<double>(count);
        velocities[spoke] = turn * Transform::at({}, static_cast<float>(2 * std::numbers::pi * share)).x * speed;
    }
    return ids_from(add_members(__func__, [&](World& world) { return world.fire(swarm(), positions, velocities); }),
                    positions.size());
}

}  // namespace graze::gd

#pragma once

/// What bodies, areas and worlds are made from. Units are pixels, seconds, radians and any one unit of mass.

#include <cstdint>
#include <optional>

#include "graze/limits.hpp"
#include "graze/math.hpp"
#include "graze/shape.hpp"

namespace graze {

/// Filtering works in one direction: A detects B, or is stopped by it, when `A.mask & B.layer` is not 0.
/// B's mask plays no part in that.
struct Filter {
    std::uint32_t layer = 1;
    std::uint32_t mask = 1;

    friend constexpr bool operator==(Filter, Filter) = default;
};

/// As in `BodySettings`.
struct Material {
    float friction = 1;
    float bounce = 0;

    friend constexpr bool operator==(Material, Material) = default;
};

/// A shape as one object uses it.
struct ShapeInstance {
    Shape shape{};
    Transform transform{};  ///< In the object's coordinates. Any affine map.
    bool disabled = false;  ///< A disabled shape keeps its index.
    /// On a body, stops only what comes along `one_way_direction`. Areas and queries ignore this.
    bool one_way = false;
    float one_way_margin = 1;  ///< The depth from which the motion test still lifts a body out of a one-way shape.
    /// In the shape's own coordinates, so it turns with `transform` and the body. Of any length but zero.
    Vec2 one_way_direction{0, 1};
    /// For this shape, each takes the place of its object's.
    std::optional<Filter> filter{};
    std::optional<Material> material{};

    friend bool operator==(const ShapeInstance&, const ShapeInstance&) = default;
};

enum class BodyMode : std::uint8_t {
    fixed,         ///< Godot's static body. It moves only when placed, and then pushes with no speed.
    kinematic,     ///< Reaches a new transform in the next step, and pushes with the speed that this takes.
    rigid,         ///< Simulated. Its transform has no scale or skew, and a step undoes any mirroring.
    rigid_linear,  ///< Rigid, but no torque or contact turns it.
};

/// Each step, `velocity *= max(0, 1 - damp * seconds)`.
struct BodyDamp {
    float value = 0;
    bool replaces = false;  ///< Instead of adding to the damp of the areas and the world.

    friend constexpr bool operator==(BodyDamp, BodyDamp) = default;
};

struct BodySettings {
    BodyMode mode = BodyMode::rigid;
    float mass = 1;                        ///< Above 0.
    float inertia = 0;                     ///< 0 or less takes it from the shapes.
    std::optional<Vec2> center_of_mass{};  ///< In the body's coordinates. Empty takes it from the shapes.
    float friction = 1;                    ///< A pair has `abs(min(a, b))`, so a negative value is rough: it wins.
    float bounce = 0;                      ///< A pair has `clamp(a + b, 0, 1)`, so a negative value absorbs.
    float gravity_scale = 1;
    BodyDamp linear_damp{};
    BodyDamp angular_damp{};
    float collision_priority = 1;    ///< Above 0. How strongly the motion test pushes others out of this body.
    std::uint32_t max_contacts = 0;  ///< How many points `World::contact` lists.
    bool can_sleep = true;
    /// Every rigid body is swept along its flight, and along the path onto which a hit throws it. This also keeps it
    /// from sinking into moving bodies, and stops it at the slightest graze.
    bool continuous = false;
    bool custom_integrator = false;  ///< Drops gravity, damping and forces. Impulses, contacts and joints still act.
    bool is_wall = false;         ///< It reflects or ends bullets as a fixed body does: a door, or a moving platform.
    bool contact_events = false;  ///< Whether `World::contact_events` lists its contacts.

    friend bool operator==(const BodySettings&, const BodySettings&) = default;
};

struct Velocity {
    Vec2 linear{};  ///< Of the centre of mass.
    float angular = 0;

    friend constexpr bool operator==(const Velocity&, const Velocity&) = default;
};

/// A force through the centre of mass and a torque, or an impulse of the same parts.
struct Push {
    Vec2 linear{};
    float angular = 0;

    friend constexpr bool operator==(const Push&, const Push&) = default;
};

struct BodyDef {
    Transform transform{};
    Shape shape{};  ///< Becomes shape 0, unless it is empty.
    Filter filter{};
    Velocity velocity{};
    BodySettings settings{};
    std::uint64_t user_data = 0;  ///< Comes back in events and query results.
};

struct MassProperties {
    float inverse_mass = 0;     ///< 0 unless the body is rigid.
    float inverse_inertia = 0;  ///< 0 unless a torque can turn the body.
    float inertia = 0;
    Vec2 local_center{};  ///< The centre of mass, in the body's coordinates.
    Vec2 center{};        ///< The same, from the body's origin along the world's axes.
};

/// What acted on a body when it was last simulated: its areas, the world and its own settings together.
struct Environment {
    Vec2 gravity{};
    float linear_damp = 0;
    float angular_damp = 0;
};

struct Gravity {
    /// The direction, which is not normalised. For point gravity, the point in the area's coordinates.
    Vec2 vector{0, 1};
    float strength = 980;
    bool is_point = false;
    /// If above 0, point gravity has `strength` at this distance and falls with the square of distance.
    float unit_distance = 0;

    friend constexpr bool operator==(const Gravity&, const Gravity&) = default;
};

/// Areas are visited by falling priority, starting from 0. Unless one stops the search, the world's value is added.
enum class Override : std::uint8_t {
    disabled,
    combine,          ///< Adds.
    combine_replace,  ///< Adds and stops.
    replace,          ///< Overwrites and stops.
    replace_combine,  ///< Overwrites.
};

/// What an area does to the bodies that its mask meets, whether it monitors them or not.
struct AreaOverrides {
    std::int32_t priority = 0;
    Override gravity_mode = Override::disabled;
    Gravity gravity{};
    Override linear_damp_mode = Override::disabled;
    float linear_damp = 0.1F;
    Override angular_damp_mode = Override::disabled;
    float angular_damp = 1;

    friend constexpr bool operator==(const AreaOverrides&, const AreaOverrides&) = default;
};

struct AreaSettings {
    /// Whether bodies give events. Switching it forgets their overlaps with no exits; once on, each enters afresh.
    bool monitors_bodies = true;
    bool monitors_areas = true;  ///< Likewise.
    bool monitorable = true;     ///< Whether other areas can detect this one.
    /// Sweeps the area from where it was at the last step. What it crosses enters, nearest first, and exits a step
    /// later unless it still overlaps.
    bool continuous = false;
    AreaOverrides overrides{};

    friend constexpr bool operator==(const AreaSettings&, const AreaSettings&) = default;
};

struct AreaDef {
    Transform transform{};
    Shape shape{};  ///< Becomes shape 0, unless it is empty.
    Filter filter{};
    AreaSettings settings{};
    std::uint64_t user_data = 0;  ///< Comes back in events and query results.
};

/// The defaults are those of a new Godot project.
struct WorldSettings {
    Gravity gravity{};
    float linear_damp = 0.1F;
    float angular_damp = 1;
    /// Bodies that touch or are jointed sleep together once all have stayed under both speeds for `time_to_sleep`.
    float sleep_linear_speed = 2;
    float sleep_angular_speed = 0.13962634F;
    float time_to_sleep = 0.5F;
    float joint_bias = 0.2F;      ///< For joints whose own bias is 0.
    std::uint32_t sub_steps = 4;  ///< 1 to 64. More make stacks and chains stiffer, at a cost in proportion.
    /// The length of a pixel in the game's units, from 1e-4 to 1e4. Every tolerance is a multiple of it.
    float pixel_size = 1;
    /// In pixels a second. A body that gravity or a force presses against a surface does not bounce below this speed.
    float slowest_bounce = 30;
    /// In pixels a second. Up to this speed, each step removes four fifths of an overlap.
    float fastest_push_out = max_magnitude;
    /// Whether an area that is not monitorable detects fixed bodies. On Godot's own engine it does not.
    bool unmonitorable_areas_see_fixed = true;
    /// As if every body had `contact_events`. Contacts that are there when it is switched on count as begun already.
    bool all_contact_events = false;

    /// The defaults for a game whose unit is not the pixel: 0.01 for metres, say, with 100 pixels to each.
    [[nodiscard]] static constexpr WorldSettings for_pixel_size(float pixel_size) {
        WorldSettings settings;
        settings.pixel_size = pixel_size;
        settings.gravity.strength *= pixel_size;
        settings.sleep_linear_speed *= pixel_size;
        return settings;
    }

    friend constexpr bool operator==(const WorldSettings&, const WorldSettings&) = default;
};

}  // namespace graze

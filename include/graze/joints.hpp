#pragma once

#include <cstdint>

#include "graze/ids.hpp"
#include "graze/limits.hpp"
#include "graze/math.hpp"

namespace graze {

enum class JointKind : std::uint8_t {
    pin,     ///< Holds the two anchors together.
    groove,  ///< Lets B's anchor slide without friction from `anchor_a` to `groove_end`.
    spring,  ///< Pulls and pushes along the line between the anchors.
};

struct PinSettings {
    /// 0 is rigid. Otherwise a spring of stiffness `bias / (softness * step^2)` and drag
    /// `(1 - bias) / (softness * step)`, whatever the masses.
    float softness = 0;
    bool limit_enabled = false;  ///< Bounds B's angle less A's, less `reference_angle`.
    float lower_angle = 0;
    float upper_angle = 0;
    float reference_angle = 0;
    bool motor_enabled = false;  ///< Drives B's spin less A's to `motor_speed`.
    float motor_speed = 0;
    /// Without a `max_force`, makes the motor pull as Godot's does, in proportion to the speed that is missing.
    bool motor_throttles = false;

    friend constexpr bool operator==(const PinSettings&, const PinSettings&) = default;
};

struct SpringSettings {
    float rest_length = 0;
    float stiffness = 20;  ///< Force per pixel.
    float drag = 8;        ///< Force per pixel per second. Godot's `damping` is an eighth of this.

    friend constexpr bool operator==(const SpringSettings&, const SpringSettings&) = default;
};

struct JointDef {
    JointKind kind = JointKind::pin;
    ObjectId body_a;
    ObjectId body_b;  ///< No object means the world, and then `anchor_b` is in the world's coordinates.
    Vec2 anchor_a;    ///< In A's coordinates.
    Vec2 anchor_b;    ///< In B's coordinates.
    Vec2 groove_end;  ///< In A's coordinates.
    PinSettings pin;
    SpringSettings spring;
    float bias = 0;                        ///< The share of an error that a step removes; 0 takes the world's.
    float max_correction = max_magnitude;  ///< The greatest speed at which a position error is removed.
    float max_force = max_magnitude;       ///< Bounds a motor's torque and a groove's force.
    bool disable_collision = true;         ///< Acts as an exception between the two bodies.

    friend constexpr bool operator==(const JointDef&, const JointDef&) = default;
};

}  // namespace graze

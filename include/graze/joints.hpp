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
    weld,    ///< Holds B's pose relative to A.
    rope,    ///< Keeps the distance of the anchors within a range.
    slider,  ///< Keeps B's anchor on an axis through A's, and B from turning.
    wheel,   ///< Keeps B's anchor on such an axis, on a spring, and lets B spin.
    drag,    ///< Pulls B's anchor to A's, with a bounded force.
};

struct PinSettings {
    /// 0 is rigid. Otherwise a spring of stiffness `bias / (softness * step^2)` and drag
    /// `(1 - bias) / (softness * step)`, whatever the masses.
    float softness = 0;
    bool limit_enabled = false;  ///< Bounds B's angle relative to A, measured from `reference_angle`.
    float lower_angle = 0;
    float upper_angle = 0;
    float reference_angle = 0;
    bool motor_enabled = false;  ///< Drives B's spin relative to A to `motor_speed`.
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

/// Here and below, a spring is given by its frequency on the pair's reduced mass, so that it feels the same at any mass
/// and length of step. 0 Hz is rigid, and a damping ratio of 1 just does not overshoot.
struct WeldSettings {
    float reference_angle = 0;  ///< B's angle relative to A, at rest.
    float hertz = 0;
    float damping_ratio = 1;

    friend constexpr bool operator==(const WeldSettings&, const WeldSettings&) = default;
};

/// Equal lengths make a rod. `max_length` wins over a greater `min_length`. Changed in every step, it is a
/// winch, which gives its load that speed.
struct RopeSettings {
    float min_length = 0;
    float max_length = -1;  ///< Below 0, it is replaced by the distance of the anchors at the time.

    friend constexpr bool operator==(const RopeSettings&, const RopeSettings&) = default;
};

struct SliderSettings {
    Vec2 axis{1, 0};             ///< In A's coordinates. Of any length but zero.
    float reference_angle = 0;   ///< B's angle relative to A.
    bool limit_enabled = false;  ///< Keeps the travel between `lower` and `upper`.
    float lower = 0;
    float upper = 0;
    float motor_speed = 0;
    float max_motor_force = 0;  ///< With a speed of 0, the motor is friction.

    friend constexpr bool operator==(const SliderSettings&, const SliderSettings&) = default;
};

struct WheelSettings {
    Vec2 axis{0, 1};  ///< In A's coordinates. Of any length but zero.
    float hertz = 4;
    float damping_ratio = 0.7F;
    float travel = 20;      ///< Each way.
    float motor_speed = 0;  ///< B's spin relative to A.
    float max_motor_torque = 0;

    friend constexpr bool operator==(const WheelSettings&, const WheelSettings&) = default;
};

struct DragSettings {
    float hertz = 5;
    float damping_ratio = 0.7F;
    float max_acceleration = 20000;

    friend constexpr bool operator==(const DragSettings&, const DragSettings&) = default;
};

/// Of the settings, only those of its kind count.
struct JointDef {
    JointKind kind = JointKind::pin;
    ObjectId body_a{};  ///< From `weld` on, this one may be the world instead.
    ObjectId body_b{};  ///< No object means the world, and then `anchor_b` is in the world's coordinates.
    Vec2 anchor_a{};    ///< In A's coordinates.
    Vec2 anchor_b{};    ///< In B's coordinates.
    Vec2 groove_end{};  ///< In A's coordinates.
    PinSettings pin{};
    SpringSettings spring{};
    float bias = 0;                        ///< The share of an error that a step removes; 0 takes the world's.
    float max_correction = max_magnitude;  ///< The greatest speed at which a position error is removed.
    float max_force = max_magnitude;       ///< Bounds a motor's torque and a groove's force.
    bool disable_collision = true;         ///< Acts as an exception between the two bodies.
    WeldSettings weld{};
    RopeSettings rope{};
    SliderSettings slider{};
    WheelSettings wheel{};
    DragSettings drag{};
    /// A step whose load is past either of these disables the joint.
    float break_force = max_magnitude;
    float break_torque = max_magnitude;

    friend constexpr bool operator==(const JointDef&, const JointDef&) = default;
};

struct JointStatus {
    bool enabled = false;
    /// On B, as a mean over the last step in which the joint was simulated. Motors and limits count.
    Vec2 force{};
    float torque = 0;  ///< Likewise, about B's anchor.
    /// From A's anchor to B's: along the axis of a slider or a wheel, and otherwise the distance.
    float travel = 0;
};

}  // namespace graze

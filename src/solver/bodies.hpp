#pragma once

/// Bodies as the solver sees them: rows of four floats, which the kernels load whole.

#include "base/indices.hpp"
#include "collide/tolerances.hpp"
#include "math/pose.hpp"

namespace graze {

/// A velocity, or a change of velocity or of pose.
struct alignas(16) Motion {
    Vec2 linear;
    float angular = 0;
    float spare = 0;  ///< Fills the row. The solver carries it along unread.

    friend constexpr bool operator==(const Motion&, const Motion&) = default;
    friend constexpr Motion operator+(const Motion& a, const Motion& b) {
        return {a.linear + b.linear, a.angular + b.angular, a.spare + b.spare};
    }
    friend constexpr Motion operator*(const Motion& a, float scale) {
        return {a.linear * scale, a.angular * scale, a.spare * scale};
    }

    /// The linear part at `arm` from the centre of mass.
    [[nodiscard]] constexpr Vec2 at(Vec2 arm) const { return linear + perpendicular(arm) * angular; }
};

/// `motion`, with no part beyond `max_magnitude`, and zero for a part that is not a number.
inline Motion bounded(const Motion& motion) {
    if (std::abs(motion.linear.x) + std::abs(motion.linear.y) + std::abs(motion.angular) <= max_magnitude) [[likely]] {
        return motion;
    }
    const auto limit = [](float value) {
        return std::isnan(value) ? 0 : clamped(value, -max_magnitude, max_magnitude);
    };
    return {{limit(motion.linear.x), limit(motion.linear.y)}, limit(motion.angular)};
}

/// All zero for a body that is not rigid.
struct alignas(16) Inertia {
    float inverse_mass = 0;
    float inverse_inertia = 0;
    Vec2 local_center;
};

struct SolverBodies {
    SpanBy<BodyIndex, const Pose> centers;  ///< The centre of mass and the rotation, as the step began.
    SpanBy<BodyIndex, const Inertia> inertias;
    SpanBy<BodyIndex, const Motion> accelerations;
    SpanBy<BodyIndex, const Motion> last_velocities;  ///< As the step began. Zero for a fixed body.
    SpanBy<BodyIndex, const Motion> moves;            ///< Of kinematic bodies, over the whole step.
    SpanBy<BodyIndex, Motion> velocities;
    SpanBy<BodyIndex, Motion> shifts;  ///< How far each has moved in this step.
};

/// A constraint that acts as a stiff, damped spring (Erin Catto, "Soft Constraints", 2011, and "Solver2D", 2024).
struct Softness {
    float rate = 0;  ///< The share of the error that is removed per second.
    float mass_scale = 1;
    float impulse_scale = 0;
};

/// `frequency` is in cycles per sub-step, so that the stiffness follows the step.
constexpr Softness make_softness(float frequency, float damping_ratio, float sub_step) {
    const float turn = 2 * pi * frequency;
    const float damped = 2 * damping_ratio + turn;
    const float impulse_scale = 1 / (1 + turn * damped);
    return {turn / (damped * sub_step), turn * damped * impulse_scale, impulse_scale};
}

/// What stays the same throughout one step.
struct StepParameters {
    float seconds;
    std::uint32_t sub_steps;  ///< The world's. Only chains take them; they also scale the number of passes.
    float spring_seconds;     ///< The length of step that stiffness is chosen for; at least `seconds`.
    float warm_scale;         ///< Fits the last step's impulses to the length of this one.
    Tolerances tolerances;
    float fastest_push_out;
    float slowest_bounce;
    float joint_bias;

    /// A pass that changes no speed by more than this ends the solving.
    [[nodiscard]] float settled_speed() const { return 0.01F * tolerances.pixel; }
};

}  // namespace graze

#pragma once

/// A joint during one step, and what all kinds do with it.

#include <utility>

#include "graze/objects.hpp"
#include "math/trigonometry.hpp"
#include "solver/joint.hpp"

namespace graze {

/// `solve` corrects errors. In a sub-step, `relax` follows the move, and takes away the speed of that correction.
enum class JointPass : std::uint8_t { warm_start, solve, relax };

struct JointRow {
    struct Side {
        BodyIndex body;
        float inverse_mass;
        float inverse_inertia;
        Vec2 first_arm;  ///< From the centre of mass to the anchor, as the step began.
        Vec2 arm;        ///< The same, as of the last move.
    };

    Side a;
    Side b;
    Vec2 first_apart;  ///< From A's centre to B's as the step began, less any slack.
    Vec2 error;        ///< From A's anchor to B's, as of the last move.
    Vec2 drift;        ///< The speed at which a pin's anchors are meant to part.
    Vec2 impulse;      ///< Of a pin's point.
    Vec2 mass_diagonal;
    float mass_across;
    float give;         ///< The speed that a soft pin yields to a unit of impulse.
    float first_angle;  ///< B's less A's, from the middle of a pin's range.
    JointIndex joint;
    bool is_plain_pin;  ///< All of it is in this row, so its `Joint` need not be read.
};

struct JointContext {
    SolverBodies bodies;
    SpanBy<JointIndex, Joint> joints;
    StepParameters step;
    bool sub_stepped;  ///< Whether the step is divided.
    float sub_steps;
    float sub_step;
    Softness softness;              ///< Of hard joints in a chain.
    float elapsed = 0;              ///< Up to the last move.
    std::uint32_t pass = 0;         ///< Counts from 0 in each sub-step.
    std::uint32_t drag_passes = 1;  ///< A spring's drag is applied in this many parts.

    [[nodiscard]] float bias_of(const JointDef& def) const {
        return clamped(def.bias != 0 ? def.bias : step.joint_bias, 0, 1);
    }
    /// A hard joint must not come apart, whatever its bias.
    [[nodiscard]] float hard_bias_of(const JointDef& def) const {
        return bias_of(def) > 0 ? bias_of(def) : WorldSettings{}.joint_bias;
    }
};

/// One direction in which a joint acts: along `direction` with these lever arms, or about the bodies' centres.
struct Axis {
    Vec2 direction;
    float arm_a = 1;
    float arm_b = 1;

    Axis operator-() const { return {-direction, -arm_a, -arm_b}; }
};

/// One pass over one joint. It holds the two velocities meanwhile.
struct JointVisit {
    const JointContext& context;
    JointRow& row;
    JointPass pass;
    Motion a = context.bodies.velocities[row.a.body];
    Motion b = context.bodies.velocities[row.b.body];

    /// Bodies that cannot move are shared between threads, and are not written.
    void finish() const {
        if (row.a.inverse_mass > 0) {
            context.bodies.velocities[row.a.body] = a;
        }
        if (row.b.inverse_mass > 0) {
            context.bodies.velocities[row.b.body] = b;
        }
    }

    void apply(Vec2 impulse, float turn_a, float turn_b) {
        a.linear -= impulse * row.a.inverse_mass;
        a.angular -= turn_a * row.a.inverse_inertia;
        b.linear += impulse * row.b.inverse_mass;
        b.angular += turn_b * row.b.inverse_inertia;
    }
    void apply_at_anchors(Vec2 impulse) { apply(impulse, cross(row.a.arm, impulse), cross(row.b.arm, impulse)); }
    void apply_along(const Axis& axis, float impulse) {
        apply(axis.direction * impulse, axis.arm_a * impulse, axis.arm_b * impulse);
    }

    [[nodiscard]] Vec2 anchor_speed() const { return b.at(row.b.arm) - a.at(row.a.arm); }
    [[nodiscard]] float speed_along(const Axis& axis) const {
        return dot(axis.direction, b.linear - a.linear) + axis.arm_b * b.angular - axis.arm_a * a.angular;
    }
    [[nodiscard]] float compliance_along(const Axis& axis) const {
        return length_squared(axis.direction) * (row.a.inverse_mass + row.b.inverse_mass) +
               axis.arm_a * axis.arm_a * row.a.inverse_inertia + axis.arm_b * axis.arm_b * row.b.inverse_inertia;
    }
    /// A line through B's anchor.
    [[nodiscard]] Axis line(Vec2 direction) const {
        return {direction, cross(row.a.arm + row.error, direction), cross(row.b.arm, direction)};
    }
};

/// A speed to be reached, with a total impulse from `low` to `high`.
struct Goal {
    float speed = 0;
    float low = -infinity;
    float high = infinity;
    Softness softness;

    /// Updates `total`, and returns the impulse to apply in this pass.
    float approach(JointPass pass, float present_speed, float compliance, float& total) const {
        if (pass == JointPass::warm_start) {
            return total;
        }
        const float change = compliance > 0 ? softness.mass_scale * (speed - present_speed) / compliance : -total;
        const float after = clamped(total + change - softness.impulse_scale * total, low, high);
        return after - std::exchange(total, after);
    }
};

/// Removes `error`, with a total impulse from `low` to `high`.
inline Goal goal_to_correct(const JointVisit& visit, const JointDef& def, float error, float low, float high) {
    const JointContext& context = visit.context;
    Softness softness{.rate = context.hard_bias_of(def) / context.sub_step};
    if (context.sub_stepped) {
        softness = visit.pass == JointPass::solve ? context.softness : Softness{};
    }
    return {clamped(-softness.rate * error, -def.max_correction, def.max_correction), low, high, softness};
}

/// Keeps `room` from going below zero.
inline Goal goal_to_limit(const JointVisit& visit, const JointDef& def, float room, float most) {
    return room > 0 ? Goal{-room / visit.context.sub_step, 0, most} : goal_to_correct(visit, def, room, 0, most);
}

}  // namespace graze

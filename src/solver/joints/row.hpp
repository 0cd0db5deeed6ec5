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
    float reel_speed;   ///< At which a winch pays out a rope.
    Push total;         ///< The impulse on B so far, about its anchor.
    JointIndex joint;
    std::uint32_t place;  ///< Among all rows.
    JointKind kind;
    bool is_plain_pin;   ///< All of it is in this row, so its `Joint` need not be read.
    bool is_simple_pin;  ///< It is plain, or would be if it could not break.
    std::uint8_t constraint_count;
    bool may_share_bodies;  ///< With the rows beside it, as they all found no colour.
    bool is_linked;         ///< A linkage solves it.
};

/// In radians. A curve is allowed for up to this turn in one move.
inline constexpr float widest_turn = 0.3F;

/// How far an anchor falls behind the straight line along which it starts, while its body turns by `angle`.
inline Vec2 curve_of(const JointRow::Side& side, float angle) {
    const float turn = side.inverse_inertia > 0 ? lesser(std::abs(angle), widest_turn) : 0;
    return side.arm * (-turn * turn / 2);
}

struct Constraint;
struct ConstraintKernels;

struct JointContext {
    SolverBodies bodies;
    SpanBy<JointIndex, Joint> joints;
    StepParameters step;
    bool sub_stepped;  ///< Whether the step is divided.
    float sub_steps;
    float sub_step;
    Softness softness;  ///< Of hard joints in a chain.
    float inverse_sub_step = 1 / sub_step;
    float elapsed = 0;              ///< Up to the last move.
    std::uint32_t pass = 0;         ///< Counts from 0 in each sub-step.
    std::uint32_t drag_passes = 1;  ///< A spring's drag is applied in this many parts.
    bool ends_sub_step = false;
    /// The first of each row, then the second of each, and so on.
    Constraint* constraints = nullptr;
    std::uint32_t row_count = 0;
    const ConstraintKernels* kernels = nullptr;  ///< Null unless some row has constraints.

    [[nodiscard]] float bias_of(const JointDef& def) const {
        return clamped(def.bias != 0 ? def.bias : step.joint_bias, 0, 1);
    }
    /// A hard joint must not come apart, whatever its bias.
    [[nodiscard]] float hard_bias_of(const JointDef& def) const {
        return bias_of(def) > 0 ? bias_of(def) : WorldSettings{}.joint_bias;
    }
};

/// Whether its velocity differs from `before` by enough to need another pass.
inline bool has_changed(const JointContext& context, BodyIndex body, const Motion& before) {
    constexpr float typical_arm = 20;  // In pixels.
    const Motion change = context.bodies.velocities[body] + before * -1;
    return extent_of(change.linear) + std::abs(change.angular) * typical_arm * context.step.tolerances.pixel >
           context.step.settled_speed();
}

inline void follow_bodies(const JointContext& context, JointRow& row) {
    const Motion& a = context.bodies.shifts[row.a.body];
    const Motion& b = context.bodies.shifts[row.b.body];
    row.a.arm = rotated(small_turn(a.angular), row.a.first_arm);
    row.b.arm = rotated(small_turn(b.angular), row.b.first_arm);
    row.error = row.first_apart + (b.linear - a.linear) + (row.b.arm - row.a.arm) - row.drift * context.elapsed;
}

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

    void push(Vec2 impulse, float turn_a, float turn_b) {
        a.linear -= impulse * row.a.inverse_mass;
        a.angular -= turn_a * row.a.inverse_inertia;
        b.linear += impulse * row.b.inverse_mass;
        b.angular += turn_b * row.b.inverse_inertia;
    }
    void push_at_anchors(Vec2 impulse) { push(impulse, cross(row.a.arm, impulse), cross(row.b.arm, impulse)); }
    void push_along(const Axis& axis, float impulse) {
        push(axis.direction * impulse, axis.arm_a * impulse, axis.arm_b * impulse);
    }
    /// As `push_along`, and adds it to the row's total.
    void apply_along(const Axis& axis, float impulse) {
        push_along(axis, impulse);
        row.total.linear += axis.direction * impulse;
        row.total.angular += axis.direction == Vec2{} ? axis.arm_b * impulse : 0;
    }

    [[nodiscard]] Vec2 anchor_speed() const { return b.at(row.b.arm) - a.at(row.a.arm); }
    [[nodiscard]] float speed_along(const Axis& axis) const {
        return dot(axis.direction, b.linear - a.linear) + axis.arm_b * b.angular - axis.arm_a * a.angular;
    }
    [[nodiscard]] float compliance_along(const Axis& axis) const {
        return length_squared(axis.direction) * (row.a.inverse_mass + row.b.inverse_mass) +
               axis.arm_a * axis.arm_a * row.a.inverse_inertia + axis.arm_b * axis.arm_b * row.b.inverse_inertia;
    }
    [[nodiscard]] Axis through_anchors(Vec2 direction) const {
        return {direction, cross(row.a.arm, direction), cross(row.b.arm, direction)};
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

#pragma once

/// Welds, ropes, sliders, wheels and drags each say what they hold as a few constraints, of one direction each. They
/// always take sub-steps.

#include "solver/joints/row.hpp"

namespace graze {

/// Whether a constraint gives way to a load.
enum class Yield : std::uint32_t {
    never,
    slightly,   ///< While it corrects an error, which calms a chain.
    as_spring,  ///< By its `give`.
};

/// Kernels read it as four rows of four floats.
struct Constraint {
    /// A pass adds `mass` times the speed that is missing to the impulse, and takes away its share `leak`.
    struct Effort {
        float speed = 0;
        float mass = 0;
        float leak = 0;
    };

    Axis axis;
    float impulse = 0;  ///< Of one sub-step.
    float low = 0;      ///< These two bound `impulse`.
    float high = 0;
    float mass = 0;   ///< 0 if neither body can move along the axis.
    Effort solving;   ///< Before a move.
    float give = 0;   ///< The speed that a spring yields to a unit of impulse.
    Effort relaxing;  ///< After it, without what corrects an error.
    Yield yield = Yield::never;

    [[nodiscard]] float target(JointPass pass) const { return (pass == JointPass::solve ? solving : relaxing).speed; }
    [[nodiscard]] bool yields(JointPass pass) const {
        return yield == Yield::as_spring || (yield == Yield::slightly && pass == JointPass::solve);
    }
};

inline constexpr std::uint32_t most_constraints = 4;

inline Constraint& constraint_of(const JointContext& context, const JointRow& row, std::uint32_t number) {
    return context.constraints[std::size_t{number} * context.row_count + row.place];
}

/// Sets a joint's constraints for where its bodies now are. A joint makes the same number of calls each time.
class Aim {
public:
    Aim(const JointContext& context, JointRow& row, const Joint& subject)
        : visit{context, row, JointPass::solve}, joint(subject) {
        row.constraint_count = 0;
    }

    /// Keeps `error` at zero. `bend` is what the next sub-step adds to it, beyond what the present speeds foretell.
    void hold(const Axis& axis, float error, float bend = 0) {
        set(axis, correction_of(error) - bend * per_second, 0, -infinity, infinity, Yield::slightly);
    }

    /// The same for what is never a link of a chain, and so need not yield.
    void hold_firmly(const Axis& axis, float error) {
        set(axis, correction_of(error), 0, -infinity, infinity, Yield::never);
    }

    /// Watches the end that `value` is heading for. Either end may be infinite, and the upper one may be moving.
    void hold_between(const Axis& axis, float value, float lower, float upper, float bend = 0, float upper_speed = 0) {
        if (lower >= upper) {
            set(axis, correction_of(value - upper) + upper_speed - bend * per_second, upper_speed, -infinity, infinity,
                Yield::slightly);
            return;
        }
        const bool is_upper = 2 * (value + visit.speed_along(axis) * sub_step()) > lower + upper;
        const float end_speed = is_upper ? upper_speed : 0;
        const float error = value - (is_upper ? upper : lower);
        const bool is_past = is_upper ? error > 0 : error < 0;
        const float closing = is_past ? 0 : -error * per_second;
        set(axis, (is_past ? correction_of(error) : closing) + end_speed - bend * per_second, closing + end_speed,
            is_upper ? -infinity : 0, is_upper ? 0 : infinity, is_past ? Yield::slightly : Yield::never);
    }

    /// A spring on a mass of `1 / inverse_mass`, with at most `force`. At 0 Hz it is rigid.
    void spring(const Axis& axis, float error, float hertz, float damping_ratio, float inverse_mass,
                float force = infinity) {
        const float most = force * sub_step();
        if (hertz == 0) {
            set(axis, correction_of(error), 0, -most, most, Yield::slightly);
            return;
        }
        const float turn = clamped(2 * pi * hertz * sub_step(), 1e-6F, 1e3F);
        // An implicit step loses energy, so it is only as implicit as it must be to stay stable.
        const float implicit =
            clamped(turn * turn * visit.compliance_along(axis) / greater(inverse_mass, 1e-30F), 0.02F, 1);
        const float damped = 2 * damping_ratio + implicit * turn;
        const float before = next().solving.speed;
        Constraint& it = set(axis, -error * turn / (damped * sub_step()), before, -most, most, Yield::as_spring);
        it.give = inverse_mass / (turn * damped);
        it.solving.mass = it.relaxing.mass = it.mass / (1 + it.give * it.mass);
        it.solving.leak = it.relaxing.leak = it.solving.mass * it.give;
    }

    /// A motor of at most `force`.
    void drive(const Axis& axis, float speed, float force) {
        set(axis, speed, speed, -force * sub_step(), force * sub_step(), Yield::never);
    }

    [[nodiscard]] float sub_step() const { return visit.context.sub_step; }
    [[nodiscard]] float inverse_mass() const { return visit.row.a.inverse_mass + visit.row.b.inverse_mass; }
    [[nodiscard]] Vec2 error() const { return visit.row.error; }
    /// The direction of a slider's or a wheel's axis.
    [[nodiscard]] Vec2 rail() const { return rotated(rotation_of_side(visit.row.a), joint.groove_end); }
    /// B's angle less A's, less `reference`, from -pi to pi.
    [[nodiscard]] float angle_from(float reference) const {
        const Vec2 turn = unrotated(rotation_of_side(visit.row.a), rotation_of_side(visit.row.b));
        return angle_of(unrotated(small_turn(reference), turn));
    }
    /// How far the anchors will fall behind the straight lines along which they start. Allowing for that keeps the
    /// energy of what spins (as in Andersen's RATTLE, 1983).
    [[nodiscard]] Vec2 bend() const {
        constexpr float share = 0.98F;  // All of it would slowly add energy.
        return (curve_of(visit.row.b, visit.b.angular * sub_step()) -
                curve_of(visit.row.a, visit.a.angular * sub_step())) *
               share;
    }

    const JointVisit visit;
    const Joint& joint;
    const float per_second = visit.context.inverse_sub_step;

private:
    [[nodiscard]] Vec2 rotation_of_side(const JointRow::Side& side) const {
        const SolverBodies& bodies = visit.context.bodies;
        return rotated(small_turn(bodies.shifts[side.body].angular), bodies.centers[side.body].rotation);
    }

    [[nodiscard]] float correction_of(float error) const {
        return clamped(-visit.context.softness.rate * error, -joint.def.max_correction, joint.def.max_correction);
    }

    [[nodiscard]] Constraint& next() const {
        return constraint_of(visit.context, visit.row, visit.row.constraint_count);
    }

    Constraint& set(const Axis& axis, float speed, float relaxed_speed, float low, float high, Yield yield) {
        Constraint& it = next();
        const float compliance = visit.compliance_along(axis);
        const float mass = compliance > 0 ? 1 / compliance : 0;
        if (joint.can_break) [[unlikely]] {
            const float most =
                joint.breaking_impulse(axis.direction == Vec2{} ? &JointDef::break_torque : &JointDef::break_force,
                                       visit.context.step.seconds);
            low = greater(low, -most);
            high = lesser(high, most);
        }
        const Softness soft = yield == Yield::slightly ? visit.context.softness : Softness{};
        it = {axis, it.impulse,
              low,  high,
              mass, {speed, mass * soft.mass_scale, soft.impulse_scale},
              0,    {relaxed_speed, mass},
              yield};
        ++visit.row.constraint_count;
        return it;
    }
};

}  // namespace graze

#include "solver/joint.hpp"

#include "math/trigonometry.hpp"

namespace graze {
namespace {

enum class Pass : std::uint8_t { warm_start, solve, relax };

/// One direction in which a joint acts: along `direction` with these lever arms, or about the bodies' centres.
struct Axis {
    Vec2 direction;
    float arm_a = 1;
    float arm_b = 1;

    Axis operator-() const { return {-direction, -arm_a, -arm_b}; }
};

/// The matrix that turns an impulse at a pin into a change of its speed.
struct Compliance {
    float xx;
    float xy;
    float yy;

    explicit Compliance(const JointRow& row) {
        const float mass = row.a.inverse_mass + row.b.inverse_mass;
        const Vec2 a = row.a.arm * row.a.inverse_inertia;
        const Vec2 b = row.b.arm * row.b.inverse_inertia;
        xx = mass + a.y * row.a.arm.y + b.y * row.b.arm.y;
        xy = -a.x * row.a.arm.y - b.x * row.b.arm.y;
        yy = mass + a.x * row.a.arm.x + b.x * row.b.arm.x;
    }

    /// Stores the inverse, with `give` added along the diagonal.
    void invert_into(JointRow& row, float give) const {
        const float area = (xx + give) * (yy + give) - xy * xy;
        const float scale = area > 0 ? 1 / area : 0;
        row.mass_diagonal = Vec2{yy + give, xx + give} * scale;
        row.mass_across = -xy * scale;
    }
};

Vec2 times_mass(const JointRow& row, Vec2 speed) {
    return {row.mass_diagonal.x * speed.x + row.mass_across * speed.y,
            row.mass_across * speed.x + row.mass_diagonal.y * speed.y};
}

void follow_bodies(const SolverBodies& bodies, JointRow& row) {
    const Motion& a = bodies.shifts[row.a.body];
    const Motion& b = bodies.shifts[row.b.body];
    row.a.arm = rotated(small_turn(a.angular), row.a.first_arm);
    row.b.arm = rotated(small_turn(b.angular), row.b.first_arm);
    row.error = row.first_apart + (b.linear - a.linear) + (row.b.arm - row.a.arm);
    Compliance(row).invert_into(row, 0);
}

/// One pass over one joint. It holds the two velocities meanwhile.
template <Pass pass>
class Visit {
public:
    Visit(const JointContext& context, JointRow& row)
        : context_(context),
          row_(row),
          a_(context.bodies.velocities[row.a.body]),
          b_(context.bodies.velocities[row.b.body]) {}

    [[gnu::always_inline]] void run_plain_pin() {
        hold_point(max_magnitude);
        finish();
    }

    [[gnu::noinline]] void run(Joint& joint) {
        if (joint.def.kind == JointKind::pin) {
            run_pin(joint.def, joint.impulses);
        } else if (joint.def.kind == JointKind::groove) {
            run_groove(joint);
        } else {
            run_spring(joint.def.spring, joint.impulses);
        }
        finish();
    }

private:
    /// Bodies that cannot move are shared between threads.
    void finish() {
        if (row_.a.inverse_mass > 0) {
            context_.bodies.velocities[row_.a.body] = a_;
        }
        if (row_.b.inverse_mass > 0) {
            context_.bodies.velocities[row_.b.body] = b_;
        }
    }

    void apply(Vec2 impulse, float turn_a, float turn_b) {
        a_.linear -= impulse * row_.a.inverse_mass;
        a_.angular -= turn_a * row_.a.inverse_inertia;
        b_.linear += impulse * row_.b.inverse_mass;
        b_.angular += turn_b * row_.b.inverse_inertia;
    }
    void apply_at_anchors(Vec2 impulse) { apply(impulse, cross(row_.a.arm, impulse), cross(row_.b.arm, impulse)); }
    void apply_along(const Axis& axis, float impulse) {
        apply(axis.direction * impulse, axis.arm_a * impulse, axis.arm_b * impulse);
    }

    [[nodiscard]] Vec2 anchor_speed() const { return b_.at(row_.b.arm) - a_.at(row_.a.arm); }
    [[nodiscard]] float speed_along(const Axis& axis) const {
        return dot(axis.direction, b_.linear - a_.linear) + axis.arm_b * b_.angular - axis.arm_a * a_.angular;
    }
    [[nodiscard]] float compliance_along(const Axis& axis) const {
        return length_squared(axis.direction) * (row_.a.inverse_mass + row_.b.inverse_mass) +
               axis.arm_a * axis.arm_a * row_.a.inverse_inertia + axis.arm_b * axis.arm_b * row_.b.inverse_inertia;
    }
    /// A line through B's anchor.
    [[nodiscard]] Axis line(Vec2 direction) const {
        return {direction, cross(row_.a.arm + row_.error, direction), cross(row_.b.arm, direction)};
    }

    /// Brings the speed along `axis` to `target`, with a total impulse from `low` to `high`.
    void drive(const Axis& axis, float target, const Softness& soft, float& total, float low, float high) {
        if constexpr (pass == Pass::warm_start) {
            apply_along(axis, total);
            return;
        }
        const float compliance = compliance_along(axis);
        const float change = compliance > 0 ? soft.mass_scale * (target - speed_along(axis)) / compliance : -total;
        const float after = clamped(total + change - soft.impulse_scale * total, low, high);
        apply_along(axis, after - total);
        total = after;
    }

    /// Removes `error` softly while solving, and only holds still while relaxing.
    void correct(const Axis& axis, float error, const JointDef& def, float& total, float low, float high) {
        const Softness soft = pass == Pass::solve ? context_.softness : Softness{};
        drive(axis, clamped(-soft.rate * error, -def.max_correction, def.max_correction), soft, total, low, high);
    }

    /// Keeps `room` from going below zero.
    void limit(const Axis& axis, float room, const JointDef& def, float& total, float most) {
        if (room > 0) {
            drive(axis, -room / context_.step.sub_step, {}, total, 0, most);
        } else {
            correct(axis, room, def, total, 0, most);
        }
    }

    [[gnu::always_inline]] void hold_point(float max_correction) {
        Vec2 change = row_.impulse;
        if constexpr (pass == Pass::relax) {
            change = -times_mass(row_, anchor_speed());
        } else if constexpr (pass == Pass::solve) {
            const Softness& soft = context_.softness;
            Vec2 correction = row_.error * soft.rate;
            if (max_correction < max_magnitude && length(correction) > max_correction) {
                correction = normalized(correction) * max_correction;
            }
            change =
                -times_mass(row_, anchor_speed() + correction) * soft.mass_scale - row_.impulse * soft.impulse_scale;
        }
        row_.impulse += pass == Pass::warm_start ? Vec2{} : change;
        apply_at_anchors(change);
    }

    /// An implicit spring, whose stiffness and drag `PinSettings` defines.
    void spring_point(const JointDef& def) {
        const StepParameters& step = context_.step;
        if constexpr (pass == Pass::warm_start) {
            apply_at_anchors(row_.impulse);
        } else if constexpr (pass == Pass::solve) {
            const float bias = clamped(def.bias != 0 ? def.bias : step.joint_bias, 0, 1);
            const float firmness = 1 - bias + bias * step.sub_step / step.seconds;
            const float give = def.pin.softness * step.seconds / (step.sub_step * firmness);
            Compliance(row_).invert_into(row_, give);
            const Vec2 correction = row_.error * (bias / (step.seconds * firmness));
            const Vec2 change = -times_mass(row_, anchor_speed() + correction + row_.impulse * give);
            row_.impulse += change;
            apply_at_anchors(change);
        }
    }

    void run_pin(const JointDef& def, JointImpulses& impulses) {
        const PinSettings& pin = def.pin;
        if (pin.motor_enabled) {
            const float most = def.max_force * context_.step.sub_step;
            drive({}, pin.motor_speed, {}, impulses.main, -most, most);
        }
        if (pin.limit_enabled) {
            const auto shifts = context_.bodies.shifts;
            const float angle = row_.first_angle + shifts[row_.b.body].angular - shifts[row_.a.body].angular;
            const float half_range = std::abs(pin.upper_angle - pin.lower_angle) / 2;
            limit({}, half_range + angle, def, impulses.lower, infinity);
            limit(-Axis{}, half_range - angle, def, impulses.upper, infinity);
        }
        if (pin.softness > 0) {
            spring_point(def);
        } else {
            hold_point(def.max_correction);
        }
    }

    void run_groove(Joint& joint) {
        const JointDef& def = joint.def;
        JointImpulses& impulses = joint.impulses;
        const Vec2 turn = rotated(small_turn(context_.bodies.shifts[row_.a.body].angular),
                                  context_.bodies.centers[row_.a.body].rotation);
        const float span = length(joint.groove_end - joint.anchor_a);
        const Vec2 along = rotated(turn, span > 0 ? normalized(joint.groove_end - joint.anchor_a) : Vec2{0, 1});
        const float most = def.max_force * context_.step.sub_step;
        limit(line(along), dot(row_.error, along), def, impulses.lower, most);
        limit(line(-along), span - dot(row_.error, along), def, impulses.upper, most);
        correct(line(perpendicular(along)), cross(along, row_.error), def, impulses.main, -most, most);
    }

    void run_spring(const SpringSettings& spring, JointImpulses& impulses) {
        const Axis axis = line(normalized(row_.error));
        if constexpr (pass == Pass::warm_start) {
            apply_along(axis, impulses.main);
        } else if constexpr (pass == Pass::solve) {
            const float sub_step = context_.step.sub_step;
            const float compliance = compliance_along(axis);
            // An implicit spring is stable but loses energy, so it is kept for those too stiff for the sub-step.
            const float stiff = spring.stiffness * sub_step * sub_step;
            const float drag = spring.drag * sub_step + (stiff * compliance > 0.1F ? stiff : 0);
            const float pull = spring.stiffness * sub_step * (spring.rest_length - length(row_.error));
            const float after =
                (pull - drag * (speed_along(axis) - impulses.main * compliance)) / (1 + drag * compliance);
            apply_along(axis, after - impulses.main);
            impulses.main = after;
        }
    }

    const JointContext& context_;
    JointRow& row_;
    Motion a_;
    Motion b_;
};

template <Pass pass>
void visit_all(const JointContext& context, std::span<JointRow> rows) {
    for (JointRow& row : rows) {
        if constexpr (pass == Pass::relax) {
            follow_bodies(context.bodies, row);
        }
        if (row.is_plain_pin) {
            Visit<pass>(context, row).run_plain_pin();
        } else {
            Visit<pass>(context, row).run(context.joints[row.joint]);
        }
    }
}

JointRow::Side prepare_side(const SolverBodies& bodies, BodyIndex body, Vec2 anchor) {
    const Inertia& inertia = bodies.inertias[body];
    const Vec2 arm = rotated(bodies.centers[body].rotation, anchor - inertia.local_center);
    return {body, inertia.inverse_mass, inertia.inverse_inertia, arm, arm};
}

float finite_part(float impulse) {
    return std::abs(impulse) < 1e30F ? impulse : 0;
}

}  // namespace

void prepare_joint(const JointContext& context, JointIndex joint, JointRow& row) {
    Joint& source = context.joints[joint];
    const JointDef& def = source.def;
    const PinSettings& pin = def.pin;
    const Pose& a = context.bodies.centers[source.body_a];
    const Pose& b = context.bodies.centers[source.body_b];
    const float scale = context.step.warm_scale;
    row.a = prepare_side(context.bodies, source.body_a, source.anchor_a);
    row.b = prepare_side(context.bodies, source.body_b, source.anchor_b);
    row.first_apart = b.position - a.position;
    row.impulse = source.impulses.point * scale;
    row.joint = joint;
    row.is_plain_pin = def.kind == JointKind::pin && pin.softness <= 0 && !pin.limit_enabled && !pin.motor_enabled &&
                       def.max_correction >= max_magnitude;
    if (!row.is_plain_pin) {
        source.impulses = {
            {}, source.impulses.main * scale, source.impulses.lower * scale, source.impulses.upper * scale};
        const Vec2 middle = rotation_of(pin.reference_angle + (pin.lower_angle + pin.upper_angle) / 2);
        row.first_angle = pin.limit_enabled ? angle_of(unrotated(middle, unrotated(a.rotation, b.rotation))) : 0;
    }
    follow_bodies(context.bodies, row);
}

void warm_start_joints(const JointContext& context, std::span<JointRow> rows) {
    visit_all<Pass::warm_start>(context, rows);
}

void solve_joints(const JointContext& context, std::span<JointRow> rows) {
    visit_all<Pass::solve>(context, rows);
}

void relax_joints(const JointContext& context, std::span<JointRow> rows) {
    visit_all<Pass::relax>(context, rows);
}

void store_joints(const JointContext& context, std::span<JointRow> rows) {
    for (const JointRow& row : rows) {
        JointImpulses& impulses = context.joints[row.joint].impulses;
        impulses = {{finite_part(row.impulse.x), finite_part(row.impulse.y)},
                    finite_part(impulses.main),
                    finite_part(impulses.lower),
                    finite_part(impulses.upper)};
    }
}

}  // namespace graze

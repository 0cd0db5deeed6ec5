#include "solver/joints/pin.hpp"

namespace graze {
namespace {

/// The built-in motor's impulse in one step, for each radian a second that is missing.
constexpr float throttle_gain = 16;
/// A throttled motor that turns freely also gets this, in radians a second squared, or a heavy wheel would never start.
constexpr float boost_acceleration = 20;
/// In radians a second. A target beyond it is meant as a throttle and not as a speed, and gets no boost.
constexpr float fastest_boosted_target = 60;
/// In radians a second squared. It bounds a motor that has no `max_force`.
constexpr float greatest_acceleration = 2000;

Vec2 limited(Vec2 speed, float most) {
    return most < max_magnitude && length(speed) > most ? normalized(speed) * most : speed;
}

/// Allowing for this keeps a pendulum's length and its energy (as in Ryckaert, Ciccotti and Berendsen's SHAKE, 1977).
Vec2 curve_of(const JointContext& context, const JointRow::Side& side) {
    return curve_of(side, context.bodies.velocities[side.body].angular * context.step.seconds);
}

/// Turning about the pin: a torque, with the impulse at the pin that keeps the anchors as they move. Solving the two
/// in turn would take hundreds of passes for a small body on a long arm.
class Hinge {
public:
    explicit Hinge(JointVisit& visit) : visit_(visit) {
        const JointRow& row = visit.row;
        const Vec2 swing = perpendicular(row.a.arm * row.a.inverse_inertia + row.b.arm * row.b.inverse_inertia);
        const float alone = row.a.inverse_inertia + row.b.inverse_inertia;
        reaction_ = -times_mass(row, swing);
        compliance_ = greater(alone + dot(swing, reaction_), 1e-6F * alone);
    }

    /// Of both bodies against each other.
    [[nodiscard]] float inertia() const { return compliance_ > 0 ? 1 / compliance_ : 0; }

    /// `sign` is 1 for B's spin less A's, and -1 for the reverse.
    void drive(const Goal& goal, float sign, float& total) {
        const float torque = sign * goal.approach(visit_.pass, sign * visit_.speed_along({}), compliance_, total);
        visit_.apply_along({}, torque);
        if (visit_.pass != JointPass::warm_start) {
            visit_.row.impulse += reaction_ * torque;
            visit_.push_at_anchors(reaction_ * torque);
        }
    }

private:
    JointVisit& visit_;
    Vec2 reaction_;
    float compliance_;
};

/// As in the built-in engine, each body takes a share of the torque by how easily it turns. So a car's body feels next
/// to nothing of the motors in its wheels.
void run_throttle(JointVisit& visit, float target, float gain, float& total) {
    const float ease_a = visit.row.a.inverse_inertia;
    const float ease_b = visit.row.b.inverse_inertia;
    if (!(ease_a + ease_b > 0)) {
        return;
    }
    const Axis shares{{}, ease_a / (ease_a + ease_b), ease_b / (ease_a + ease_b)};
    float change = total;
    if (visit.pass != JointPass::warm_start) {
        const float give = visit.context.sub_steps / gain;
        change =
            (target - visit.speed_along({}) - total * give) / (shares.arm_a * ease_a + shares.arm_b * ease_b + give);
        total += change;
    }
    visit.apply_along(shares, change);
}

/// In the built-in engine, nothing answers the last of a motor's 16 kicks until the next step. With a huge target that
/// is most of what a light body does.
bool has_last_kick(const JointContext& context, const JointDef& def) {
    const PinSettings& pin = def.pin;
    return pin.motor_enabled && pin.motor_throttles && def.max_force >= max_magnitude && !pin.limit_enabled &&
           std::abs(pin.motor_speed) > fastest_boosted_target && !context.sub_stepped;
}

/// How far the pin can turn before it meets its lower limit, and its upper one.
std::pair<float, float> room_of(const JointVisit& visit, const PinSettings& pin) {
    const JointRow& row = visit.row;
    const auto shifts = visit.context.bodies.shifts;
    const float angle = row.first_angle + shifts[row.b.body].angular - shifts[row.a.body].angular;
    const float half_range = std::abs(pin.upper_angle - pin.lower_angle) / 2;
    return {half_range + angle, half_range - angle};
}

/// A motor that is no throttle stops at a limit by itself, so that it cannot drive through.
float target_of(const JointVisit& visit, const JointDef& def) {
    if (!def.pin.limit_enabled || (def.pin.motor_throttles && def.max_force >= max_magnitude)) {
        return def.pin.motor_speed;
    }
    const auto [below, above] = room_of(visit, def.pin);
    const float sub_step = visit.context.sub_step;
    return clamped(def.pin.motor_speed, -greater(below, 0) / sub_step, greater(above, 0) / sub_step);
}

/// The most that a motor can give without tearing its pin apart when it stalls.
float safe_torque(const JointRow& row, const Hinge& hinge) {
    const auto inertia_of = [](const JointRow::Side& side) {
        return side.inverse_inertia > 0 ? 1 / side.inverse_inertia : 0;
    };
    return greatest_acceleration * (hinge.inertia() + inertia_of(row.a) + inertia_of(row.b));
}

/// Beyond that torque, a motor slows down as its hard pin begins to part. This is the share of its speed that it keeps.
float easing_of(const JointVisit& visit, const Hinge& hinge, const Joint& joint) {
    const float pixel = visit.context.step.tolerances.pixel;
    const float parted = greater(length(visit.row.error) / pixel - 0.5F, 0);
    const bool strains = std::abs(joint.impulses.main) > safe_torque(visit.row, hinge) * visit.context.sub_step;
    return strains && joint.def.pin.softness == 0 ? 1 / (1 + 16 * parted * parted) : 1;
}

void run_motor(JointVisit& visit, Hinge& hinge, Joint& joint) {
    const JointDef& def = joint.def;
    const float target = target_of(visit, def);
    const auto drive = [&](float speed, float torque, float& total) {
        hinge.drive({speed, -torque * visit.context.sub_step, torque * visit.context.sub_step}, 1, total);
    };
    if (def.max_force < max_magnitude) {
        drive(target * easing_of(visit, hinge, joint), def.max_force, joint.impulses.main);
    } else if (!def.pin.motor_throttles) {
        drive(target, safe_torque(visit.row, hinge), joint.impulses.main);
    } else {
        run_throttle(visit, target, throttle_gain - (has_last_kick(visit.context, def) ? 1 : 0), joint.impulses.main);
        const bool boosts = joint.turns_freely && std::abs(target) <= fastest_boosted_target;
        drive(target, boosts ? boost_acceleration * hinge.inertia() : 0, joint.impulses.boost);
    }
}

void run_limits(JointVisit& visit, Hinge& hinge, Joint& joint) {
    const auto [below, above] = room_of(visit, joint.def.pin);
    const float most = joint.breaking_impulse(&JointDef::break_torque, visit.context.step.seconds);
    hinge.drive(goal_to_limit(visit, joint.def, below, most), 1, joint.impulses.lower);
    hinge.drive(goal_to_limit(visit, joint.def, above, most), -1, joint.impulses.upper);
}

/// The share of a soft pin's drag and stiffness that acts within one sub-step.
float firmness_of(const JointContext& context, const JointDef& def) {
    return 1 - context.bias_of(def) + context.bias_of(def) / context.sub_steps;
}

/// An implicit spring, whose stiffness and drag `PinSettings` defines.
void hold_softly_sub_stepped(JointVisit& visit, const JointDef& def) {
    const JointContext& context = visit.context;
    JointRow& row = visit.row;
    if (visit.pass == JointPass::solve) {
        const Vec2 correction = row.error * (context.bias_of(def) / (context.step.seconds * firmness_of(context, def)));
        const Vec2 change = -times_mass(row, visit.anchor_speed() + correction + row.impulse * row.give);
        row.impulse += change;
        visit.push_at_anchors(change);
    } else if (visit.pass == JointPass::warm_start) {
        visit.push_at_anchors(row.impulse);
    }
}

}  // namespace

void prepare_pin(const JointContext& context, Joint& joint, JointRow& row) {
    const JointDef& def = joint.def;
    const PinSettings& pin = def.pin;
    const float seconds = context.step.seconds;
    const bool is_soft = pin.softness > 0;
    row.give = is_soft ? pin.softness * context.sub_steps / firmness_of(context, def) : 0;
    if (is_soft) {
        row.drift = context.sub_stepped ? Vec2{} : row.error * (-context.bias_of(def) / seconds);
        joint.slack = {};
    } else if (!context.sub_stepped) {
        const Vec2 curve = curve_of(context, row.b) - curve_of(context, row.a);
        row.drift = limited(row.error * (-context.hard_bias_of(def) / seconds), def.max_correction) - curve / seconds;
        joint.slack = {};
    } else if (joint.slack != Vec2{}) {
        row.drift = limited(joint.slack * (-context.hard_bias_of(def) / seconds), def.max_correction);
        row.first_apart -= joint.slack;
        row.error -= joint.slack;
        joint.slack += row.drift * seconds;
        joint.slack = extent_of(joint.slack) > context.step.tolerances.sweep() ? joint.slack : Vec2{};
    }
    update_point_mass(row);
    row.is_simple_pin = !pin.limit_enabled && !pin.motor_enabled &&
                        (!context.sub_stepped || (!is_soft && def.max_correction >= max_magnitude));
    row.is_plain_pin = row.is_simple_pin && !joint.can_break;
    if (pin.limit_enabled) {
        const Vec2 turn =
            unrotated(context.bodies.centers[row.a.body].rotation, context.bodies.centers[row.b.body].rotation);
        row.first_angle =
            angle_of(unrotated(rotation_of(pin.reference_angle + (pin.lower_angle + pin.upper_angle) / 2), turn));
    }
}

void kick_pin(JointVisit& visit, const JointDef& def) {
    if (has_last_kick(visit.context, def)) {
        float total = 0;
        run_throttle(visit, def.pin.motor_speed, 1, total);
        visit.finish();
    }
}

void visit_pin(JointVisit& visit, Joint& joint) {
    const JointDef& def = joint.def;
    if (visit.context.sub_stepped && def.pin.softness > 0) {
        hold_softly_sub_stepped(visit, def);
    } else {
        hold_point(visit, limited(visit.row.error * visit.context.softness.rate, def.max_correction));
    }
    Hinge hinge(visit);
    if (def.pin.motor_enabled) {
        run_motor(visit, hinge, joint);
    }
    if (def.pin.limit_enabled) {
        run_limits(visit, hinge, joint);
    }
    if (joint.can_break && visit.pass != JointPass::warm_start) {
        const Vec2 borne =
            limited(visit.row.impulse, joint.breaking_impulse(&JointDef::break_force, visit.context.step.seconds));
        visit.push_at_anchors(borne - std::exchange(visit.row.impulse, borne));
    }
}

}  // namespace graze

#pragma once

#include "base/indices.hpp"
#include "graze/joints.hpp"
#include "graze/objects.hpp"
#include "solver/bodies.hpp"

namespace graze {

/// Whether it is made of `Constraint`s, of which the first four keep their impulses in the first four places below.
constexpr bool has_constraints(JointKind kind) {
    return kind >= JointKind::weld;
}

/// What the next step starts from.
struct JointImpulses {
    Vec2 point;       ///< A pin's.
    float main = 0;   ///< A pin's motor, a groove's side, or a spring.
    float lower = 0;  ///< The ends of a pin's range, or of a groove.
    float upper = 0;
    float boost = 0;  ///< What helps a throttled motor while it turns freely.
};

struct Joint {
    BodyIndex body_a = BodyIndex::none;  ///< None in a free slot.
    BodyIndex body_b = BodyIndex::none;
    JointImpulses impulses;
    Push load;  ///< On B in the last step, about its anchor.
    /// The part of a pin's error that comes from placing a body. In a chain too, it is closed only at the joint's bias.
    Vec2 slack;
    float last_length = -1;     ///< A rope's `max_length` in the last step, if it has had one,
    float last_payout = 0;      ///< and how much that had grown since the step before.
    bool turns_freely = false;  ///< For a motor: what it turns touches nothing, and has no other joint.
    bool enabled = true;
    bool can_break = false;
    /// Those of `def`, with their bodies' scale and skew applied.
    Vec2 anchor_a;
    Vec2 anchor_b;
    Vec2 groove_end;  ///< Or the axis of a slider or a wheel, as a unit vector.
    JointDef def;

    [[nodiscard]] BodyIndex other_than(BodyIndex body) const { return body_a == body ? body_b : body_a; }
    /// An impulse that breaks the joint by itself. No sub-step gives more, so that a weak joint cannot stop a heavy
    /// hit.
    [[nodiscard]] float breaking_impulse(float JointDef::*limit, float seconds) const {
        return def.*limit < max_magnitude ? (1.02F * def.*limit + 1e-6F) * seconds : infinity;
    }
    [[nodiscard]] bool is_overloaded() const {
        return can_break && (length(load.linear) > def.break_force || std::abs(load.angular) > def.break_torque);
    }
};

}  // namespace graze

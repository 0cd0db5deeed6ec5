#pragma once

#include <span>

#include "base/indices.hpp"
#include "graze/joints.hpp"
#include "solver/bodies.hpp"

namespace graze {

/// Impulses of the last sub-step.
struct JointImpulses {
    Vec2 point;       ///< A pin's.
    float main = 0;   ///< A pin's motor, a groove's side, or a spring.
    float lower = 0;  ///< The ends of a pin's range, or of a groove.
    float upper = 0;
};

struct Joint {
    BodyIndex body_a = BodyIndex::none;  ///< None in a free slot.
    BodyIndex body_b = BodyIndex::none;
    JointImpulses impulses;
    /// Those of `def`, with their bodies' scale and skew applied.
    Vec2 anchor_a;
    Vec2 anchor_b;
    Vec2 groove_end;
    JointDef def;

    [[nodiscard]] BodyIndex other_than(BodyIndex body) const { return body_a == body ? body_b : body_a; }
};

/// A joint during one step.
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
    Vec2 first_apart;  ///< From A's centre to B's, as the step began.
    Vec2 error;        ///< From A's anchor to B's, as of the last move.
    Vec2 impulse;      ///< Of a pin's point.
    Vec2 mass_diagonal;
    float mass_across;
    float first_angle;  ///< B's less A's, from the middle of a pin's range.
    JointIndex joint;
    bool is_plain_pin;  ///< All of it is in this row, so its `Joint` need not be read.
};

struct JointContext {
    SolverBodies bodies;
    SpanBy<JointIndex, Joint> joints;
    StepParameters step;
    Softness softness;
};

void prepare_joint(const JointContext& context, JointIndex joint, JointRow& row);

/// The passes of `ContactKernels`, for joints.
void warm_start_joints(const JointContext& context, std::span<JointRow> rows);
void solve_joints(const JointContext& context, std::span<JointRow> rows);
void relax_joints(const JointContext& context, std::span<JointRow> rows);
void store_joints(const JointContext& context, std::span<JointRow> rows);

}  // namespace graze

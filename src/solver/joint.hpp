#pragma once

#include "base/indices.hpp"
#include "graze/joints.hpp"
#include "solver/bodies.hpp"

namespace graze {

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
    /// The part of a pin's error that comes from placing a body. In a chain too, it is closed only at the joint's bias.
    Vec2 slack;
    bool turns_freely = false;  ///< For a motor: what it turns touches nothing, and has no other joint.
    /// Those of `def`, with their bodies' scale and skew applied.
    Vec2 anchor_a;
    Vec2 anchor_b;
    Vec2 groove_end;
    JointDef def;

    [[nodiscard]] BodyIndex other_than(BodyIndex body) const { return body_a == body ? body_b : body_a; }
};

}  // namespace graze

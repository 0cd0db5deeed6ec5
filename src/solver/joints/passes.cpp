#include "solver/joints/passes.hpp"

#include "base/platform.hpp"
#include "solver/joints/groove.hpp"
#include "solver/joints/pin.hpp"
#include "solver/joints/spring.hpp"

namespace graze {
namespace {

void follow_bodies(const JointContext& context, JointRow& row) {
    const Motion& a = context.bodies.shifts[row.a.body];
    const Motion& b = context.bodies.shifts[row.b.body];
    row.a.arm = rotated(small_turn(a.angular), row.a.first_arm);
    row.b.arm = rotated(small_turn(b.angular), row.b.first_arm);
    row.error = row.first_apart + (b.linear - a.linear) + (row.b.arm - row.a.arm) - row.drift * context.elapsed;
    update_point_mass(row);
}

GRAZE_NEVER_INLINE void visit_any(const JointContext& context, JointRow& row, JointPass pass) {
    Joint& joint = context.joints[row.joint];
    JointVisit visit{context, row, pass};
    if (joint.def.kind == JointKind::pin) {
        visit_pin(visit, joint);
    } else if (joint.def.kind == JointKind::groove) {
        visit_groove(visit, joint);
    } else {
        visit_spring(visit, joint);
    }
    visit.finish();
}

GRAZE_ALWAYS_INLINE void visit_row(const JointContext& context, JointRow& row, JointPass pass) {
    if (row.is_plain_pin) {
        JointVisit visit{context, row, pass};
        hold_point(visit, row.error * context.softness.rate);
        visit.finish();
    } else {
        visit_any(context, row, pass);
    }
}

bool has_changed(const JointContext& context, BodyIndex body, const Motion& before) {
    constexpr float typical_arm = 20;  // In pixels.
    const Motion change = context.bodies.velocities[body] + before * -1;
    return extent_of(change.linear) + std::abs(change.angular) * typical_arm * context.step.tolerances.pixel >
           context.step.settled_speed();
}

JointRow::Side prepare_side(const SolverBodies& bodies, BodyIndex body, Vec2 anchor) {
    const Inertia& inertia = bodies.inertias[body];
    const Vec2 arm = rotated(bodies.centers[body].rotation, anchor - inertia.local_center);
    return {body, inertia.inverse_mass, inertia.inverse_inertia, arm, arm};
}

/// Extreme masses and speeds can overflow. That must not outlive the step.
JointImpulses scaled(const JointImpulses& impulses, float scale) {
    const auto part = [scale](float impulse) { return std::abs(impulse) < 1e30F ? impulse * scale : 0; };
    return {{part(impulses.point.x), part(impulses.point.y)},
            part(impulses.main),
            part(impulses.lower),
            part(impulses.upper),
            part(impulses.boost)};
}

}  // namespace

void prepare_joint(const JointContext& context, JointIndex index, JointRow& row) {
    Joint& joint = context.joints[index];
    const SolverBodies& bodies = context.bodies;
    const float scale = context.step.warm_scale / context.sub_steps;
    row = {.a = prepare_side(bodies, joint.body_a, joint.anchor_a),
           .b = prepare_side(bodies, joint.body_b, joint.anchor_b),
           .first_apart = bodies.centers[joint.body_b].position - bodies.centers[joint.body_a].position,
           .impulse = joint.impulses.point * scale,
           .joint = index};
    row.error = row.first_apart + (row.b.arm - row.a.arm);
    if (joint.def.kind == JointKind::pin) {
        prepare_pin(context, joint, row);
    }
    if (!row.is_plain_pin) {
        joint.impulses = scaled(joint.impulses, scale);
    }
}

bool warm_start_joints(const JointContext& context, std::span<JointRow> rows) {
    for (JointRow& row : rows) {
        visit_row(context, row, JointPass::warm_start);
    }
    return false;
}

bool solve_joints(const JointContext& context, std::span<JointRow> rows) {
    bool unsettled = false;
    if (context.sub_stepped) {
        for (JointRow& row : rows) {
            visit_row(context, row, JointPass::solve);
        }
        return unsettled;
    }
    for (JointRow& row : rows) {
        const Motion a = context.bodies.velocities[row.a.body];
        const Motion b = context.bodies.velocities[row.b.body];
        visit_row(context, row, JointPass::solve);
        unsettled = unsettled || has_changed(context, row.a.body, a) || has_changed(context, row.b.body, b);
    }
    return unsettled;
}

bool kick_joints(const JointContext& context, std::span<JointRow> rows) {
    for (JointRow& row : rows) {
        if (!row.is_plain_pin && context.joints[row.joint].def.kind == JointKind::pin) {
            JointVisit visit{context, row, JointPass::solve};
            kick_pin(visit, context.joints[row.joint].def);
        }
    }
    return false;
}

bool relax_joints(const JointContext& context, std::span<JointRow> rows) {
    for (JointRow& row : rows) {
        if (context.pass == 0) {
            follow_bodies(context, row);
        }
        visit_row(context, row, JointPass::relax);
    }
    return false;
}

bool store_joints(const JointContext& context, std::span<JointRow> rows) {
    for (const JointRow& row : rows) {
        JointImpulses& impulses = context.joints[row.joint].impulses;
        impulses.point = row.impulse;
        impulses = scaled(impulses, context.sub_steps);
    }
    return false;
}

}  // namespace graze

#include "solver/joints/passes.hpp"

#include "base/platform.hpp"
#include "math/simd.hpp"
#include "solver/joints/constraint_kernels.hpp"
#include "solver/joints/constraints.hpp"
#include "solver/joints/groove.hpp"
#include "solver/joints/pin.hpp"
#include "solver/joints/rope.hpp"
#include "solver/joints/spring.hpp"

namespace graze {
namespace {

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
    } else if (row.constraint_count == 0) {
        visit_any(context, row, pass);
    }
}

void visit_constraints(const JointContext& context, std::span<JointRow> rows,
                       ConstraintKernels::Pass ConstraintKernels::*pass) {
    if (context.kernels != nullptr && !rows.empty()) {
        const ConstraintKernels& kernels =
            rows[0].may_share_bodies ? kernels_for<ConstraintKernels>(Simd::scalar) : *context.kernels;
        (kernels.*pass)(context, rows);
    }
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

void prepare_joint(const JointContext& context, JointIndex index, std::uint32_t place, JointRow& row) {
    Joint& joint = context.joints[index];
    const SolverBodies& bodies = context.bodies;
    const float scale = context.step.warm_scale / context.sub_steps;
    row = {.a = prepare_side(bodies, joint.body_a, joint.anchor_a),
           .b = prepare_side(bodies, joint.body_b, joint.anchor_b),
           .first_apart = bodies.centers[joint.body_b].position - bodies.centers[joint.body_a].position,
           .impulse = joint.impulses.point * scale,
           .joint = index,
           .place = place,
           .kind = joint.def.kind};
    row.error = row.first_apart + (row.b.arm - row.a.arm);
    if (joint.def.kind == JointKind::pin) {
        prepare_pin(context, joint, row);
    } else if (joint.def.kind == JointKind::rope) {
        prepare_rope(context, joint, row);
    }
    if (has_constraints(row.kind)) {
        start_constraints(context, row, scaled(joint.impulses, scale));
    } else if (!row.is_plain_pin) {
        joint.impulses = scaled(joint.impulses, scale);
    }
}

bool warm_start_joints(const JointContext& context, std::span<JointRow> rows) {
    for (JointRow& row : rows) {
        visit_row(context, row, JointPass::warm_start);
    }
    visit_constraints(context, rows, &ConstraintKernels::warm_start);
    return false;
}

bool solve_joints(const JointContext& context, std::span<JointRow> rows) {
    bool unsettled = false;
    if (context.sub_stepped) {
        for (JointRow& row : rows) {
            visit_row(context, row, JointPass::solve);
        }
        visit_constraints(context, rows, &ConstraintKernels::solve);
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
        if (!row.is_plain_pin && row.kind == JointKind::pin) {
            JointVisit visit{context, row, JointPass::solve};
            kick_pin(visit, context.joints[row.joint].def);
        }
    }
    return false;
}

bool relax_joints(const JointContext& context, std::span<JointRow> rows) {
    for (JointRow& row : rows) {
        if (context.pass == 0 && !row.is_linked) {
            follow_bodies(context, row);
            row.constraint_count > 0 ? aim_constraints(context, row) : update_point_mass(row);
        }
        visit_row(context, row, JointPass::relax);
        if (context.ends_sub_step && row.constraint_count == 0) {
            row.total.linear += row.impulse;
        }
    }
    // Relaxing leaves no error behind, so half the passes are enough for it.
    if (context.pass % 2 == 0) {
        visit_constraints(context, rows, &ConstraintKernels::relax);
    }
    for (JointRow& row : context.ends_sub_step&& context.kernels != nullptr ? rows : std::span<JointRow>()) {
        total_constraints(context, row);
    }
    return false;
}

bool store_joints(const JointContext& context, std::span<JointRow> rows) {
    bool is_any_overloaded = false;
    for (const JointRow& row : rows) {
        Joint& joint = context.joints[row.joint];
        joint.impulses.point = row.impulse;
        joint.impulses =
            scaled(row.constraint_count > 0 ? impulses_of(context, row) : joint.impulses, context.sub_steps);
        const Motion total{row.total.linear + (context.sub_stepped ? Vec2{} : row.impulse), row.total.angular};
        const Motion load = bounded(total * (1 / context.step.seconds));
        joint.load = {load.linear, load.angular};
        is_any_overloaded |= joint.is_overloaded();
    }
    return is_any_overloaded;
}

}  // namespace graze

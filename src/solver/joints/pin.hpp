#pragma once

#include "base/platform.hpp"
#include "solver/joints/row.hpp"

namespace graze {

/// Stores the inverse of the matrix that turns an impulse at the pin into a change of its speed.
inline void update_point_mass(JointRow& row) {
    const float mass = row.a.inverse_mass + row.b.inverse_mass + row.give;
    const Vec2 a = row.a.arm * row.a.inverse_inertia;
    const Vec2 b = row.b.arm * row.b.inverse_inertia;
    const float xx = mass + a.y * row.a.arm.y + b.y * row.b.arm.y;
    const float xy = -a.x * row.a.arm.y - b.x * row.b.arm.y;
    const float yy = mass + a.x * row.a.arm.x + b.x * row.b.arm.x;
    const float area = xx * yy - xy * xy;
    const float scale = area > 0 ? 1 / area : 0;
    row.mass_diagonal = Vec2{yy, xx} * scale;
    row.mass_across = -xy * scale;
}

inline Vec2 times_mass(const JointRow& row, Vec2 speed) {
    return {row.mass_diagonal.x * speed.x + row.mass_across * speed.y,
            row.mass_across * speed.x + row.mass_diagonal.y * speed.y};
}

/// Brings the anchors to the row's drift, less the `correction` of a hard pin in a chain.
GRAZE_ALWAYS_INLINE void hold_point(JointVisit& visit, Vec2 correction) {
    JointRow& row = visit.row;
    const Softness& soft = visit.context.softness;
    if (visit.pass == JointPass::warm_start) {
        visit.push_at_anchors(row.impulse);
        return;
    }
    const Vec2 excess = visit.anchor_speed() - row.drift;
    const Vec2 change = visit.context.sub_stepped && visit.pass == JointPass::solve
                            ? -times_mass(row, excess + correction) * soft.mass_scale - row.impulse * soft.impulse_scale
                            : -times_mass(row, excess + row.impulse * row.give);
    row.impulse += change;
    visit.push_at_anchors(change);
}

void prepare_pin(const JointContext& context, Joint& joint, JointRow& row);
void visit_pin(JointVisit& visit, Joint& joint);
void kick_pin(JointVisit& visit, const JointDef& def);

}  // namespace graze

#include "solver/joints/groove.hpp"

namespace graze {

void visit_groove(JointVisit& visit, Joint& joint) {
    const JointDef& def = joint.def;
    const JointRow& row = visit.row;
    const SolverBodies& bodies = visit.context.bodies;
    const Vec2 turn = rotated(small_turn(bodies.shifts[row.a.body].angular), bodies.centers[row.a.body].rotation);
    const float span = length(joint.groove_end - joint.anchor_a);
    const Vec2 along = rotated(turn, span > 0 ? normalized(joint.groove_end - joint.anchor_a) : Vec2{0, 1});
    const float most = lesser(def.max_force * visit.context.sub_step,
                              joint.breaking_impulse(&JointDef::break_force, visit.context.step.seconds));
    const auto drive = [&](Vec2 direction, const Goal& goal, float& total) {
        const Axis axis = visit.line(direction);
        visit.apply_along(axis,
                          goal.approach(visit.pass, visit.speed_along(axis), visit.compliance_along(axis), total));
    };
    // As in the built-in engine, an end acts once the anchor is past it, and so gives a slight rebound.
    const auto end = [&](float room) {
        return goal_to_limit(visit, def, room, room > 0 && !visit.context.sub_stepped ? 0 : most);
    };
    drive(along, end(dot(row.error, along)), joint.impulses.lower);
    drive(-along, end(span - dot(row.error, along)), joint.impulses.upper);
    drive(perpendicular(along), goal_to_correct(visit, def, cross(along, row.error), -most, most), joint.impulses.main);
}

}  // namespace graze

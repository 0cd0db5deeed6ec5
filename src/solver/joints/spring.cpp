#include "solver/joints/spring.hpp"

namespace graze {
namespace {

/// `1 - exp(-exponent)`, for an exponent of 0 or more.
float share_lost(float exponent) {
    const float growth = exponent * (1 + exponent * (0.5F + exponent * (1.0F / 6 + exponent / 24)));
    return growth < max_magnitude ? growth / (1 + growth) : 1;
}

/// Stable at any stiffness, but it loses energy.
void pull_implicitly(JointVisit& visit, const Axis& axis, const SpringSettings& spring, float pull, float& total) {
    const float sub_step = visit.context.sub_step;
    const float compliance = visit.compliance_along(axis);
    const float drag = (spring.drag + spring.stiffness * sub_step) * sub_step;
    if (visit.pass == JointPass::warm_start) {
        visit.apply_along(axis, total);
    } else if (visit.pass == JointPass::solve) {
        const float after = (pull - drag * (visit.speed_along(axis) - total * compliance)) / (1 + drag * compliance);
        visit.apply_along(axis, after - std::exchange(total, after));
    }
}

/// The drag comes in parts, between which contacts and other joints answer it. Games are tuned to the built-in
/// engine's doing so: a free body slows exponentially, and one that is held feels the whole drag.
void pull_explicitly(JointVisit& visit, const Axis& axis, const SpringSettings& spring, float pull, float& total) {
    const JointContext& context = visit.context;
    const float compliance = visit.compliance_along(axis);
    if (visit.pass == JointPass::warm_start) {
        total = pull;
        visit.apply_along(axis, pull);
    } else if (visit.pass == JointPass::solve && context.pass < context.drag_passes && compliance > 0) {
        const float exponent = spring.drag * context.sub_step * compliance / static_cast<float>(context.drag_passes);
        const float brake = -visit.speed_along(axis) * share_lost(exponent) / compliance;
        total += brake;
        visit.apply_along(axis, brake);
    }
}

}  // namespace

void visit_spring(JointVisit& visit, Joint& joint) {
    const SpringSettings& spring = joint.def.spring;
    const float sub_step = visit.context.sub_step;
    const Axis axis = visit.line(normalized(visit.row.error));
    const float pull = spring.stiffness * sub_step * (spring.rest_length - length(visit.row.error));
    // Alone, an explicit spring is stable up to 4. Several can act on one body.
    const float stiffest = visit.context.sub_stepped ? 0.1F : 1;
    const bool is_stiff = spring.stiffness * sub_step * sub_step * visit.compliance_along(axis) > stiffest;
    (is_stiff ? pull_implicitly : pull_explicitly)(visit, axis, spring, pull, joint.impulses.main);
}

}  // namespace graze

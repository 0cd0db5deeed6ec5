#include "solver/linkages/braces.hpp"

namespace graze {
namespace {

/// The rest is damped, which calms a link and hardly slows its load.
constexpr float kept_share = 0.9F;
/// A body copes by itself with a need of up to this share of its inertia.
constexpr float own_share = 0.25F;

bool strengthen(Link& link, Constraint& brace, float needed) {
    const float present = brace.give > 0 ? 1 / brace.give : 0;
    if (!(needed > own_share * brace.mass + 1.5F * present && brace.mass > 0 && is_finite(needed))) {
        return false;
    }
    if (brace.give == 0) {
        link.terms[link.term_count++] = {&brace};
    }
    brace.give = 1 / needed;
    return true;
}

}  // namespace

void reset_braces(const JointContext& context, Link& link) {
    const JointVisit visit{context, *link.row, JointPass::solve};
    const std::array axes{Axis{{}, 1, 0}, Axis{{}, 0, 1},
                          visit.through_anchors(perpendicular(normalized(link.row->error)))};
    for (std::size_t number = 0; number < axes.size(); ++number) {
        const float compliance =
            number < 2 || link.row->kind == JointKind::rope ? visit.compliance_along(axes[number]) : 0;
        const float speed = kept_share * visit.speed_along(axes[number]);
        link.braces[number] = {.axis = axes[number],
                               .low = -infinity,
                               .high = infinity,
                               .mass = compliance > 0 ? 1 / compliance : 0,
                               .solving = {speed},
                               .relaxing = {speed},
                               .yield = Yield::as_spring};
    }
    link.term_count = link.row->constraint_count;
}

bool strengthen_braces(const JointContext& context, Link& link) {
    const JointRow& row = *link.row;
    Vec2 impulse;
    for (const Term& term : std::span(link.terms).first(row.constraint_count)) {
        impulse += term.constraint->axis.direction * term.next;
    }
    const float pull = length(impulse) * context.sub_step;
    const std::array levers{length(row.a.arm), length(row.b.arm),
                            1 / greater(length(row.error), context.step.tolerances.pixel)};
    bool is_stronger = false;
    for (std::size_t number = 0; number < levers.size(); ++number) {
        is_stronger |= strengthen(link, link.braces[number], pull * levers[number]);
    }
    return is_stronger;
}

}  // namespace graze

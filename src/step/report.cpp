#include "step/report.hpp"

#include <algorithm>
#include <tuple>

#include "relations/contacts.hpp"

namespace graze {
namespace {

struct Candidate {
    float gap;
    ContactIndex contact;
    std::uint32_t point;
};

Motion velocity_before(const Step& step, BodyIndex body) {
    return step.state.active_bodies.has(body) ? step.scratch.first_velocities[body] : step.state.velocities[body];
}

Vec2 impulse_on_b(const Contact& contact, std::uint32_t point, Vec2 normal) {
    const std::array<float, 2>& totals = contact.totals.normal;
    const float share = totals[point] > 0 ? totals[point] / (totals[0] + totals[1]) : 0;
    return normal * totals[point] + perpendicular(normal) * (contact.totals.tangent * share);
}

ContactPoint describe(const Step& step, BodyIndex body, const Candidate& candidate) {
    const State& state = step.state;
    const Contact& contact = state.contacts[candidate.contact];
    const bool is_a = contact.body_a == body;
    const BodyIndex other = is_a ? contact.body_b : contact.body_a;
    const Vec2 own_arm = arm_of(state, contact, candidate.point, is_a);
    const Vec2 other_arm = arm_of(state, contact, candidate.point, !is_a);
    // Shapes that began the step apart met during it.
    const auto center = [&](BodyIndex of) {
        const bool moved = candidate.gap > 0 && !state.bodies[of].is_fixed();
        return state.centers[of].position + (moved ? bounded(step.scratch.shifts[of]).linear : Vec2{});
    };
    const Vec2 normal = rotated(state.centers[contact.body_a].rotation, contact.normal);
    const float sign = is_a ? -1 : 1;
    return {state.shape_ref(is_a ? contact.collider_b : contact.collider_a),
            state.colliders[is_a ? contact.collider_a : contact.collider_b].shape_index,
            center(body) + own_arm,
            center(other) + other_arm,
            normal * sign,
            velocity_before(step, body).at(own_arm),
            velocity_before(step, other).at(other_arm),
            (is_a ? contact.a_responds : contact.b_responds) ? impulse_on_b(contact, candidate.point, normal) * sign
                                                             : Vec2{}};
}

void report(const Step& step, BodyIndex body) {
    State& state = step.state;
    SmallVector<Candidate, 512> candidates;
    state.for_each_contact(body, [&](ContactIndex index) {
        const Contact& contact = state.contacts[index];
        const float touching = state.tolerances().sweep() + rounding_at(extent_of(contact.points[0].on_a));
        for (std::uint32_t point = 0; point < contact.point_count; ++point) {
            const float gap = gap_at(state, contact, point);
            if (gap <= touching || contact.totals.normal[point] > 0) {
                candidates.push_back({gap, index, point});
            }
        }
    });
    std::sort(candidates.begin(), candidates.end(), [](const Candidate& a, const Candidate& b) {
        return std::tie(a.gap, a.contact, a.point) < std::tie(b.gap, b.contact, b.point);
    });
    const std::uint32_t count = std::min(candidates.size(), state.bodies[body].settings.max_contacts);
    trim_reports(state, body, count);
    List<ReportIndex>& reports = state.bodies[body].reports;
    while (reports.size < count) {
        state.lists.push(reports, state.report_slots.take(state.reports));
    }
    for (std::uint32_t place = 0; place < count; ++place) {
        state.reports[state.lists[reports][place]] = describe(step, body, candidates[place]);
    }
}

}  // namespace

void report_contacts(const Step& step) {
    if (!step.state.listing_bodies.may_have_members()) {
        return;
    }
    for (const BodyIndex body : step.scratch.bodies) {
        if (step.state.listing_bodies.has(body)) {
            report(step, body);
        }
    }
}

}  // namespace graze

#include "step/report.hpp"

#include <algorithm>
#include <tuple>

#include "relations/contacts.hpp"

namespace graze {
namespace {

struct Candidate {
    float rank;           ///< The lowest is listed first.
    std::uint32_t point;  ///< Among equals, each partner is listed once before any is listed twice.
    bool is_with_level;   ///< And what moves is more news than the floor.
    ContactIndex contact;
};

/// The gap that the point would have had at the end of the step, so that a hit outranks a resting contact. All of those
/// rank alike, so that they do not take turns in a full list.
float rank_of(const Step& step, const Contact& contact, std::uint32_t point) {
    const State& state = step.state;
    const auto velocity = [&](BodyIndex body, bool of_a) {
        return (state.is_awake(body) ? step.scratch.last_velocities[body]
                                     : step.scratch.moves[body] * (1 / step.parameters.seconds))
            .at(arm_of(state, contact, point, of_a));
    };
    const Vec2 normal = rotated(state.centers[contact.body_a].rotation, contact.normal);
    const float parting = dot(velocity(contact.body_b, false) - velocity(contact.body_a, true), normal);
    const Tolerances& tolerances = step.parameters.tolerances;
    const float beyond_slop = lesser(gap_at(state, contact, point) + 2 * tolerances.slop(), 0);
    return lesser(beyond_slop + lesser(parting * step.parameters.seconds, 0) + tolerances.rest(), 0);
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
    const Vec2 normal = rotated(state.centers[contact.body_a].rotation, contact.normal);
    const float sign = is_a ? -1 : 1;
    return {state.shape_ref(is_a ? contact.collider_b : contact.collider_a),
            state.colliders[is_a ? contact.collider_a : contact.collider_b].shape_index,
            state.centers[body].position + own_arm,
            state.centers[other].position + other_arm,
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
        for (std::uint32_t point = 0; point < contact.point_count; ++point) {
            if ((contact.touching >> point & 1) != 0 &&
                (contact.totals.normal[point] > 0 || gap_at(state, contact, point) < -state.tolerances().sweep())) {
                candidates.push_back(
                    {rank_of(step, contact, point), point, state.bodies[contact.other_than(body)].is_fixed(), index});
            }
        }
    });
    std::sort(candidates.begin(), candidates.end(), [](const Candidate& a, const Candidate& b) {
        return std::tie(a.rank, a.point, a.is_with_level, a.contact) <
               std::tie(b.rank, b.point, b.is_with_level, b.contact);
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

Motion velocity_before(const Step& step, BodyIndex body) {
    const Scratch& scratch = step.scratch;
    return step.state.is_awake(body)
               ? scratch.last_velocities[body] + scratch.accelerations[body] * step.parameters.seconds
               : step.state.velocities[body];
}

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

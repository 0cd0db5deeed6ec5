#include "step/contact_events.hpp"

#include "relations/touches.hpp"
#include "state/rules.hpp"
#include "step/report.hpp"

namespace graze {
namespace {

/// A body that trembles on the spot stays within the gap at which a contact lets go.
bool has_parted(const State& state, const Contact& contact) {
    if (contact.touching != 0 || contact.point_count == 0) {
        return !contact.is_solid();
    }
    return lesser(gap_at(state, contact, 0), gap_at(state, contact, 1)) > state.tolerances().release();
}

/// Two points count as one, which lies nearer to the one that pushed more.
ContactEvent beginning_of(const Step& step, const Contact& contact) {
    const State& state = step.state;
    const std::array<float, 2>& impulses = contact.totals.normal;
    const float impulse = impulses[0] + impulses[1];
    const float second = impulse > 0 ? impulses[1] / impulse : 0.5F;
    const auto arm = [&](bool of_a) {
        return arm_of(state, contact, 0, of_a) * (1 - second) + arm_of(state, contact, 1, of_a) * second;
    };
    const Vec2 normal = rotated(state.centers[contact.body_a].rotation, contact.normal);
    const Vec2 approach =
        velocity_before(step, contact.body_a).at(arm(true)) - velocity_before(step, contact.body_b).at(arm(false));
    const Vec2 on_a = state.centers[contact.body_a].position + arm(true);
    const Vec2 on_b = state.centers[contact.body_b].position + arm(false);
    return {.a = state.shape_ref(contact.collider_a),
            .b = state.shape_ref(contact.collider_b),
            .began = true,
            .position = contact.is_mutual()  ? (on_a + on_b) / 2
                        : contact.a_responds ? on_b
                                             : on_a,
            .normal = normal,
            .speed = dot(approach, normal),
            .impulse = impulse};
}

}  // namespace

void find_contact_events(const Step& step) {
    State& state = step.state;
    const Scratch& scratch = step.scratch;
    if (!state.settings.all_contact_events && !step.core.some_body_has_asked) {
        return;
    }
    for (std::size_t place = 0; place < scratch.contacts.size(); ++place) {
        const ContactIndex index = scratch.contacts[place];
        const Contact& contact = state.contacts[index];
        if (state.announced.has(index)) {
            if (has_parted(state, contact)) {
                end_touch(state, index);
            }
        } else if (scratch.outcomes[place] < scratch.regions.bucket_count() && contact.reported &&
                   gives_events(state, contact.body_a, contact.body_b)) {
            state.announced.add(index);
            step.core.events.contacts.push_back(beginning_of(step, contact));
        }
    }
}

void publish_contact_events(Core& core) {
    std::vector<ContactEvent>& events = core.events.contacts;
    const auto beginnings = std::ssize(events);
    for (const auto& [a, b] : core.state.partings) {
        events.push_back({a, b});
    }
    std::rotate(events.begin(), events.begin() + beginnings, events.end());
    core.state.partings.clear();
}

}  // namespace graze

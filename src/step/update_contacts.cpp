#include "step/update_contacts.hpp"

#include "relations/contacts.hpp"
#include "relations/sleep.hpp"
#include "step/contact_points.hpp"
#include "step/find_pairs.hpp"

namespace graze {
namespace {

constexpr std::uint32_t contacts_per_slice = 128;

/// An outcome is the bucket in which to solve the contact, or one of these.
constexpr Bucket is_idle = 0xFFFD;
constexpr Bucket needs_a_look = 0xFFFE;
constexpr Bucket has_parted = 0xFFFF;

inline Bucket bucket_of(const Step& step, const Contact& contact) {
    const auto is_shared = [&](BodyIndex body) {
        return contact.against_level && step.state.inertias[body].inverse_mass == 0;
    };
    return step.scratch.regions.bucket_of(is_shared(contact.body_a) ? contact.body_b : contact.body_a,
                                          is_shared(contact.body_b) ? contact.body_a : contact.body_b, contact.colour);
}

bool bounds_meet(const Step& step, const Contact& contact) {
    const State& state = step.state;
    if (!overlap(state.bounds[contact.collider_a], state.bounds[contact.collider_b])) {
        return false;
    }
    if (const Geometry& a = state.geometry(contact.collider_a); a.segments) {
        return overlap(a.segments->bounds(contact.piece), region_near(step, contact.collider_a, contact.collider_b));
    }
    const Geometry& b = state.geometry(contact.collider_b);
    return !b.segments ||
           overlap(b.segments->bounds(contact.piece), region_near(step, contact.collider_b, contact.collider_a));
}

float sum_of_sizes(Vec2 v) {
    return std::abs(v.x) + std::abs(v.y);
}

inline Bucket update(const Step& step, Contact& contact, float speculation) {
    const State& state = step.state;
    const Pose pose = relative(state.centers[contact.body_a], state.centers[contact.body_b]);
    const Vec2 travel = step.scratch.travels[contact.body_b].linear - step.scratch.travels[contact.body_a].linear;
    const float strayed = sum_of_sizes(pose.position - contact.found_at.position) +
                          sum_of_sizes(pose.rotation - contact.found_at.rotation) * state.reaches[contact.body_b] +
                          greater(sum_of_sizes(travel) - speculation / 2, 0);
    if (!(strayed < contact.leeway)) {
        find_points(step, contact, pose, travel);
    }
    if (contact.reported) {
        contact.totals = {};
    }
    if (contact.point_count == 0 && !bounds_meet(step, contact)) {
        return has_parted;
    }
    const bool a_active = state.active_bodies.has(contact.body_a);
    const bool b_active = state.active_bodies.has(contact.body_b);
    if (!contact.is_solid()) {
        return contact.colour == no_colour && (a_active || b_active) ? is_idle : needs_a_look;
    }
    const bool all_awake = (a_active || !contact.a_responds) && (b_active || !contact.b_responds);
    return contact.colour != no_colour && all_awake ? bucket_of(step, contact) : needs_a_look;
}

void update_all(const Step& step) {
    Scratch& scratch = step.scratch;
    const float speculation = step.state.tolerances().speculation();
    scratch.outcomes.resize(scratch.contacts.size());
    step.team.for_each(scratch.contacts.size(), contacts_per_slice, [&](Slice slice) {
        for (std::uint32_t place = slice.begin; place < slice.end; ++place) {
            if (place + 8 < slice.end) {
                prefetch(&step.state.contacts[scratch.contacts[place + 8]].found_at);
            }
            scratch.outcomes[place] = update(step, step.state.contacts[scratch.contacts[place]], speculation);
        }
    });
}

/// Whether touching this body wakes a sleeper.
bool is_lively(const State& state, BodyIndex body) {
    const bool active = state.active_bodies.has(body);
    return (active && (state.bodies[body].is_rigid() || state.velocities[body] != Motion{})) ||
           state.bodies[body].disturbed_at == state.steps;
}

void wake_if_touched(const Step& step, const Contact& contact) {
    const State& state = step.state;
    if (contact.a_responds && !state.active_bodies.has(contact.body_a) && is_lively(state, contact.body_b)) {
        wake(step.core, contact.body_a);
    }
    if (contact.b_responds && !state.active_bodies.has(contact.body_b) && is_lively(state, contact.body_a)) {
        wake(step.core, contact.body_b);
    }
}

/// A platform keeps its load awake, however slowly it moves.
void wake_loads(const Step& step) {
    const State& state = step.state;
    for (const BodyIndex body : step.scratch.driven) {
        if (state.velocities[body] != Motion{}) {
            wake_neighbours(step.core, body);
        }
    }
}

/// Wakes the sleeping partners of awake bodies.
void wake_across_joints(const Step& step) {
    const State& state = step.state;
    for (const BodyIndex body : step.scratch.bodies) {
        if (state.bodies[body].joints.size == 0 || !(state.is_awake(body) || state.velocities[body] != Motion{})) {
            continue;
        }
        for (const JointIndex index : state.lists[state.bodies[body].joints]) {
            const BodyIndex other = state.joints[index].other_than(body);
            if (!state.active_bodies.has(other) || !state.is_awake(body)) {
                wake(step.core, other);
            }
        }
    }
}

/// Applies what threads could not. Leaves the places of the contacts that needed a look in `Scratch::unsettled`.
void apply_outcomes(const Step& step) {
    State& state = step.state;
    Scratch& scratch = step.scratch;
    scratch.unsettled.clear();
    for (std::uint32_t place = 0; place < scratch.contacts.size(); ++place) {
        if (scratch.outcomes[place] < needs_a_look) {
            continue;
        }
        if (scratch.outcomes[place] == has_parted) {
            destroy_contact(state, scratch.contacts[place]);
        } else {
            Contact& contact = state.contacts[scratch.contacts[place]];
            update_colour(state, contact);
            scratch.unsettled.push_back(place);
            if (contact.is_solid()) {
                wake_if_touched(step, contact);
            }
        }
    }
}

/// For a contact that needed a look, or whose body has just woken: its outcome now that all have woken that will.
Bucket settle(const Step& step, ContactIndex index) {
    State& state = step.state;
    Contact& contact = state.contacts[index];
    const bool a_active = state.active_bodies.has(contact.body_a);
    const bool b_active = state.active_bodies.has(contact.body_b);
    if (!a_active && !b_active) {
        state.active_contacts.remove(index);
    } else if (contact.is_solid() && (a_active || !contact.a_responds) && (b_active || !contact.b_responds)) {
        update_colour(state, contact);
        return bucket_of(step, contact);
    }
    return is_idle;
}

/// The points of contacts that slept are as they were left.
void add_woken(const Step& step) {
    Scratch& scratch = step.scratch;
    step.state.active_contacts.list_without(scratch.contacts, scratch.woken_contacts);
    for (const ContactIndex index : scratch.woken_contacts) {
        scratch.contacts.push_back(index);
        scratch.outcomes.push_back(settle(step, index));
    }
}

}  // namespace

void update_contacts(const Step& step) {
    State& state = step.state;
    Scratch& scratch = step.scratch;
    scratch.regions = Regions(scratch.rigid);
    state.active_contacts.list(scratch.contacts);
    update_all(step);
    const std::uint64_t wakes = step.core.wakes;
    apply_outcomes(step);
    if (state.contact_slots.in_use() > 0) {
        wake_loads(step);
    }
    if (state.joint_slots.in_use() > 0) {
        wake_across_joints(step);
    }
    for (const std::uint32_t place : scratch.unsettled) {
        scratch.outcomes[place] = settle(step, scratch.contacts[place]);
    }
    if (!scratch.unsettled.empty()) {
        state.active_contacts.tidy();
    }
    if (step.core.wakes != wakes) {
        add_woken(step);
    }
    scratch.contact_schedule.sort(scratch.contacts, scratch.outcomes, scratch.regions.bucket_count());
}

}  // namespace graze

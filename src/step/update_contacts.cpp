#include "step/update_contacts.hpp"

#include "relations/contacts.hpp"
#include "relations/sleep.hpp"
#include "step/contact_points.hpp"
#include "step/drive.hpp"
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
        return !contact.is_mutual() && step.state.inertias[body].inverse_mass == 0;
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

/// Shapes that are flush support each other, or a stack would begin by falling into itself. But where nothing presses
/// them, balls that can bounce pass a hit on one by one, as in a Newton's cradle, and a mere report needs an overlap.
bool acts_when_flush(const Step& step, const Contact& contact) {
    const auto is_pulled = [&](BodyIndex body) { return step.scratch.accelerations[body].linear != Vec2{}; };
    return (contact.a_responds || contact.b_responds) &&
           (contact.bounce == 0 || is_pulled(contact.body_a) || is_pulled(contact.body_b));
}

inline std::uint8_t touching_points(const Step& step, const Contact& contact, const Pose& pose) {
    if (contact.point_count == 0) {
        return 0;
    }
    const Tolerances& tolerances = step.parameters.tolerances;
    const float flush = acts_when_flush(step, contact) ? tolerances.sweep() : -tolerances.sweep();
    const auto gap = [&](std::uint32_t point) {
        return dot(contact.normal, pose * contact.points[point].on_b - contact.points[point].on_a);
    };
    const auto touches = [&](std::uint32_t point) {
        return gap(point) <= (contact.impulses.normal[point] > 0 ? tolerances.release() : flush) ? 1U << point : 0U;
    };
    const std::uint32_t points = touches(0) | (contact.point_count == 2 ? touches(1) : 0);
    if (points == 3 && contact.touching == 0) {
        // As in the built-in engine, a box that lands with a tilt of this much hits with one corner, and tumbles.
        constexpr float least_tilt = 0.0063F;
        const float width = length(contact.points[0].on_a - contact.points[1].on_a);
        if (std::abs(gap(0) - gap(1)) > least_tilt * width + tolerances.rest()) {
            return gap(0) < gap(1) ? 1 : 2;
        }
    }
    return static_cast<std::uint8_t>(points);
}

inline Bucket update(const Step& step, Contact& contact) {
    const State& state = step.state;
    const Pose pose = relative(state.centers[contact.body_a], state.centers[contact.body_b]);
    const bool is_reused = leeway_left(state, contact, pose) > 0;
    if (!is_reused) {
        find_points(step, contact, pose);
    }
    std::uint8_t touching = touching_points(step, contact, pose);
    if (is_reused && contact.touching == 0 && touching != 0) {  // Old points may have slid off their face.
        find_points(step, contact, pose);
        touching = touching_points(step, contact, pose);
    }
    contact.touching = touching;
    if (contact.touching == 0) {
        contact.impulses = {};
    }
    if (contact.reported) {
        contact.totals = {};
    }
    if (contact.point_count == 0 && !is_reused && !bounds_meet(step, contact)) {
        return has_parted;
    }
    const bool a_active = state.active_bodies.has(contact.body_a);
    const bool b_active = state.active_bodies.has(contact.body_b);
    const auto sleeps = [&](BodyIndex body, bool active) { return !active && state.inertias[body].inverse_mass > 0; };
    const bool may_wake =
        contact.point_count > 0 && (sleeps(contact.body_a, a_active) || sleeps(contact.body_b, b_active));
    if (!contact.is_solid()) {
        return contact.colour == no_colour && (a_active || b_active) && !may_wake ? is_idle : needs_a_look;
    }
    return contact.colour != no_colour && (a_active || b_active) && !may_wake ? bucket_of(step, contact) : needs_a_look;
}

void update_all(const Step& step) {
    Scratch& scratch = step.scratch;
    scratch.outcomes.resize(scratch.contacts.size());
    step.team.for_each(scratch.contacts.size(), contacts_per_slice, [&](Slice slice) {
        for (std::uint32_t place = slice.begin; place < slice.end; ++place) {
            if (place + 8 < slice.end) {
                prefetch(&step.state.contacts[scratch.contacts[place + 8]].found_at);
            }
            scratch.outcomes[place] = update(step, step.state.contacts[scratch.contacts[place]]);
        }
    });
}

/// Whether touching this body wakes a sleeper. Where a kinematic body went in the last step is seen only in this one.
bool is_lively(const Step& step, BodyIndex body) {
    const State& state = step.state;
    const bool moves = state.velocities[body] != Motion{} || step.scratch.last_velocities[body] != Motion{};
    return (state.active_bodies.has(body) && (state.bodies[body].is_rigid() || moves)) ||
           state.bodies[body].disturbed_at == state.steps;
}

/// A body that a script put to sleep before its time is woken by mere nearness, as a character never quite touches.
void wake_if_touched(const Step& step, const Contact& contact) {
    const State& state = step.state;
    for (const BodyIndex body : {contact.body_a, contact.body_b}) {
        const Body& it = state.bodies[body];
        if (it.sleeping && contact.point_count > 0 && is_lively(step, contact.other_than(body)) &&
            (contact.touching != 0 || it.still_time <= state.settings.time_to_sleep)) {
            wake(step.core, body);
        }
    }
}

/// A platform keeps its load awake, however slowly it moves. A flipper wakes what it may be about to hit.
void wake_loads(const Step& step) {
    const State& state = step.state;
    for (const BodyIndex body : step.scratch.driven) {
        if (state.velocities[body] != Motion{}) {
            keep_neighbours_awake(step.core, body);
        }
        if (is_swinging(state, body, step.scratch.moves[body].angular)) {
            state.for_each_contact(
                body, [&](ContactIndex index) { wake(step.core, state.contacts[index].other_than(body)); });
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
        state.for_each_jointed(body, [&](BodyIndex other) {
            if (!state.is_awake(body)) {
                keep_awake(step.core, other);
            } else if (!state.active_bodies.has(other)) {
                wake(step.core, other);
            }
        });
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
            wake_if_touched(step, contact);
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
    scratch.regions = Regions(scratch.rigid, step.state.joint_slots.in_use());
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
}

}  // namespace graze

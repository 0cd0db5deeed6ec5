#include "world/contact_points.hpp"
#include "world/contacts.hpp"
#include "world/joints.hpp"
#include "world/sleep.hpp"
#include "world/stages.hpp"

namespace graze {
namespace {

constexpr std::uint32_t contacts_per_slice = 128;

/// An outcome is the bucket in which to solve the contact, or one of these.
constexpr Bucket is_idle = 0xFFFD;
constexpr Bucket needs_a_look = 0xFFFE;
constexpr Bucket has_parted = 0xFFFF;

inline Bucket bucket_of(const Core& core, const Contact& contact) {
    const auto is_shared = [&](std::uint32_t body) {
        return contact.against_level && core.state.inertias[body].inverse_mass == 0;
    };
    return core.scratch.regions.bucket_of(is_shared(contact.body_a) ? contact.body_b : contact.body_a,
                                          is_shared(contact.body_b) ? contact.body_a : contact.body_b, contact.colour);
}

bool bounds_meet(const Core& core, const Contact& contact) {
    const State& state = core.state;
    if (!overlap(state.bounds[contact.collider_a], state.bounds[contact.collider_b])) {
        return false;
    }
    if (const Geometry& a = state.geometry(contact.collider_a); a.segments) {
        return overlap(a.segments->bounds(contact.piece), region_near(core, contact.collider_a, contact.collider_b));
    }
    const Geometry& b = state.geometry(contact.collider_b);
    return !b.segments ||
           overlap(b.segments->bounds(contact.piece), region_near(core, contact.collider_b, contact.collider_a));
}

float sum_of_sizes(Vec2 v) {
    return std::abs(v.x) + std::abs(v.y);
}

inline Bucket update(const Core& core, Contact& contact, float speculation) {
    const State& state = core.state;
    const Pose pose = relative(state.centers[contact.body_a], state.centers[contact.body_b]);
    const Vec2 travel = core.scratch.travels[contact.body_b].linear - core.scratch.travels[contact.body_a].linear;
    const float strayed = sum_of_sizes(pose.position - contact.found_at.position) +
                          sum_of_sizes(pose.rotation - contact.found_at.rotation) * state.reaches[contact.body_b] +
                          greater(sum_of_sizes(travel) - speculation / 2, 0);
    if (!(strayed < contact.leeway)) {
        find_points(core, contact, pose, travel);
    }
    if (contact.reported) {
        contact.totals = {};
    }
    if (contact.point_count == 0 && !bounds_meet(core, contact)) {
        return has_parted;
    }
    const bool a_active = state.active_bodies.has(contact.body_a);
    const bool b_active = state.active_bodies.has(contact.body_b);
    if (!contact.is_solid()) {
        return contact.colour == no_colour && (a_active || b_active) ? is_idle : needs_a_look;
    }
    const bool all_awake = (a_active || !contact.a_responds) && (b_active || !contact.b_responds);
    return contact.colour != no_colour && all_awake ? bucket_of(core, contact) : needs_a_look;
}

void update_all(Core& core, Team& team) {
    Scratch& scratch = core.scratch;
    const float speculation = core.state.tolerances().speculation();
    scratch.outcomes.resize(scratch.contacts.size());
    team.for_each(scratch.contacts.size(), contacts_per_slice, [&](Slice slice) {
        for (std::uint32_t place = slice.begin; place < slice.end; ++place) {
            if (place + 8 < slice.end) {
                prefetch(&core.state.contacts[scratch.contacts[place + 8]].found_at);
            }
            scratch.outcomes[place] = update(core, core.state.contacts[scratch.contacts[place]], speculation);
        }
    });
}

/// Whether touching this body wakes a sleeper.
bool is_lively(const State& state, std::uint32_t body) {
    const bool active = state.active_bodies.has(body);
    return (active && (state.bodies[body].is_rigid() || state.velocities[body] != Motion{})) ||
           state.bodies[body].disturbed_at == state.steps;
}

void wake_if_touched(Core& core, const Contact& contact) {
    const State& state = core.state;
    if (contact.a_responds && !state.active_bodies.has(contact.body_a) && is_lively(state, contact.body_b)) {
        wake(core, contact.body_a);
    }
    if (contact.b_responds && !state.active_bodies.has(contact.body_b) && is_lively(state, contact.body_a)) {
        wake(core, contact.body_b);
    }
}

/// A platform keeps its load awake, however slowly it moves.
void wake_loads(Core& core) {
    const State& state = core.state;
    for (const std::uint32_t body : core.scratch.driven) {
        if (state.velocities[body] != Motion{}) {
            wake_neighbours(core, body);
        }
    }
}

/// Applies what threads could not. Leaves the places of the contacts that needed a look in `Scratch::listed`.
void apply_outcomes(Core& core) {
    State& state = core.state;
    Scratch& scratch = core.scratch;
    scratch.listed.clear();
    for (std::uint32_t place = 0; place < scratch.contacts.size(); ++place) {
        if (scratch.outcomes[place] < needs_a_look) {
            continue;
        }
        if (scratch.outcomes[place] == has_parted) {
            destroy_contact(state, scratch.contacts[place]);
        } else {
            Contact& contact = state.contacts[scratch.contacts[place]];
            update_colour(state, contact);
            scratch.listed.push_back(place);
            if (contact.is_solid()) {
                wake_if_touched(core, contact);
            }
        }
    }
}

/// For a contact that needed a look, or whose body has just woken: its outcome now that all have woken that will.
Bucket settle(Core& core, std::uint32_t index) {
    State& state = core.state;
    Contact& contact = state.contacts[index];
    const bool a_active = state.active_bodies.has(contact.body_a);
    const bool b_active = state.active_bodies.has(contact.body_b);
    if (!a_active && !b_active) {
        state.active_contacts.remove(index);
    } else if (contact.is_solid() && (a_active || !contact.a_responds) && (b_active || !contact.b_responds)) {
        update_colour(state, contact);
        return bucket_of(core, contact);
    }
    return is_idle;
}

/// The points of contacts that slept are as they were left.
void add_woken(Core& core) {
    Scratch& scratch = core.scratch;
    core.state.active_contacts.list_without(scratch.contacts, scratch.listed);
    for (const std::uint32_t index : scratch.listed) {
        scratch.contacts.push_back(index);
        scratch.outcomes.push_back(settle(core, index));
    }
}

}  // namespace

void update_contacts(Core& core, Team& team) {
    State& state = core.state;
    Scratch& scratch = core.scratch;
    scratch.regions = Regions(scratch.rigid);
    state.active_contacts.list(scratch.contacts);
    update_all(core, team);
    const std::uint64_t wakes = core.wakes;
    apply_outcomes(core);
    if (state.contact_slots.in_use() > 0) {
        wake_loads(core);
    }
    if (state.joint_slots.in_use() > 0) {
        wake_across_joints(core);
    }
    for (const std::uint32_t place : scratch.listed) {
        scratch.outcomes[place] = settle(core, scratch.contacts[place]);
    }
    if (!scratch.listed.empty()) {
        state.active_contacts.tidy();
    }
    if (core.wakes != wakes) {
        add_woken(core);
    }
    scratch.contact_schedule.sort(scratch.contacts, scratch.outcomes, scratch.regions.bucket_count());
}

}  // namespace graze

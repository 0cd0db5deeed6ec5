#pragma once

/// Who detects whom, and who is stopped by whom. The step, the motion test and `explain` all ask here.

#include "broadphase/index.hpp"
#include "state/state.hpp"

namespace graze {

constexpr bool scans(Filter scanner, Filter other) {
    return (scanner.mask & other.layer) != 0;
}

Traits traits_of(const State& state, ColliderIndex collider);

/// All layers that any of the object's shapes is on, and all that any scans.
Filter combined_filter(const State& state, const Object& object);

bool has_exception(const State& state, BodyIndex body, BodyIndex other);
bool is_jointed_apart(const State& state, BodyIndex body, BodyIndex other);

/// An entry on either body, or a joint between them that disables collision.
inline bool is_excepted(const State& state, BodyIndex body, BodyIndex other) {
    const Body& own = state.bodies[body];
    return (own.exceptions.size + own.excepted_by.size > 0 && has_exception(state, body, other)) ||
           (own.joints.size > 0 && is_jointed_apart(state, body, other));
}

/// A shape of a body, as what may be stopped.
struct Scanner {
    BodyIndex body;
    std::uint32_t mask;
};

inline Scanner scanner_of(const State& state, ColliderIndex collider) {
    return {state.owner(collider).body, state.filter_of(collider).mask};
}

/// For a live collider of a body.
inline bool is_stopped_by(const State& state, Scanner scanner, ColliderIndex other) {
    const BodyIndex body = state.owner(other).body;
    return scanner.body != body && (scanner.mask & state.colliders[other].is) != 0 &&
           !is_excepted(state, scanner.body, body);
}

/// Whether `WorldSettings::unmonitorable_areas_see_fixed` hides the visitor from the area.
inline bool is_blind_to(const State& state, const Object& area, const Object& visitor) {
    return !state.settings.unmonitorable_areas_see_fixed && !area.monitorable && !visitor.is_area() &&
           state.bodies[visitor.body].is_fixed();
}

/// Whether the beginnings and ends of their contacts are listed.
inline bool gives_events(const State& state, BodyIndex a, BodyIndex b) {
    return state.settings.all_contact_events || state.bodies[a].settings.contact_events ||
           state.bodies[b].settings.contact_events;
}

struct Relation {
    bool a_responds = false;
    bool b_responds = false;
    bool reported = false;

    /// Whether the two need a contact at all.
    explicit operator bool() const { return a_responds || b_responds || reported; }
};

/// For two colliders of bodies.
Relation relation(const State& state, ColliderIndex first, ColliderIndex second);

/// A contact that pushes against a one-way shape's `down` by no more than this is square to it.
inline constexpr float least_lift = 1e-3F;

/// Whether a contact whose normal points `outwards` from a one-way shape pushes against its `down` at all.
constexpr bool pushes_up(Vec2 outwards, Vec2 down) {
    return dot(outwards, down) < -least_lift;
}

}  // namespace graze

#pragma once

/// Who detects whom, and who is stopped by whom. The step, the motion test and `explain` all ask here.

#include "broadphase/index.hpp"
#include "world/state.hpp"

namespace graze {

constexpr bool scans(Filter scanner, Filter other) {
    return (scanner.mask & other.layer) != 0;
}

/// Whether the area changes gravity or damping.
bool has_field(const State& state, std::uint32_t area);

Traits traits_of(const State& state, std::uint32_t object);

/// An entry on either body, or a joint between them that disables collision.
bool is_excepted(const State& state, std::uint32_t body, std::uint32_t other);

/// Whether `object` is stopped by the body `other` when it moves.
inline bool is_stopped_by(const State& state, const Object& object, const Object& other) {
    return object.body != other.body && scans(object.filter, other.filter) &&
           !is_excepted(state, object.body, other.body);
}

struct Relation {
    bool a_responds = false;
    bool b_responds = false;
    bool reported = false;

    /// Whether the two need a contact at all.
    explicit operator bool() const { return a_responds || b_responds || reported; }
};

Relation relation(const State& state, const Object& a, const Object& b);

/// Whether a contact whose normal points `outwards` from a one-way shape pushes against its `down` at all.
constexpr bool pushes_up(Vec2 outwards, Vec2 down) {
    return dot(outwards, down) < -1e-3F;
}

}  // namespace graze

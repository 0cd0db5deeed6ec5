#pragma once

/// The checks at the door, for crowds and bullets.

#include <span>

#include "api/checks.hpp"

namespace graze {

Result<SwarmIndex> find_swarm(const State& state, SwarmId id, const char* call);
Result<SwarmIndex> find_crowd(const State& state, SwarmId id, const char* call);
Result<SwarmIndex> find_bullets(const State& state, SwarmId id, const char* call);

Status check(const CrowdSettings& settings, const char* call);
Status check(const BulletSettings& settings, const char* call);

Status require_all_finite(const char* call, const char* cause, std::span<const Vec2> values);

/// The first error of `found` and `checks`, or else success after `use(index)`.
template <class Use>
Status use_swarm(const Result<SwarmIndex>& found, std::initializer_list<Status> checks, const Use& use) {
    const Status status = all_of({found, all_of(checks)});
    if (status) {
        use(*found);
    }
    return status;
}

}  // namespace graze

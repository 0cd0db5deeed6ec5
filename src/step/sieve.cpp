#include "step/sieve.hpp"

#include "base/platform.hpp"
#include "relations/overlaps.hpp"
#include "state/frames.hpp"
#include "state/rules.hpp"

namespace graze {
namespace {

/// Each is 0 or 1. Short cuts would be branches that nothing predicts.
struct Verdict {
    std::uint32_t possible;
    std::uint32_t certain;
};

/// Two circles about each shape settle most pairs, and all pairs of circles.
inline Verdict judge_by_circles(const Collider& area, const Collider& visitor) {
    const float square = length_squared(visitor.center - area.center);
    const float outer = area.outer_radius + visitor.outer_radius;
    const float inner = area.inner_radius + visitor.inner_radius;
    return {static_cast<std::uint32_t>((area.seeks & visitor.is) != 0) &
                static_cast<std::uint32_t>(area.object != visitor.object) &
                static_cast<std::uint32_t>(square <= outer * outer),
            static_cast<std::uint32_t>(square <= inner * inner) &
                static_cast<std::uint32_t>(lesser(area.inner_radius, visitor.inner_radius) > 0)};
}

/// For an area that fills its bounds, such as a camera's or a room's: these, less their rounding.
std::optional<Bounds> filled_box(const State& state, ColliderIndex area) {
    const Vec2 rotation = world_pose_of(state, area).rotation;
    const Bounds& bounds = state.bounds[area];
    return state.geometry(area).is_box && rotation.x * rotation.y == 0
               ? std::optional(grown(bounds, -4 * rounding_at(extent_of(bounds.min) + extent_of(bounds.max))))
               : std::nullopt;
}

/// Leaves in `found` those that are certain, and puts in `unsure` the others that are possible.
template <class Judge>
void sift(const State& state, Found& found, Found& unsure, const Judge& judge) {
    unsure.resize(found.size());
    const Collider* const colliders = state.colliders.data();
    ColliderIndex* next_kept = found.begin();
    ColliderIndex* next_unsure = unsure.begin();
    for (const ColliderIndex visitor : std::span(found.begin(), found.size())) {
        const auto [possible, certain] = judge(colliders[number_of(visitor)]);
        *next_kept = visitor;
        *next_unsure = visitor;
        next_kept += possible & certain;
        next_unsure += possible & ~certain;
    }
    found.resize(static_cast<std::uint32_t>(next_kept - found.begin()));
    unsure.resize(static_cast<std::uint32_t>(next_unsure - unsure.begin()));
}

}  // namespace

bool overlaps(const State& state, ColliderIndex area, ColliderIndex visitor) {
    const auto [possible, certain] = judge_by_circles(state.colliders[area], state.colliders[visitor]);
    if (!state.settings.unmonitorable_areas_see_fixed && is_blind_to(state, state.owner(area), state.owner(visitor))) {
        return false;
    }
    return possible > certain ? shapes_meet(state, area, visitor) : possible != 0;
}

std::span<ColliderIndex> keep_overlapping(const State& state, ColliderIndex area, Found& found, Found& unsure) {
    constexpr std::uint32_t many = 64;
    const Collider own = state.colliders[area];  // A copy stays in registers.
    if (const std::optional<Bounds> box =
            found.size() > many && own.inner_radius < own.outer_radius ? filled_box(state, area) : std::nullopt) {
        sift(state, found, unsure, [own, box = *box](const Collider& visitor) {
            const bool is_inside = encloses(box, {visitor.center, visitor.center}) && visitor.inner_radius > 0;
            return Verdict{static_cast<std::uint32_t>((own.seeks & visitor.is) != 0 && own.object != visitor.object),
                           is_inside ? 1U : 0U};
        });
    } else {
        sift(state, found, unsure, [own](const Collider& visitor) { return judge_by_circles(own, visitor); });
    }
    for (const ColliderIndex visitor : unsure) {
        prefetch(&state.owner(visitor));
    }
    for (const ColliderIndex visitor : unsure) {
        if (overlaps(state, area, visitor)) {
            found.push_back(visitor);
        }
    }
    return {found.begin(), found.size()};
}

}  // namespace graze

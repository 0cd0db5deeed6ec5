#include "relations/overlaps.hpp"

#include <optional>

#include "collide/manifold.hpp"
#include "collide/placed.hpp"
#include "relations/area_events.hpp"

namespace graze {

namespace {

/// Tries the two circles of a small shape against the real outline of a large one, which settles all but those that
/// lie on that outline.
std::optional<bool> circles_meet(const Piece& large, Vec2 center, const Geometry& small) {
    float distance = -infinity;
    if (large.count <= 2) {
        distance = length(center - closest_on_segment(large.vertices[0], large.vertices[large.count - 1], center));
    }
    for (std::uint32_t edge = 0; large.count > 2 && edge < large.count; ++edge) {
        distance = greater(dot(large.normals[edge], center - large.vertices[edge]), distance);
    }
    const float doubt = 4 * rounding_at(extent_of(center) + small.outer_radius + large.radius);
    if (distance - large.radius > small.outer_radius + doubt) {
        return false;
    }
    // Beyond a polygon's corner, the distance from its faces is too small.
    const float sure = large.count <= 2 ? large.radius + small.inner_radius : 0;
    return distance < sure - doubt && small.inner_radius > 0 ? std::optional(true) : std::nullopt;
}

}  // namespace

bool shapes_meet(const State& state, ColliderIndex first, ColliderIndex second) {
    // The larger shape stays put, as it is likely to be the one with more to transform.
    const bool in_order = state.colliders[first].outer_radius >= state.colliders[second].outer_radius;
    const ColliderIndex target = in_order ? first : second;
    const ColliderIndex other = in_order ? second : first;
    const Geometry& large = state.geometry(target);
    const Geometry& small = state.geometry(other);
    const Pose pose = relative(state.owner(target).pose(), state.owner(other).pose());
    if (large.kind() == Kind::convex && small.kind() == Kind::convex) {
        const std::optional<bool> settled =
            large.piece.count <= few_vertices ? circles_meet(large.piece, pose * small.center, small) : std::nullopt;
        return settled ? *settled : touch(large.piece, *PlacedPiece(small.piece, pose), {});
    }
    return touch(large, Mover{&small, pose});
}

void link_overlap(State& state, ColliderIndex area, ColliderIndex visitor) {
    assert(state.colliders[area].is_area && state.colliders[area].live && state.colliders[visitor].live);
    state.lists.insert_sorted(state.colliders[area].visitors, visitor);
    state.lists.insert_sorted(state.colliders[visitor].watchers, area);
    ++state.overlap_count;
}

void unlink_overlap(State& state, ColliderIndex area, ColliderIndex visitor) {
    state.lists.erase_sorted(state.colliders[area].visitors, visitor);
    state.lists.erase_sorted(state.colliders[visitor].watchers, area);
    --state.overlap_count;
}

void end_overlaps(State& state, ColliderIndex collider) {
    const auto end = [&](ColliderIndex area, ColliderIndex visitor) {
        note_transition(state, {area, visitor, false, 0}, state.departures);
        unlink_overlap(state, area, visitor);
    };
    const Collider& it = state.colliders[collider];
    while (it.watchers.size > 0) {
        end(state.lists[it.watchers].back(), collider);
    }
    while (it.visitors.size > 0) {
        end(collider, state.lists[it.visitors].back());
    }
}

void forget_visitors(Core& core, ObjectIndex area, bool areas) {
    State& state = core.state;
    ++state.object_details[area].epochs[areas ? 1 : 0];
    core.events.outdated = true;
    for (std::uint32_t index = 0; index < state.objects[area].colliders.size; ++index) {
        const ColliderIndex collider = state.lists[state.objects[area].colliders][index];
        for (std::uint32_t place = state.colliders[collider].visitors.size; place-- > 0;) {
            const ColliderIndex visitor = state.lists[state.colliders[collider].visitors][place];
            if (state.colliders[visitor].is_area == areas) {
                unlink_overlap(state, collider, visitor);
            }
        }
    }
}

void store_settings(State& state, const WorldSettings& settings) {
    if (settings.unmonitorable_areas_see_fixed != state.settings.unmonitorable_areas_see_fixed) {
        std::vector<ColliderIndex> areas;
        state.watching.list(areas);
        for (const ColliderIndex area : areas) {
            state.unsampled.add(area);
        }
    }
    state.settings = settings;
}

}  // namespace graze

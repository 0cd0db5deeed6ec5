#include "relations/overlaps.hpp"

#include <optional>

#include "collide/manifold.hpp"
#include "collide/placed.hpp"
#include "relations/area_events.hpp"
#include "relations/overlap_lists.hpp"
#include "relations/touches.hpp"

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

/// Calls `visit(other)` for each entry of the list, from the last. It may unlink that entry, and no other of the list.
template <class Visit>
void for_each_backwards(const State& state, const List<ColliderIndex>& list, const Visit& visit) {
    for (std::uint32_t place = list.size; place-- > 0;) {
        if (const ColliderIndex other = state.lists[list][place]; !is_struck(other)) {
            visit(other);
        }
    }
}

/// Calls `unlink(area, visitor)`, which must do that, for each pair of the collider.
template <class Unlink>
void unlink_each(State& state, ColliderIndex collider, const Unlink& unlink) {
    Collider& it = state.colliders[collider];
    for_each_backwards(state, it.watchers, [&](ColliderIndex area) { unlink(area, collider); });
    for_each_backwards(state, it.visitors, [&](ColliderIndex visitor) { unlink(collider, visitor); });
    state.lists.resize(it.watchers, 0);
    state.lists.resize(it.visitors, 0);
    state.untidy.remove(collider);
    state.note_change(collider);
}

}  // namespace

bool shapes_meet(const State& state, ColliderIndex first, ColliderIndex second) {
    // The larger shape stays put, as it is likely to be the one with more to transform.
    const bool in_order = state.colliders[first].outer_radius >= state.colliders[second].outer_radius;
    const ColliderIndex target = in_order ? first : second;
    const ColliderIndex other = in_order ? second : first;
    const Geometry& large = state.geometry(target);
    const Geometry& small = state.geometry(other);
    const Pose pose = state.between(target, other, relative(state.owner(target).pose(), state.owner(other).pose()));
    if (large.kind() == Kind::convex && small.kind() == Kind::convex) {
        const std::optional<bool> settled = large.piece.count <= few_vertices && !large.piece.is_oval
                                                ? circles_meet(large.piece, pose * small.center, small)
                                                : std::nullopt;
        return settled ? *settled : touch(large.piece, *PlacedPiece(small.piece, pose), {});
    }
    return touch(large, Mover{&small, pose});
}

void end_overlaps(State& state, ColliderIndex collider) {
    unlink_each(state, collider, [&](ColliderIndex area, ColliderIndex visitor) {
        note_transition(state, {area, visitor, false, 0}, state.departures);
        unlink_overlap(state, area, visitor);
    });
}

void hand_over_overlaps(State& state, ColliderIndex from, ColliderIndex to) {
    unlink_each(state, from, [&](ColliderIndex area, ColliderIndex visitor) {
        unlink_overlap(state, area, visitor);
        link_overlap(state, area == from ? to : area, visitor == from ? to : visitor);
    });
}

void forget_visitors(Core& core, ObjectIndex area, bool areas) {
    State& state = core.state;
    ++state.object_details[area].epochs[areas ? 1 : 0];
    core.events.outdated = true;
    for (std::uint32_t index = 0; index < state.objects[area].colliders.size; ++index) {
        const ColliderIndex collider = state.lists[state.objects[area].colliders][index];
        for_each_backwards(state, state.colliders[collider].visitors, [&](ColliderIndex visitor) {
            if (state.colliders[visitor].is_area == areas) {
                unlink_overlap(state, collider, visitor);
            }
        });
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
    if (std::exchange(state.settings, settings).all_contact_events != settings.all_contact_events) {
        review_all_touches(state);
    }
}

}  // namespace graze

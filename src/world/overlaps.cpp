#include "world/overlaps.hpp"

#include "collide/manifold.hpp"
#include "collide/placed.hpp"
#include "world/area_events.hpp"

namespace graze {

bool shapes_meet(const State& state, std::uint32_t first, std::uint32_t second) {
    // The larger shape stays put, as it is likely to be the one with more to transform.
    const bool in_order = state.colliders[first].outer_radius >= state.colliders[second].outer_radius;
    const std::uint32_t target = in_order ? first : second;
    const std::uint32_t other = in_order ? second : first;
    const Geometry& large = state.geometry(target);
    const Geometry& small = state.geometry(other);
    const Pose pose = relative(state.owner(target).pose(), state.owner(other).pose());
    if (large.kind() == Kind::convex && small.kind() == Kind::convex) {
        return touch(large.piece, *PlacedPiece(small.piece, pose), {});
    }
    return touch(large, Mover{&small, pose});
}

void link_overlap(State& state, std::uint32_t area, std::uint32_t visitor) {
    state.lists.insert_sorted(state.colliders[area].partners, visitor);
    state.lists.insert_sorted(state.colliders[visitor].watchers, area);
    ++state.overlap_count;
}

void unlink_overlap(State& state, std::uint32_t area, std::uint32_t visitor) {
    state.lists.erase_sorted(state.colliders[area].partners, visitor);
    state.lists.erase_sorted(state.colliders[visitor].watchers, area);
    --state.overlap_count;
}

void end_overlaps(State& state, std::uint32_t collider) {
    const auto end = [&](std::uint32_t area, std::uint32_t visitor) {
        note_transition(state, {area, visitor, false, 0}, state.departures);
        unlink_overlap(state, area, visitor);
    };
    const Collider& it = state.colliders[collider];
    while (it.watchers.size > 0) {
        end(state.lists[it.watchers].back(), collider);
    }
    while (it.is_area && it.partners.size > 0) {
        end(collider, state.lists[it.partners].back());
    }
}

void forget_visitors(Core& core, std::uint32_t area, bool areas) {
    State& state = core.state;
    ++state.object_details[area].epochs[areas ? 1 : 0];
    core.events.outdated = true;
    for (std::uint32_t index = 0; index < state.objects[area].colliders.size; ++index) {
        const std::uint32_t collider = state.lists[state.objects[area].colliders][index];
        for (std::uint32_t place = state.colliders[collider].partners.size; place-- > 0;) {
            const std::uint32_t visitor = state.lists[state.colliders[collider].partners][place];
            if (state.colliders[visitor].is_area == areas) {
                unlink_overlap(state, collider, visitor);
            }
        }
    }
}

}  // namespace graze

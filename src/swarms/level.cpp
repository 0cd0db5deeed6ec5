#include "swarms/level.hpp"

#include <iterator>

#include "state/frames.hpp"

namespace graze {
namespace {

Level::Wall wall_of(const State& state, ColliderIndex collider) {
    if (!state.colliders.covers(collider) || !state.colliders[collider].live || state.colliders[collider].is_area ||
        !state.bodies[state.owner(collider).body].is_fixed()) {
        return {};
    }
    const Geometry& geometry = state.geometry(collider);
    const Pose pose = world_pose_of(state, collider);
    const std::uint32_t layer = state.filter_of(collider).layer;
    Hasher hasher;
    add_geometry(hasher, geometry);
    return {hasher.add(pose.position, pose.rotation, layer).value(), bounds_at(geometry, pose), layer,
            geometry.kind() == Kind::boundary};
}

}  // namespace

void Level::look_at(const State& state, ColliderIndex collider) {
    const Wall now = wall_of(state, collider);
    const Wall before = std::exchange(walls_[collider], now);
    if (now.signature != before.signature) {
        gone_.push_back(before);
        come_.push_back(now);
    }
}

void Level::update(Core& core) {
    gone_.clear();
    come_.clear();
    changes_.clear();
    walls_.resize(std::max(walls_.size(), core.state.colliders.size()));
    std::vector<ColliderIndex>& edited = core.level_edits.colliders;
    if (std::exchange(core.level_edits.is_complete, true)) {
        // A restore can take away a collider that no step has seen.
        std::erase_if(edited, [&](ColliderIndex collider) { return !walls_.covers(collider); });
        std::sort(edited.begin(), edited.end());
        std::for_each(edited.begin(), std::unique(edited.begin(), edited.end()),
                      [&](ColliderIndex collider) { look_at(core.state, collider); });
    } else {
        for (const ColliderIndex collider : walls_.indices()) {
            look_at(core.state, collider);
        }
    }
    edited.clear();
    const auto by_signature = [](const Wall& a, const Wall& b) { return a.signature < b.signature; };
    std::sort(gone_.begin(), gone_.end(), by_signature);
    std::sort(come_.begin(), come_.end(), by_signature);
    std::set_symmetric_difference(gone_.begin(), gone_.end(), come_.begin(), come_.end(), std::back_inserter(changes_),
                                  by_signature);
}

Bounds Level::bounds(std::uint32_t mask) const {
    Bounds all = no_bounds;
    for (const Wall& wall : walls_) {
        all = (wall.layer & mask) != 0 && !wall.is_endless ? merged(all, wall.bounds) : all;
    }
    return all;
}

}  // namespace graze

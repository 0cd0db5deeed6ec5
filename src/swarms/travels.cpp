#include "swarms/travels.hpp"

namespace graze {
namespace {

/// In pixels. A respawn must not plough through all that lies on the way.
constexpr float longest_travel = 128;

}  // namespace

void Travels::note_starts(const State& state, std::span<const BodyIndex> active) {
    for (const BodyIndex body : movers_) {
        moved_[body] = 0;
    }
    starts_.resize(state.bodies.size());
    moved_.resize(state.bodies.size());
    movers_.assign(active.begin(), active.end());
    for (const BodyIndex body : movers_) {
        starts_[body] = state.objects[state.bodies[body].object].pose();
    }
}

void Travels::note_ends(const State& state) {
    const float longest = longest_travel * state.settings.pixel_size;
    std::erase_if(movers_, [&](BodyIndex body) {
        const Pose end = state.objects[state.bodies[body].object].pose();
        return end == starts_[body] || extent_of(end.position - starts_[body].position) > longest;
    });
    furthest_ = 0;
    for (const BodyIndex body : movers_) {
        moved_[body] = 1;
        const Object& object = state.objects[state.bodies[body].object];
        state.for_each_live(object, [&](ColliderIndex collider) {
            const Bounds before = state.bounds_of(collider, starts_[body]);
            const Bounds after = state.bounds_of(collider, object.pose());
            const float shift = greater(extent_of(after.min - before.min), extent_of(after.max - before.max));
            furthest_ = greater(lesser(shift, 2 * longest), furthest_);
        });
    }
}

}  // namespace graze

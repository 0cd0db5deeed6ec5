#include "queries/motion_pairs.hpp"

#include "collide/placed.hpp"
#include "queries/candidates.hpp"
#include "world/rules.hpp"

namespace graze {

MotionPairs::MotionPairs(const Core& core, const Object& object, const MotionQuery& query)
    : core_(core), object_(object), query_(query), pose_{query.from.origin, object.rotation} {
    const std::uint32_t index = core.state.bodies[object.body].object;
    const bool turned = query.from.x != object.transform.x || query.from.y != object.transform.y;
    pose_.rotation = turned ? rotation_in(query.from) : pose_.rotation;
    stretch_ = turned ? stretch_in(query.from, pose_.rotation) : Transform{};
    restretched_ = turned && !same_basis(stretch_, core.state.object_details[index].stretch());
}

void MotionPairs::gather(float reach) {
    const State& state = core_.state;
    pairs_.clear();
    points_.clear();
    state.for_each_solid(object_, [&](const Geometry& geometry, std::uint32_t collider) {
        const Collider& own = state.colliders[collider];
        if (!restretched_) {
            gather_for(geometry, own.shape_index, reach);
            return;
        }
        // A character that has just been flipped is tested before a step has baked its new scale.
        const Transform map = stretch_ * state.collider_details[collider].transform;
        if (const auto baked = bake(Geometry::of(state.forms.source(own.form)), map, state.tolerances().curve())) {
            gather_for(*baked, own.shape_index, reach);
        }
    });
    const Vec2* next = points_.begin();
    for (MotionPair& pair : pairs_) {
        pair.own.vertices = next;
        pair.own.normals = next + pair.own.count;
        next += 2 * std::size_t{pair.own.count};
    }
}

void MotionPairs::gather_for(const Geometry& own, std::uint32_t own_shape, float reach) {
    const State& state = core_.state;
    const std::uint64_t mask = object_.filter.mask;
    Indices found;
    core_.collect([&](const Traits& traits) { return (traits.is & mask) != 0; },
                  Mover{&own, pose_, query_.motion, reach}.bounds(), found);
    sort_colliders(state, found);
    for (const std::uint32_t collider : found) {
        if (is_stopped_by(state, object_, state.owner(collider)) &&
            accepts(state, query_.accept, state.colliders[collider].object)) {
            add(own, own_shape, collider, reach);
        }
    }
}

void MotionPairs::add(const Geometry& own, std::uint32_t own_shape, std::uint32_t collider, float reach) {
    const State& state = core_.state;
    const Pose frame = state.owner(collider).pose();
    const Mover mover = Mover{&own, pose_, query_.motion, reach}.seen_from(frame);
    const bool one_way = state.colliders[collider].one_way && !own.piece.is_ray();
    for_each_piece_pair(
        state.geometry(collider), mover, [&](const Piece& target, std::uint32_t index, const PlacedPiece& placed) {
            Piece piece = *placed;
            piece.radius = own.piece.radius;
            const std::uint32_t start = points_.size();
            points_.resize(start + 2 * piece.count);
            for (std::uint32_t point = 0; point < 2 * piece.count; ++point) {
                points_[start + point] = piece.vertices[point];
            }
            pairs_.push_back({target, piece, frame, collider, index, own_shape, -infinity, one_way, false});
        });
}

}  // namespace graze

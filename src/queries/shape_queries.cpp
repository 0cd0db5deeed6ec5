#include "queries/shape_queries.hpp"

#include "collide/cast.hpp"
#include "collide/point_pairs.hpp"
#include "edit/mass.hpp"
#include "queries/candidates.hpp"
#include "relations/overlaps.hpp"
#include "state/rules.hpp"

namespace graze {
namespace {

/// Calls `visit(collider, mover)` for each accepted candidate, in order, with the query's shape in its frame.
template <class Visit>
void for_each_candidate(const Core& core, const ShapeQuery& query, const QueryFilter& filter, const Visit& visit) {
    const State& state = core.state;
    QueryShape shape(query.shape, query.transform, state.tolerances().curve());
    if (!shape) {
        return;
    }
    if (query.margin < 0) {
        shape.shrink(-query.margin);
    }
    const Mover mover = shape.mover(query.motion, greater(query.margin, 0));
    Found candidates;
    find_candidates(core, filter,
                    grown(mover.bounds(), state.tolerances().sweep() + rounding_at(extent_of(mover.pose.position))),
                    candidates);
    for (const ColliderIndex collider : candidates) {
        if (accepts(state, filter.accept, state.colliders[collider].object)) {
            visit(collider, mover.seen_from(state.owner(collider).pose()));
        }
    }
}

/// Calls `visit(manifold)`, whose A is the target, for each pair of pieces that come within `margin` along the motion.
template <class Visit>
void for_each_manifold(const Geometry& target, const Mover& mover, float margin, const Visit& visit) {
    for_each_piece_pair(target, mover, [&](const Piece& piece, std::uint32_t, PlacedPiece& placed) {
        placed.sweep(mover.motion);
        if (const Manifold manifold = collide(piece, *placed, {}, margin); manifold.count > 0) {
            visit(manifold);
        }
    });
}

/// The least depth that survives the rounding of a position somewhere along the query.
float least_depth(const State& state, const ShapeQuery& query, const Mover& mover) {
    const float extent =
        greater(extent_of(query.transform.origin), extent_of(mover.pose.position)) + extent_of(query.motion);
    return state.tolerances().sweep() + rounding_at(extent) / 2;
}

/// Goes on from the first touch until the pieces overlap by a little, so that `rest_info` there finds them both.
float first_overlap(const Piece& target, const Piece& moving, Vec2 motion, const CastHit& touching, float depth,
                    float pixel) {
    const float first_step =
        lesser((0.01F * pixel + 2 * depth) / touching.approach, (0.03F * pixel + depth) / length(motion));
    for (const float steps : {1.0F, 0.25F, 2.0F, 4.0F, 8.0F, 16.0F, 32.0F, 128.0F}) {
        const float fraction = lesser(touching.fraction + first_step * steps, 1);
        if (touch(target, moving, motion * fraction)) {
            return fraction;
        }
    }
    return touching.fraction;
}

void cast_against(const Geometry& target, const Mover& mover, float depth, float pixel, CastResult& result) {
    for_each_piece_pair(target, mover, [&](const Piece& piece, std::uint32_t, PlacedPiece& placed) {
        Piece padded = *placed;
        padded.radius += depth;
        const std::optional<CastHit> hit = cast(piece, padded, mover.motion, depth, 1 + depth / length(mover.motion));
        if (!hit) {
            return;
        }
        const CastResult own{clamped(hit->fraction - 2 * depth / hit->approach, 0, 0.9999999F),
                             first_overlap(piece, *placed, mover.motion, *hit, depth, pixel)};
        placed.sweep(mover.motion);
        if (touch(piece, *placed, {})) {
            result = {lesser(own.safe, result.safe), lesser(own.unsafe, result.unsafe)};
        }
    });
}

}  // namespace

void intersect_shape(const Core& core, const ShapeQuery& query, const QueryFilter& filter,
                     std::vector<ShapeRef>& found) {
    const State& state = core.state;
    for_each_candidate(core, query, filter, [&](ColliderIndex collider, const Mover& mover) {
        if (touch(state.geometry(collider), mover)) {
            found.push_back(state.shape_ref(collider));
        }
    });
}

CastResult cast_shape(const Core& core, const ShapeQuery& query, const QueryFilter& filter) {
    const State& state = core.state;
    CastResult result;
    for_each_candidate(core, query, filter, [&](ColliderIndex collider, const Mover& mover) {
        const Geometry& target = state.geometry(collider);
        CastResult nearer = result;
        cast_against(target, mover, least_depth(state, query, mover), state.tolerances().pixel, nearer);
        if ((nearer.safe < result.safe || nearer.unsafe < result.unsafe) &&
            !touch(target, Mover{mover.geometry, mover.pose, {}, mover.margin})) {
            result = nearer;
        }
    });
    return result;
}

void collide_shape(const Core& core, const ShapeQuery& query, const QueryFilter& filter,
                   std::vector<PointPair>& points) {
    const State& state = core.state;
    for_each_candidate(core, query, filter, [&](ColliderIndex collider, const Mover& mover) {
        for_each_manifold(state.geometry(collider), mover, 0, [&](const Manifold& manifold) {
            append_points(manifold, state.owner(collider).pose(), points);
        });
    });
    sort_deepest_first(points);
}

RestInfo rest_info(const Core& core, const ShapeQuery& query, const QueryFilter& filter) {
    const State& state = core.state;
    RestInfo info;
    float least_gap = infinity;
    for_each_candidate(core, query, filter, [&](ColliderIndex collider, const Mover& mover) {
        const Object& owner = state.owner(collider);
        for_each_manifold(state.geometry(collider), mover, least_depth(state, query, mover),
                          [&](const Manifold& manifold) {
                              if (const ManifoldPoint& point = manifold.deepest(); point.gap < least_gap) {
                                  least_gap = point.gap;
                                  info = {true, state.shape_ref(collider), owner.pose() * point.on_a,
                                          rotated(owner.rotation, manifold.normal),
                                          velocity_at(state, owner, rotated(owner.rotation, point.on_a))};
                              }
                          });
    });
    return info;
}

void area_overlaps(const Core& core, ObjectIndex object, std::vector<ObjectId>& found) {
    const State& state = core.state;
    const std::uint64_t mask = state.objects[object].filter.mask;
    const std::uint64_t seeks = mask | mask << 32;
    state.for_each_live(state.objects[object], [&](ColliderIndex own) {
        Found candidates;
        core.collect([&](const Traits& traits) { return (traits.is & seeks) != 0; }, state.bounds[own], candidates);
        for (const ColliderIndex other : candidates) {
            const Collider& it = state.colliders[other];
            if ((it.is & seeks) != 0 && it.object != object &&
                !is_blind_to(state, state.objects[object], state.objects[it.object]) &&
                shapes_meet(state, own, other)) {
                found.push_back(state.id_of(it.object));
            }
        }
    });
    std::sort(found.begin(), found.end());
    found.erase(std::unique(found.begin(), found.end()), found.end());
}

}  // namespace graze

#include "queries/shape_queries.hpp"

#include "collide/cast.hpp"
#include "collide/point_pairs.hpp"
#include "edit/mass.hpp"
#include "queries/candidates.hpp"
#include "relations/overlaps.hpp"
#include "state/frames.hpp"
#include "state/rules.hpp"

namespace graze {
namespace {

/// A query's shape in the world, with the circles that settle most candidates.
class Probe {
public:
    Probe(const State& state, const ShapeQuery& query) : shape_(query.shape, query.transform) {
        if (!shape_) {
            return;
        }
        if (query.margin < 0) {
            shape_.shrink(-query.margin);
        }
        mover_ = shape_.mover(query.motion, greater(query.margin, 0));
        center_ = mover_.pose * mover_.geometry->center;
        const float reach = mover_.geometry->outer_radius + mover_.margin;
        doubt_ = 2 * state.tolerances().sweep() + 8 * rounding_at(extent_of(center_) + reach + extent_of(query.motion));
        reach_ = reach + doubt_;
    }

    explicit operator bool() const { return static_cast<bool>(shape_); }
    [[nodiscard]] const Mover& mover() const { return mover_; }

    /// Within the first `share` of its motion.
    [[nodiscard]] bool may_meet(const Collider& other, float share = 1) const {
        const float both = reach_ + other.outer_radius * 1.00001F;
        const Vec2 apart = other.center - center_;
        return length_squared(apart - closest_on_segment({}, mover_.motion * share, apart)) <= both * both;
    }

    [[nodiscard]] bool surely_meets(const Collider& other) const {
        const float own = mover_.geometry->inner_radius;
        const float both = own + mover_.margin + other.inner_radius * 0.99999F - doubt_;
        return lesser(lesser(own, other.inner_radius), both) > 0 &&
               length_squared(other.center - center_) < both * both;
    }

private:
    QueryShape shape_;
    Mover mover_;
    Vec2 center_;
    float reach_ = 0;
    float doubt_ = 0;
};

/// Calls `visit(collider)` for each candidate, in order, until it returns false.
template <class Visit>
void visit_near(const Core& core, const Probe& probe, const QueryFilter& filter, const Visit& visit) {
    if (probe) {
        const Mover& mover = probe.mover();
        const float doubt = core.state.tolerances().sweep() + rounding_at(extent_of(mover.pose.position));
        visit_candidates(
            core, filter, grown(mover.bounds(), doubt), [&](const Collider& it) { return probe.may_meet(it); }, visit);
    }
}

/// Calls `visit(collider, mover)` for each accepted candidate, in order, with the query's shape in its frame.
template <class Visit>
void for_each_candidate(const Core& core, const ShapeQuery& query, const QueryFilter& filter, const Visit& visit) {
    const State& state = core.state;
    const Probe probe(state, query);
    visit_near(core, probe, filter, [&](ColliderIndex collider) {
        if (accepts(state, filter.accept, state.colliders[collider].object)) {
            visit(collider, mover_against(state, collider, probe.mover()));
        }
        return true;
    });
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
    const Probe probe(state, query);
    visit_near(core, probe, filter, [&](ColliderIndex collider) {
        const Collider& it = state.colliders[collider];
        if (found.size() < filter.max_results &&
            (probe.surely_meets(it) ||
             touch(state.geometry(collider), mover_against(state, collider, probe.mover()))) &&
            accepts(state, filter.accept, it.object)) {
            found.push_back(state.shape_ref(collider));
        }
        return found.size() < filter.max_results;
    });
}

CastResult cast_shape(const Core& core, const ShapeQuery& query, const QueryFilter& filter) {
    const State& state = core.state;
    CastResult result;
    const Probe probe(state, query);
    visit_near(core, probe, filter, [&](ColliderIndex collider) {
        const Collider& it = state.colliders[collider];
        if (!probe.may_meet(it, result.unsafe) || !accepts(state, filter.accept, it.object)) {
            return true;
        }
        const Mover mover = mover_against(state, collider, probe.mover());
        const Geometry& target = state.geometry(collider);
        CastResult nearer = result;
        cast_against(target, mover, least_depth(state, query, mover), state.tolerances().pixel, nearer);
        if ((nearer.safe < result.safe || nearer.unsafe < result.unsafe) &&
            !touch(target, Mover{mover.geometry, mover.pose, {}, mover.margin})) {
            result = nearer;
        }
        return true;
    });
    return result;
}

void collide_shape(const Core& core, const ShapeQuery& query, const QueryFilter& filter,
                   std::vector<PointPair>& points) {
    const State& state = core.state;
    for_each_candidate(core, query, filter, [&](ColliderIndex collider, const Mover& mover) {
        for_each_manifold(state.geometry(collider), mover, 0, [&](const Manifold& manifold) {
            append_points(manifold, world_pose_of(state, collider), points);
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
        const auto keep_deeper = [&](const Manifold& manifold) {
            if (const ManifoldPoint& point = manifold.deepest(); point.gap < least_gap) {
                const Vec2 arm = arm_to(state, collider, point.on_a);
                least_gap = point.gap;
                info = {true, state.shape_ref(collider), owner.transform.origin + arm,
                        rotated(world_pose_of(state, collider).rotation, manifold.normal),
                        velocity_at(state, owner, arm)};
            }
        };
        for_each_manifold(state.geometry(collider), mover, least_depth(state, query, mover), keep_deeper);
    });
    return info;
}

void area_overlaps(const Core& core, ObjectIndex object, std::vector<ObjectId>& found) {
    const State& state = core.state;
    state.for_each_live(state.objects[object], [&](ColliderIndex own) {
        const std::uint64_t mask = state.filter_of(own).mask;
        const std::uint64_t seeks = mask | mask << 32;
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

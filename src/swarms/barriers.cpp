#include "swarms/barriers.hpp"

#include "state/frames.hpp"

namespace graze {
namespace {

/// To a member, a separation ray is the segment that it looks like.
Piece solid(Piece piece) {
    piece.kind = piece.is_ray() ? Kind::convex : piece.kind;
    return piece;
}

Piece circle_of(float radius) {
    static constexpr Vec2 origin;
    return {&origin, &origin, 1, radius};
}

}  // namespace

Gap Barrier::gap_to(Vec2 center, float radius) const {
    const Separation apart =
        separation(solid(*geometry->piece_at(piece)), circle_of(radius), to_local(pose, center), Corners::exact);
    return {apart.distance, rotated(pose.rotation, apart.normal)};
}

std::optional<CastHit> Barrier::cast(Vec2 center, float radius, Vec2 motion, float depth) const {
    std::optional<CastHit> hit = graze::cast(solid(*geometry->piece_at(piece)), circle_of(radius),
                                             unrotated(pose.rotation, motion), depth, 1, to_local(pose, center));
    if (hit) {
        hit->normal = rotated(pose.rotation, hit->normal);
    }
    return hit;
}

float Barrier::reach_beyond(Vec2 point, Vec2 direction) const {
    const HeldPiece held = geometry->piece_at(piece);
    const Vec2 local = unrotated(pose.rotation, direction);
    return held->kind == Kind::boundary
               ? infinity
               : reach_along(*held, local) + held->skin_along(local) - dot(point - pose.position, direction);
}

void add_pieces(const State& state, ColliderIndex collider, const Bounds& region, Barriers& barriers) {
    const Geometry& geometry = state.geometry(collider);
    const Pose pose = world_pose_of(state, collider);
    if (!geometry.segments) {
        barriers.push_back({&geometry, pose, collider, 0});
        return;
    }
    const Bounds local = grown(bounds_at(moved(region, -pose.position), inverse({{}, pose.rotation})),
                               rounding_at(extent_of(pose.position)));
    geometry.segments->search([&](const Bounds& box) { return overlap(box, local); },
                              [&](std::uint32_t piece) {
                                  barriers.push_back({&geometry, pose, collider, piece});
                              });
}

bool circle_meets(const Geometry& geometry, Vec2 center, float radius) {
    bool meets = false;
    geometry.for_each_piece(grown({center, center}, radius), [&](const Piece& piece, std::uint32_t) {
        meets = meets || separation(solid(piece), circle_of(radius), center, Corners::exact).distance <= 0;
    });
    return meets;
}

void Surroundings::search(const Bounds& region) {
    const State& state = core_.state;
    constexpr float cells_ahead = 12;
    searched_ = grown(region, cell_);
    searched_.max.x += cells_ahead * cell_;
    const std::uint64_t layers = wanted_.mask | (wanted_.areas ? std::uint64_t{wanted_.mask} << 32 : 0);
    const float furthest = wanted_.travels != nullptr ? wanted_.travels->furthest() : 0;
    const auto is_wanted = [&](const Traits& traits) {
        return (traits.is & layers) != 0 && (!wanted_.fixed_only || traits.category == Category::fixed);
    };
    Found found;
    core_.collect(is_wanted, grown(searched_, furthest), found);
    std::sort(found.begin(), found.end());
    near_.clear();
    for (const ColliderIndex collider : found) {
        if ((state.colliders[collider].is & layers) != 0) {
            const float travel = furthest > 0 && wanted_.travels->has_moved(state.owner(collider).body) ? furthest : 0;
            near_.push_back({grown(state.bounds[collider], travel), collider, travel});
        }
    }
}

std::span<const Barrier> Surroundings::gather(const Bounds& region) {
    barriers_.clear();
    if (!is_empty(region)) {
        for (const Near& it : near_) {
            if (overlap(it.bounds, region)) {
                add_pieces(core_.state, it.collider, grown(region, it.travel), barriers_);
            }
        }
    }
    return barriers_;
}

bool Surroundings::is_way_clear(Vec2 from, Vec2 to, float radius) {
    const Bounds region = grown(merged({from, from}, to), radius);
    if (is_empty(region)) {
        return true;
    }
    const Vec2 way = to - from;
    const float width = radius * length(way);
    const float depth = core_.state.tolerances().sweep();
    const auto stops = [&](const Barrier& it) { return it.cast(from, radius, way, depth).has_value(); };
    return std::none_of(near_.begin(), near_.end(), [&](const Near& it) {
        const Vec2 low = greater(it.bounds.min, region.min);
        const Vec2 half = (lesser(it.bounds.max, region.max) - low) / 2;
        const float reach_across = std::abs(way.x) * half.y + std::abs(way.y) * half.x;
        if (half.x < 0 || half.y < 0 || std::abs(cross(way, low - from + half)) > reach_across + width) {
            return false;
        }
        barriers_.clear();
        add_pieces(core_.state, it.collider, region, barriers_);
        return std::any_of(barriers_.begin(), barriers_.end(), stops);
    });
}

}  // namespace graze

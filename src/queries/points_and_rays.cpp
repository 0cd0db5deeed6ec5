#include "queries/points_and_rays.hpp"

#include <numeric>

#include "base/platform.hpp"
#include "geometry/probe.hpp"
#include "queries/candidates.hpp"

namespace graze {
namespace {

constexpr std::uint32_t rays_per_slice = 128;

GRAZE_ALWAYS_INLINE std::optional<SurfaceHit> trace(const State& state, const Ray& ray, const QueryFilter& filter,
                                                    ColliderIndex index, ObjectIndex owner, FormIndex form) {
    const Object& object = state.objects[owner];
    if ((state.filter_of(index, object).layer & filter.mask) == 0 || !accepts(state, filter.accept, owner)) {
        return std::nullopt;
    }
    // A ray changes frames as a pose does.
    const Pose seen = state.seen_by(index, relative(object.pose(), {ray.from, ray.to - ray.from}));
    const std::optional<SurfaceHit> hit = trace(state.forms[form], seen.position, seen.rotation);
    return hit && (ray.hit_from_inside || hit->normal != Vec2{}) ? hit : std::nullopt;
}

RayHit describe(const State& state, const Ray& ray, ColliderIndex collider, ObjectIndex owner, const SurfaceHit& hit) {
    const Object& object = state.objects[owner];
    const std::uint32_t shape = object.colliders.size == 1 ? 0 : state.colliders[collider].shape_index;
    return {true,
            {state.id_of(owner), object.user_data, shape},
            ray.from + (ray.to - ray.from) * hit.fraction,
            rotated(state.geometry_at(collider, object.pose()).rotation, hit.normal),
            hit.fraction};
}

struct AllHits : RaySearch {
    const State& state;
    const QueryFilter& filter;
    const Ray& ray;
    std::vector<RayHit>& hits;

    void try_collider(ColliderIndex index) {
        const auto [owner, form] = links[index];
        if (const std::optional<SurfaceHit> hit = trace(state, ray, filter, index, owner, form)) {
            hits.push_back(describe(state, ray, index, owner, *hit));
        }
    }
};

struct NearestHit : RaySearch {
    const State& state;
    const QueryFilter& filter;
    const Ray& ray;
    ColliderIndex collider = ColliderIndex::none;
    SurfaceHit best{infinity};

    /// Ties go to a hit from inside, then to the lower object and shape, so the index's order does not show.
    [[nodiscard]] bool is_better(const SurfaceHit& hit, ColliderIndex other) const {
        if (hit.fraction != best.fraction) {
            return hit.fraction < best.fraction;
        }
        const auto rank = [&](const SurfaceHit& it, ColliderIndex index) {
            return std::tuple(it.normal != Vec2{}, state.colliders[index].object, state.colliders[index].shape_index);
        };
        return rank(hit, other) < rank(best, collider);
    }

    void try_collider(ColliderIndex index) {
        const auto [owner, form] = links[index];
        const std::optional<SurfaceHit> hit = trace(state, ray, filter, index, owner, form);
        if (hit && is_better(*hit, index)) {
            best = *hit;
            collider = index;
            limit = best.fraction + 1e-5F;
        }
    }
};

/// Makes a search of that kind, and runs it.
template <class Search, class... Rest>
Search search_along(const Core& core, const Ray& ray, const QueryFilter& filter, Category last, Rest&... rest) {
    const auto visit = [](RaySearch& search, ColliderIndex item) { static_cast<Search&>(search).try_collider(item); };
    Search search{
        {ray.from, ray.to - ray.from, 1, visit, {}, core.state.objects.data()}, core.state, filter, ray, rest...};
    core.index.trace(
        core.state.bounds, [&](const Traits& traits) { return admits(filter, traits) && traits.category <= last; },
        search);
    return search;
}

/// Lists the shapes near `region` for which `meets(collider)` holds.
template <class Meets>
void list_shapes(const Core& core, const Bounds& region, const QueryFilter& filter, const Meets& meets,
                 std::vector<ShapeRef>& found) {
    const State& state = core.state;
    const auto visit = [&](ColliderIndex collider) {
        if (meets(collider) && accepts(state, filter.accept, state.colliders[collider].object)) {
            found.push_back(state.shape_ref(collider));
        }
        return found.size() < filter.max_results;
    };
    if (filter.max_results > 0) {
        visit_candidates(
            core, filter, region, [](const Collider&) { return true; }, visit);
    }
}

/// The rays' places, ordered by where they start on a coarse grid, so that those in a row meet the same nodes and
/// objects in the cache. A counting sort.
std::vector<std::uint32_t> order_by_start(std::span<const Ray> rays) {
    constexpr std::uint32_t side = 64;
    Bounds all = no_bounds;
    for (const Ray& ray : rays) {
        all = merged(all, ray.from);
    }
    const float scale = (side - 1) / greater(extent_of(all.max - all.min), 1e-6F);
    const auto cell_of = [&](const Ray& ray) {
        const Vec2 cell = (ray.from - all.min) * scale;
        return static_cast<std::uint32_t>(cell.y) * side + static_cast<std::uint32_t>(cell.x);
    };
    std::vector<std::uint32_t> starts(side * side);
    for (const Ray& ray : rays) {
        ++starts[cell_of(ray)];
    }
    std::exclusive_scan(starts.begin(), starts.end(), starts.begin(), 0U);
    std::vector<std::uint32_t> order(rays.size());
    for (std::uint32_t place = 0; place < rays.size(); ++place) {
        order[starts[cell_of(rays[place])]++] = place;
    }
    return order;
}

}  // namespace

void intersect_point(const Core& core, Vec2 point, const QueryFilter& filter, std::vector<ShapeRef>& found) {
    const State& state = core.state;
    const auto holds_point = [&](ColliderIndex collider) {
        const Vec2 local = state.seen_by(collider, {to_local(state.owner(collider).pose(), point)}).position;
        return contains(state.geometry(collider), local);
    };
    list_shapes(core, {point, point}, filter, holds_point, found);
}

void intersect_bounds(const Core& core, const Bounds& bounds, const QueryFilter& filter, std::vector<ShapeRef>& found) {
    const State& state = core.state;
    const auto meets = [&](ColliderIndex it) { return overlap(state.bounds_of(it, state.owner(it).pose()), bounds); };
    list_shapes(core, bounds, filter, meets, found);
}

RayHit intersect_ray(const Core& core, const Ray& ray, const QueryFilter& filter, Category last) {
    const auto search = search_along<NearestHit>(core, ray, filter, last);
    if (search.collider == ColliderIndex::none) {
        return {};
    }
    return describe(core.state, ray, search.collider, search.links[search.collider].owner, search.best);
}

void cast_ray_all(const Core& core, const Ray& ray, const QueryFilter& filter, std::vector<RayHit>& hits) {
    search_along<AllHits>(core, ray, filter, Category::area, hits);
    std::ranges::sort(hits, {}, [](const RayHit& it) {
        return std::tuple(it.fraction, it.normal != Vec2{}, it.shape.object, it.shape.shape);
    });
    hits.resize(std::min<std::size_t>(hits.size(), filter.max_results));
}

void intersect_rays(const Core& core, const Threads& threads, std::span<const Ray> rays, const QueryFilter& filter,
                    std::span<RayHit> hits) {
    const bool are_many = rays.size() > 16 * std::size_t{rays_per_slice};
    const std::vector<std::uint32_t> order = are_many ? order_by_start(rays) : std::vector<std::uint32_t>();
    threads.run(are_many && !filter.accept, [&](Team& team) {
        team.for_each(rays.size(), rays_per_slice, [&](Slice slice) {
            for (std::uint32_t index = slice.begin; index < slice.end; ++index) {
                const std::uint32_t place = are_many ? order[index] : index;
                if (constexpr std::uint32_t ahead = 4; index + ahead < order.size()) {
                    prefetch(&rays[order[index + ahead]]);
                    prefetch(&hits[order[index + ahead]]);
                }
                hits[place] = intersect_ray(core, rays[place], filter);
            }
        });
    });
}

}  // namespace graze

#include "geometry/probe.hpp"
#include "graze/world.hpp"
#include "queries/candidates.hpp"

namespace graze {
namespace {

constexpr std::uint32_t rays_per_slice = 128;

struct NearestHit : RaySearch {
    const State& state;
    const QueryFilter& filter;
    bool hit_from_inside;
    std::uint32_t collider = no_index;
    SurfaceHit best{infinity};

    /// Ties go to a hit from inside, then to the lower object and shape, so the index's order does not show.
    [[nodiscard]] bool is_better(const SurfaceHit& hit, std::uint32_t other) const {
        if (hit.fraction != best.fraction) {
            return hit.fraction < best.fraction;
        }
        const auto rank = [&](const SurfaceHit& it, std::uint32_t index) {
            return std::tuple(it.normal != Vec2{}, state.colliders[index].object, state.colliders[index].shape_index);
        };
        return rank(hit, other) < rank(best, collider);
    }

    void try_collider(std::uint32_t index) {
        const auto [owner, form] = links[index];
        const Object& object = state.objects[owner];
        if ((object.filter.layer & filter.mask) == 0 || !accepts(state, filter.accept, owner)) {
            return;
        }
        const std::optional<SurfaceHit> hit =
            trace(state.forms[form], to_local(object.pose(), from), unrotated(object.rotation, along));
        if (hit && (hit_from_inside || hit->normal != Vec2{}) && is_better(*hit, index)) {
            best = *hit;
            collider = index;
            limit = best.fraction + 1e-5F;
        }
    }
};

RayHit nearest_hit(const Core& core, const Ray& ray, const QueryFilter& filter) {
    const auto visit = [](RaySearch& search, std::uint32_t item) {
        static_cast<NearestHit&>(search).try_collider(item);
    };
    NearestHit search{{ray.from, ray.to - ray.from, 1, visit, nullptr, core.state.objects.data()},
                      core.state,
                      filter,
                      ray.hit_from_inside};
    core.index.trace(
        core.state.bounds, [&](const Traits& traits) { return admits(filter, traits); }, search);
    if (search.collider == no_index) {
        return {};
    }
    const State& state = core.state;
    const std::uint32_t owner = search.links[search.collider].owner;
    const Object& object = state.objects[owner];
    const std::uint32_t shape = object.colliders.size == 1 ? 0 : state.colliders[search.collider].shape_index;
    return {true,
            {state.id_of(owner), object.user_data, shape},
            ray.from + search.along * search.best.fraction,
            rotated(object.rotation, search.best.normal),
            search.best.fraction};
}

bool is_finite(const Ray& ray) {
    return is_finite(ray.from) && is_finite(ray.to);
}

}  // namespace

Status World::intersect_point(Vec2 point, const QueryFilter& filter, std::vector<ShapeRef>& found) const {
    found.clear();
    if (!is_finite(point)) {
        return Error{ErrorCode::not_finite, __func__, "the point is not finite"};
    }
    const State& state = core_->state;
    Indices candidates;
    find_candidates(*core_, filter, {point, point}, candidates);
    for (const std::uint32_t collider : candidates) {
        if (contains(state.geometry(collider), to_local(state.owner(collider).pose(), point)) &&
            accepts(state, filter.accept, state.colliders[collider].object)) {
            found.push_back(state.shape_ref(collider));
        }
    }
    return {};
}

Result<RayHit> World::intersect_ray(const Ray& ray, const QueryFilter& filter) const {
    if (!is_finite(ray)) {
        return Error{ErrorCode::not_finite, __func__, "an end of the ray is not finite"};
    }
    return nearest_hit(*core_, ray, filter);
}

Status World::intersect_rays(std::span<const Ray> rays, const QueryFilter& filter, std::span<RayHit> hits) const {
    if (rays.size() != hits.size()) {
        return Error{ErrorCode::size_mismatch, __func__, "there must be as many hits as rays"};
    }
    if (!std::all_of(rays.begin(), rays.end(), [](const Ray& ray) { return is_finite(ray); })) {
        return Error{ErrorCode::not_finite, __func__, "an end of a ray is not finite"};
    }
    core_->threads.run(rays.size() > 16 * std::size_t{rays_per_slice} && !filter.accept, [&](Team& team) {
        team.for_each(rays.size(), rays_per_slice, [&](Slice slice) {
            for (std::uint32_t index = slice.begin; index < slice.end; ++index) {
                hits[index] = nearest_hit(*core_, rays[index], filter);
            }
        });
    });
    return {};
}

}  // namespace graze

/// `World`'s queries.

#include <algorithm>

#include "api/checks.hpp"
#include "api/engine.hpp"
#include "queries/explain.hpp"
#include "queries/motion_test.hpp"
#include "queries/points_and_rays.hpp"
#include "queries/shape_queries.hpp"

namespace graze {
namespace {

bool is_finite(const Ray& ray) {
    return is_finite(ray.from) && is_finite(ray.to);
}

Status check(const Ray& ray, const char* call) {
    return require(is_finite(ray), ErrorCode::not_finite, call, "an end of the ray is not finite");
}

Status check(const ShapeQuery& query, const char* call) {
    return require_finite(call, "the transform, the motion or the margin is not finite", query.transform, query.motion,
                          query.margin);
}

template <class Query>
Status run_if(const Status& status, const Query& query) {
    if (status) {
        query();
    }
    return status;
}

}  // namespace

Result<MotionResult> World::test_motion(ObjectId body, const MotionQuery& query) const {
    if (!is_finite(query.from) || !is_finite(query.motion) || !is_finite(query.margin)) {
        return failure(ErrorCode::not_finite, __func__, "the transform, the motion or the margin is not finite");
    }
    return with<Result<MotionResult>>(find_body(core_->state, body, __func__), [&](BodyIndex) {
        return graze::test_motion(*core_, core_->state.objects[index_of(body)], query);
    });
}

Result<Explanation> World::explain(ObjectId a, ObjectId b, const ExplanationNames& names,
                                   const World* world_of_b) const {
    const State& first = core_->state;
    const State& second = world_of_b == nullptr ? first : world_of_b->core_->state;
    const Status status = all_of(
        {find_object(first, a, __func__), find_object(second, b, __func__),
         require(&first != &second || a != b, ErrorCode::out_of_range, __func__, "both ids name the same object")});
    if (!status) {
        return status.error();
    }
    return graze::explain(first, index_of(a), second, index_of(b), names);
}

Status World::intersect_point(Vec2 point, const QueryFilter& filter, std::vector<ShapeRef>& found) const {
    found.clear();
    if (!is_finite(point)) {
        return failure(ErrorCode::not_finite, __func__, "the point is not finite");
    }
    graze::intersect_point(*core_, point, filter, found);
    return {};
}

Result<RayHit> World::intersect_ray(const Ray& ray, const QueryFilter& filter) const {
    if (const Status status = check(ray, __func__); !status) {
        return status.error();
    }
    return graze::intersect_ray(*core_, ray, filter);
}

std::optional<RayHit> World::cast_ray(const Ray& ray, const QueryFilter& filter) const {
    const RayHit hit = check(ray, __func__) ? graze::intersect_ray(*core_, ray, filter) : RayHit{};
    return hit.hit ? std::optional(hit) : std::nullopt;
}

Status World::cast_ray_all(const Ray& ray, const QueryFilter& filter, std::vector<RayHit>& hits) const {
    hits.clear();
    return run_if(check(ray, __func__), [&] { graze::cast_ray_all(*core_, ray, filter, hits); });
}

Status World::intersect_bounds(const Bounds& bounds, const QueryFilter& filter, std::vector<ShapeRef>& found) const {
    found.clear();
    const Bounds upright = merged({bounds.min, bounds.min}, bounds.max);
    return run_if(require_finite(__func__, "a corner is not finite", bounds.min, bounds.max),
                  [&] { graze::intersect_bounds(*core_, upright, filter, found); });
}

Status World::intersect_rays(std::span<const Ray> rays, const QueryFilter& filter, std::span<RayHit> hits) const {
    if (rays.size() != hits.size()) {
        return failure(ErrorCode::size_mismatch, __func__, "there must be as many hits as rays");
    }
    if (!std::all_of(rays.begin(), rays.end(), [](const Ray& ray) { return is_finite(ray); })) {
        return failure(ErrorCode::not_finite, __func__, "an end of a ray is not finite");
    }
    graze::intersect_rays(*core_, core_->threads, rays, filter, hits);
    return {};
}

Status World::intersect_shape(const ShapeQuery& query, const QueryFilter& filter, std::vector<ShapeRef>& found) const {
    found.clear();
    return run_if(check(query, __func__), [&] { graze::intersect_shape(*core_, query, filter, found); });
}

Result<CastResult> World::cast_shape(const ShapeQuery& query, const QueryFilter& filter) const {
    const Status status = check(query, __func__);
    return status ? Result(graze::cast_shape(*core_, query, filter)) : status.error();
}

Status World::collide_shape(const ShapeQuery& query, const QueryFilter& filter, std::vector<PointPair>& points) const {
    points.clear();
    return run_if(check(query, __func__), [&] { graze::collide_shape(*core_, query, filter, points); });
}

Result<RestInfo> World::rest_info(const ShapeQuery& query, const QueryFilter& filter) const {
    const Status status = check(query, __func__);
    return status ? Result(graze::rest_info(*core_, query, filter)) : status.error();
}

Status World::area_overlaps(ObjectId area, std::vector<ObjectId>& found) const {
    found.clear();
    return run_if(find_area(core_->state, area, __func__),
                  [&] { graze::area_overlaps(*core_, index_of(area), found); });
}

}  // namespace graze

#pragma once

/// `World`'s queries of the same names. Their arguments have been checked.

#include "base/team.hpp"
#include "graze/queries.hpp"
#include "state/core.hpp"

namespace graze {

void intersect_point(const Core& core, Vec2 point, const QueryFilter& filter, std::vector<ShapeRef>& found);
/// It looks at no category after `last`.
RayHit intersect_ray(const Core& core, const Ray& ray, const QueryFilter& filter, Category last = Category::area);
void cast_ray_all(const Core& core, const Ray& ray, const QueryFilter& filter, std::vector<RayHit>& hits);
void intersect_bounds(const Core& core, const Bounds& bounds, const QueryFilter& filter, std::vector<ShapeRef>& found);
void intersect_rays(const Core& core, const Threads& threads, std::span<const Ray> rays, const QueryFilter& filter,
                    std::span<RayHit> hits);

}  // namespace graze

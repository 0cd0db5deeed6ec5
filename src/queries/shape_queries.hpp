#pragma once

/// `World`'s queries of the same names. Their arguments have been checked, and their vectors emptied.

#include "graze/queries.hpp"
#include "state/core.hpp"

namespace graze {

void intersect_shape(const Core& core, const ShapeQuery& query, const QueryFilter& filter,
                     std::vector<ShapeRef>& found);
CastResult cast_shape(const Core& core, const ShapeQuery& query, const QueryFilter& filter);
void collide_shape(const Core& core, const ShapeQuery& query, const QueryFilter& filter,
                   std::vector<PointPair>& points);
RestInfo rest_info(const Core& core, const ShapeQuery& query, const QueryFilter& filter);
void area_overlaps(const Core& core, ObjectIndex object, std::vector<ObjectId>& found);

}  // namespace graze

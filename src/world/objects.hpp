#pragma once

/// Edits of bodies and areas. Their arguments have been checked.

#include "world/core.hpp"

namespace graze {

/// Takes a slot, and starts its generation. The object is disabled, and has no shapes.
std::uint32_t take_object(Core& core);
std::uint32_t create_area(Core& core, const AreaDef& def);
std::uint32_t create_body(Core& core, const BodyDef& def);
/// Makes `object`, which is fresh, like the object `original` of another state, but for joints and exceptions.
void copy_object(Core& core, std::uint32_t object, const State& source, std::uint32_t original);
void destroy_object(Core& core, std::uint32_t object);

void set_enabled(Core& core, std::uint32_t object, bool enabled);
void set_filter(Core& core, std::uint32_t object, Filter filter);
/// Follows the edits of colliders.hpp.
void shapes_changed(Core& core, std::uint32_t object);

/// As `World::set_transform`.
void set_transform(Core& core, std::uint32_t object, const Transform& transform);
/// Stores the transform and bakes its stretch. Colliders and the solver's rows are left to the caller.
void store_transform(Core& core, std::uint32_t object, const Transform& transform);

AreaSettings area_settings(const State& state, std::uint32_t area);
void set_area_settings(Core& core, std::uint32_t area, const AreaSettings& settings);

}  // namespace graze

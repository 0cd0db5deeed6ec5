#pragma once

/// Edits of bodies and areas. Their arguments have been checked.

#include "state/core.hpp"

namespace graze {

/// Takes a slot, and starts its generation. The object is disabled, and has no shapes.
ObjectIndex take_object(Core& core);
ObjectIndex create_area(Core& core, const AreaDef& def);
ObjectIndex create_body(Core& core, const BodyDef& def);
/// Makes `object`, which is fresh, like the object `original` of another state, but for joints and exceptions.
void copy_object(Core& core, ObjectIndex object, const State& source, ObjectIndex original);
void destroy_object(Core& core, ObjectIndex object);

void set_enabled(Core& core, ObjectIndex object, bool enabled);
void set_user_data(State& state, ObjectIndex object, std::uint64_t user_data);
void set_filter(Core& core, ObjectIndex object, Filter filter);

AreaSettings area_settings(const State& state, ObjectIndex area);
/// Leaves the colliders to the caller.
void store_overrides(State& state, ObjectIndex area, const AreaOverrides& overrides);
void set_area_settings(Core& core, ObjectIndex area, const AreaSettings& settings);

}  // namespace graze

#pragma once

/// The singleton's methods for many rays or positions in one call.

#include "binding/containers.hpp"

namespace graze::gd {

[[nodiscard]] Dictionary intersect_rays(Rid space, const PackedVector2Array& from, const PackedVector2Array& to,
                                        std::uint32_t mask, bool collide_with_areas);
void set_positions(const TypedArray<Rid>& objects, const PackedVector2Array& positions);
[[nodiscard]] PackedVector2Array get_positions(const TypedArray<Rid>& objects);
void set_velocities(const TypedArray<Rid>& bodies, const PackedVector2Array& velocities);

}  // namespace graze::gd

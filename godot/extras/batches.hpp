#pragma once

/// The singleton's methods for many rays or positions in one call.

#include "binding/containers.hpp"

namespace graze::gd {

[[nodiscard]] Dictionary intersect_rays(Rid space, const PackedVector2Array& from, const PackedVector2Array& to,
                                        std::uint32_t mask);
void set_positions(const TypedArray<Rid>& objects, const PackedVector2Array& positions);
[[nodiscard]] PackedVector2Array get_positions(const TypedArray<Rid>& objects);

}  // namespace graze::gd

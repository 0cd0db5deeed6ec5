#pragma once

/// The little arithmetic that the nodes and their editor need.

#include <cmath>
#include <optional>

#include "binding/values.hpp"
#include "graze/limits.hpp"

namespace graze::gd {

inline Bounds corners(const Rect2& rect) {
    return {rect.position, rect.position + rect.size};
}

inline float distance(Vec2 a, Vec2 b) {
    return std::hypot(a.x - b.x, a.y - b.y);
}

/// False for what the library would refuse as not finite.
inline bool is_usable(float value) {
    return std::abs(value) <= max_magnitude;
}

/// Empty for a singular map.
inline std::optional<Transform> inverse_of(const Transform& map) {
    const float area = map.x.x * map.y.y - map.x.y * map.y.x;
    if (!std::isnormal(area)) {
        return std::nullopt;
    }
    const Transform basis{Vec2{map.y.y, -map.x.y} / area, Vec2{-map.y.x, map.x.x} / area, {}};
    return basis * Transform::at(-map.origin);
}

}  // namespace graze::gd

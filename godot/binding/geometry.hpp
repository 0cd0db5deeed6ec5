#pragma once

/// The little arithmetic that the add-on does itself.

#include <cmath>
#include <optional>

#include "binding/values.hpp"
#include "graze/limits.hpp"

namespace graze::gd {

inline Bounds corners(const Rect2& rect) {
    return {rect.position, rect.position + rect.size};
}

inline Bounds including(const Bounds& box, Vec2 point) {
    return {{std::min(box.min.x, point.x), std::min(box.min.y, point.y)},
            {std::max(box.max.x, point.x), std::max(box.max.y, point.y)}};
}

/// The nearest point of `box`.
inline Vec2 confined(Vec2 point, const Bounds& box) {
    return {std::min(std::max(point.x, box.min.x), box.max.x), std::min(std::max(point.y, box.min.y), box.max.y)};
}

/// Not `hypot`, whose last bit differs between platforms.
inline float distance(Vec2 a, Vec2 b) {
    const Vec2 span = a - b;
    return std::sqrt(span.x * span.x + span.y * span.y);
}

/// The greater of the sizes of the two coordinates.
inline float extent_of(Vec2 v) {
    return std::max(std::abs(v.x), std::abs(v.y));
}

/// By the library's rule, for the values that it never sees.
inline bool is_finite(float value) {
    return std::abs(value) <= max_magnitude;
}

inline bool is_finite(Vec2 value) {
    return is_finite(value.x) && is_finite(value.y);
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

/// A frame with no inverse has flattened its body, so any point will do.
inline Vec2 to_local(const Transform& frame, Vec2 point) {
    const std::optional<Transform> inverse = inverse_of({frame.x, frame.y, {}});
    const Vec2 local = inverse ? *inverse * (point - frame.origin) : Vec2{};
    return is_finite(local) ? local : Vec2{};
}

}  // namespace graze::gd

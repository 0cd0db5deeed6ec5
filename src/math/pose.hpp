#pragma once

#include "math/vector.hpp"

namespace graze {

/// A rigid transform. Scale and skew are baked into geometry instead.
struct Pose {
    Vec2 position;
    Vec2 rotation{1, 0};

    friend constexpr bool operator==(const Pose&, const Pose&) = default;
};

constexpr Vec2 operator*(const Pose& pose, Vec2 point) {
    return rotated(pose.rotation, point) + pose.position;
}
/// `inner`, which is given in the coordinates of `outer`, in those that `outer` is given in.
constexpr Pose operator*(const Pose& outer, const Pose& inner) {
    return {outer * inner.position, rotated(outer.rotation, inner.rotation)};
}

constexpr Vec2 to_local(const Pose& pose, Vec2 point) {
    return unrotated(pose.rotation, point - pose.position);
}

/// `pose` as seen from `frame`. Subtracting first keeps the precision of nearby poses far from the origin.
constexpr Pose relative(const Pose& frame, const Pose& pose) {
    return {to_local(frame, pose.position), unrotated(frame.rotation, pose.rotation)};
}
constexpr Pose inverse(const Pose& pose) {
    return relative(pose, {});
}
constexpr Transform to_transform(const Pose& pose) {
    return {pose.rotation, perpendicular(pose.rotation), pose.position};
}

/// The rotation that `map` gives its x axis.
inline Vec2 rotation_in(const Transform& map) {
    const float square = length_squared(map.x);
    if (std::abs(square - 1) < 1e-6F) {
        return map.x;
    }
    return square > 1e-30F ? map.x / std::sqrt(square) : Vec2{1, 0};
}

/// Whether two bases differ by no more than rounding.
inline bool same_basis(const Transform& a, const Transform& b) {
    constexpr float tolerance = 4e-12F;
    return length_squared(a.x - b.x) <= tolerance * length_squared(b.x) &&
           length_squared(a.y - b.y) <= tolerance * length_squared(b.y);
}

/// The scale, skew and mirroring that are left of `map` without its `rotation`; exactly none for a rigid map.
inline Transform stretch_in(const Transform& map, Vec2 rotation) {
    const Transform stretch{unrotated(rotation, map.x), unrotated(rotation, map.y), {}};
    return same_basis(stretch, {}) ? Transform{} : stretch;
}

struct SplitTransform {
    Pose pose;
    Transform stretch;  ///< To be applied first.
};

/// The rigid part and the rest of `stretch * transform`.
inline SplitTransform split(const Transform& stretch, const Transform& transform) {
    if (transform.x == Vec2{1, 0} && transform.y == Vec2{0, 1}) {
        return {{apply_basis(stretch, transform.origin)}, stretch};
    }
    const Transform map = stretch * transform;
    const Vec2 rotation = rotation_in(map);
    return {{map.origin, rotation}, stretch_in(map, rotation)};
}

/// Around the image of `box`.
inline Bounds bounds_under(const Bounds& box, const Transform& map) {
    const Vec2 low_x = map.x * box.min.x;
    const Vec2 high_x = map.x * box.max.x;
    const Vec2 low_y = map.y * box.min.y;
    const Vec2 high_y = map.y * box.max.y;
    return {lesser(low_x, high_x) + lesser(low_y, high_y) + map.origin,
            greater(low_x, high_x) + greater(low_y, high_y) + map.origin};
}

inline Bounds bounds_at(const Bounds& box, const Pose& pose) {
    return bounds_under(box, to_transform(pose));
}

/// The greater of the sizes of the two coordinates.
inline float extent_of(Vec2 v) {
    return greater(std::abs(v.x), std::abs(v.y));
}

/// A few roundings' worth, for coordinates as large as `extent`.
constexpr float rounding_at(float extent) {
    return extent * 2.4e-7F;
}

}  // namespace graze

#pragma once

/// Arithmetic that gives the same bits everywhere: + - * / and sqrt only, and minimum and maximum by comparison.

#include <cmath>
#include <limits>

#include "graze/limits.hpp"
#include "graze/math.hpp"

namespace graze {

inline constexpr float infinity = std::numeric_limits<float>::infinity();
inline constexpr float pi = 3.14159265F;

constexpr float lesser(float a, float b) {
    return a < b ? a : b;
}
constexpr float greater(float a, float b) {
    return a > b ? a : b;
}
constexpr float clamped(float value, float low, float high) {
    return lesser(greater(value, low), high);
}
constexpr Vec2 lesser(Vec2 a, Vec2 b) {
    return {lesser(a.x, b.x), lesser(a.y, b.y)};
}
constexpr Vec2 greater(Vec2 a, Vec2 b) {
    return {greater(a.x, b.x), greater(a.y, b.y)};
}

constexpr float dot(Vec2 a, Vec2 b) {
    return a.dot(b);
}
constexpr float cross(Vec2 a, Vec2 b) {
    return a.cross(b);
}
/// A quarter turn from +X towards +Y.
constexpr Vec2 perpendicular(Vec2 v) {
    return {-v.y, v.x};
}
constexpr float length_squared(Vec2 v) {
    return dot(v, v);
}
inline float length(Vec2 v) {
    return v.length();
}
inline Vec2 normalized(Vec2 v) {
    return v.normalized();
}

/// Rotations are kept as (cosine, sine).
constexpr Vec2 rotated(Vec2 rotation, Vec2 v) {
    return {rotation.x * v.x - rotation.y * v.y, rotation.y * v.x + rotation.x * v.y};
}
constexpr Vec2 unrotated(Vec2 rotation, Vec2 v) {
    return {dot(rotation, v), cross(rotation, v)};
}

constexpr Vec2 apply_basis(const Transform& map, Vec2 v) {
    return map.x * v.x + map.y * v.y;
}
constexpr float determinant(const Transform& map) {
    return cross(map.x, map.y);
}

/// False for a NaN and beyond `max_magnitude`.
inline bool is_finite(float value) {
    return std::abs(value) <= max_magnitude;
}
inline bool is_finite(Vec2 v) {
    return is_finite(v.x) && is_finite(v.y);
}
inline bool is_finite(const Transform& map) {
    return is_finite(map.x) && is_finite(map.y) && is_finite(map.origin);
}

/// Meets nothing, and merging with it changes nothing.
inline constexpr Bounds no_bounds{{infinity, infinity}, {-infinity, -infinity}};

constexpr Bounds merged(const Bounds& a, const Bounds& b) {
    return {lesser(a.min, b.min), greater(a.max, b.max)};
}
constexpr Bounds merged(const Bounds& a, Vec2 point) {
    return {lesser(a.min, point), greater(a.max, point)};
}
constexpr Bounds moved(const Bounds& a, Vec2 by) {
    return {a.min + by, a.max + by};
}
constexpr Bounds grown(const Bounds& a, float by) {
    return {a.min - Vec2{by, by}, a.max + Vec2{by, by}};
}
constexpr Bounds swept(const Bounds& a, Vec2 motion) {
    return merged(a, moved(a, motion));
}

/// Touching counts.
constexpr bool overlap(const Bounds& a, const Bounds& b) {
    return a.min.x <= b.max.x && b.min.x <= a.max.x && a.min.y <= b.max.y && b.min.y <= a.max.y;
}
constexpr bool encloses(const Bounds& outer, const Bounds& inner) {
    return outer.min.x <= inner.min.x && outer.min.y <= inner.min.y && inner.max.x <= outer.max.x &&
           inner.max.y <= outer.max.y;
}

}  // namespace graze

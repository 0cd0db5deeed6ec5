#pragma once

/// Vectors and transforms. Lengths are pixels, Y points down, and angles are radians from +X towards +Y.

#include <cmath>

namespace graze {

/// A point or a displacement. Laid out as Godot's Vector2.
struct Vec2 {
    float x = 0;
    float y = 0;

    friend constexpr bool operator==(Vec2, Vec2) = default;
    friend constexpr Vec2 operator+(Vec2 a, Vec2 b) { return {a.x + b.x, a.y + b.y}; }
    friend constexpr Vec2 operator-(Vec2 a, Vec2 b) { return {a.x - b.x, a.y - b.y}; }
    friend constexpr Vec2 operator-(Vec2 a) { return {-a.x, -a.y}; }
    friend constexpr Vec2 operator*(Vec2 a, float scale) { return {a.x * scale, a.y * scale}; }
    friend constexpr Vec2 operator*(float scale, Vec2 a) { return a * scale; }
    friend constexpr Vec2 operator/(Vec2 a, float divisor) { return {a.x / divisor, a.y / divisor}; }
    constexpr Vec2& operator+=(Vec2 other) { return *this = *this + other; }
    constexpr Vec2& operator-=(Vec2 other) { return *this = *this - other; }

    // Members, so that they cannot clash with a game's own functions.
    [[nodiscard]] constexpr float dot(Vec2 other) const { return x * other.x + y * other.y; }
    [[nodiscard]] constexpr float cross(Vec2 other) const { return x * other.y - y * other.x; }
    [[nodiscard]] float length() const { return std::sqrt(dot(*this)); }
    /// Its direction, or zero if it is too short to have one.
    [[nodiscard]] Vec2 normalized() const {
        const float size = length();
        return size > 1e-18F ? *this / size : Vec2{};
    }
};

/// Any affine map: two axes and an origin. Laid out as Godot's Transform2D.
struct Transform {
    Vec2 x{1, 0};
    Vec2 y{0, 1};
    Vec2 origin{};

    /// Moves to `position`.
    [[nodiscard]] static constexpr Transform at(Vec2 position) { return {{1, 0}, {0, 1}, position}; }
    /// Turns by `angle`, then moves to `position`. Unlike the C library's sine, it is the same on every machine.
    [[nodiscard]] static Transform at(Vec2 position, float angle);
    /// The direction of the x axis, from -pi to pi. The same on every machine.
    [[nodiscard]] float angle() const;

    friend constexpr bool operator==(const Transform&, const Transform&) = default;
    friend constexpr Vec2 operator*(const Transform& map, Vec2 point) {
        return map.x * point.x + map.y * point.y + map.origin;
    }
    /// The map that applies `inner` first.
    friend constexpr Transform operator*(const Transform& outer, const Transform& inner) {
        return {outer.x * inner.x.x + outer.y * inner.x.y, outer.x * inner.y.x + outer.y * inner.y.y,
                outer * inner.origin};
    }
};

/// An upright rectangle, from its top left corner to its bottom right.
struct Bounds {
    Vec2 min{};
    Vec2 max{};

    friend constexpr bool operator==(const Bounds&, const Bounds&) = default;
};

}  // namespace graze

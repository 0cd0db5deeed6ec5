#pragma once

/// The one predicate that picking rests on: which way two arrows turn, decided without rounding.
/// Doubles settle nearly every case. The rest use Jonathan Shewchuk's floating-point expansions.

#include <cmath>

#include "graze/math.hpp"

namespace graze::picking {

/// More than the relative error of one operation on doubles.
inline constexpr double rounding = 0x1p-52;

/// The part of `a + b` that their rounded `sum` lost (Knuth's two-sum).
constexpr double lost_in_sum(double a, double b, double sum) {
    const double b_share = sum - a;
    return (a - (sum - b_share)) + (b - b_share);
}

/// A number that is within `error` of `value`. Sums that happen to be exact stay so, which spares whole-pixel
/// coordinates the slow path.
struct Estimate {
    double value = 0;
    double error = 0;

    friend Estimate operator+(Estimate a, Estimate b) {
        const double sum = a.value + b.value;
        return {sum, a.error + b.error + std::abs(lost_in_sum(a.value, b.value, sum))};
    }
    friend Estimate operator-(Estimate a, Estimate b) { return a + Estimate{-b.value, b.error}; }
    friend Estimate operator*(Estimate a, Estimate b) {
        const double product = a.value * b.value;
        const bool is_exact = static_cast<float>(a.value) == a.value && static_cast<float>(b.value) == b.value;
        const double inherited = std::abs(a.value) * b.error + (std::abs(b.value) + b.error) * a.error;
        return {product, inherited + (is_exact ? 0 : std::abs(product) * rounding)};
    }
};

/// The product of two floats always fits a double.
constexpr double exact_product(float a, float b) {
    return static_cast<double>(a) * b;
}

/// Rounded once, so its sign is right.
constexpr double precise_determinant(const Transform& map) {
    return exact_product(map.x.x, map.y.y) - exact_product(map.x.y, map.y.x);
}

inline constexpr Transform identity{};

/// The point `*map * local`, which no float may be able to hold.
struct Point {
    explicit Point(Vec2 position) : local(position), map(&identity), x{position.x}, y{position.y} {}
    Point(const Transform& to_world, Vec2 position);

    Vec2 local;
    const Transform* map;
    Estimate x;
    Estimate y;
};

struct Arrow {
    const Point& from;
    const Point& to;
};

/// The sign of the cross product: 1 if `b` points to the side of `a` that +Y is on of +X, and 0 if they are parallel.
int turn(Arrow a, Arrow b);

}  // namespace graze::picking

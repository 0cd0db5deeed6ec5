#include "math/trigonometry.hpp"

#include <cmath>

#include "math/vector.hpp"

namespace graze {
namespace {

constexpr double quarter_turn = 1.5707963267948966;

/// Taylor series, good to 1e-10 within an eighth of a turn.
Vec2 small_rotation(double x) {
    const double q = x * x;
    const double cosine = 1 + q * (-1. / 2 + q * (1. / 24 + q * (-1. / 720 + q * (1. / 40320 - q * (1. / 3628800)))));
    const double sine = 1 + q * (-1. / 6 + q * (1. / 120 + q * (-1. / 5040 + q * (1. / 362880 - q * (1. / 39916800)))));
    return {static_cast<float>(cosine), static_cast<float>(sine * x)};
}

/// The arctangent of a slope from 0 to 1. Halving the angle first makes the series converge quickly.
double small_angle(double slope) {
    const double half = slope / (1 + std::sqrt(1 + slope * slope));
    double sum = 0;
    for (int odd = 19; odd >= 1; odd -= 2) {
        sum = 1.0 / odd - half * half * sum;
    }
    return 2 * half * sum;
}

}  // namespace

Vec2 rotation_of(float angle) {
    if (std::abs(angle) <= pi / 4) {
        return small_rotation(angle);
    }
    const double quarters = std::floor(angle / quarter_turn + 0.5);
    const double rest = angle - quarters * quarter_turn;
    const Vec2 near = small_rotation(std::abs(rest) > 1 ? 0 : rest);  // Huge angles have no precision left.
    const double quadrant = quarters - 4 * std::floor(quarters / 4);
    const Vec2 turned = quadrant == 1 || quadrant == 3 ? perpendicular(near) : near;
    return quadrant >= 2 ? -turned : turned;
}

float angle_of(Vec2 v) {
    if (std::abs(v.y) < 0.1F * v.x) {  // What a body turns in one step.
        const double slope = double{v.y} / v.x;
        const double square = slope * slope;
        return static_cast<float>(slope * (1 - square * (1. / 3 - square * (1. / 5 - square * (1. / 7)))));
    }
    const double x = std::abs(v.x);
    const double y = std::abs(v.y);
    if (x == 0 && y == 0) {
        return 0;
    }
    const double in_quadrant = y <= x ? small_angle(y / x) : quarter_turn - small_angle(x / y);
    const double in_half = v.x < 0 ? 2 * quarter_turn - in_quadrant : in_quadrant;
    return static_cast<float>(v.y < 0 ? -in_half : in_half);
}

Transform Transform::at(Vec2 position, float angle) {
    const Vec2 rotation = rotation_of(angle);
    return {rotation, perpendicular(rotation), position};
}

float Transform::angle() const {
    return angle_of(x);
}

}  // namespace graze

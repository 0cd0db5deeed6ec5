#pragma once

/// The C library's trigonometry differs between platforms, so Graze has its own.

#include "math/vector.hpp"

namespace graze {

/// (cosine, sine) of `angle`.
Vec2 rotation_of(float angle);

/// As `rotation_of`, but quicker for the angles that a body turns in one step.
inline Vec2 small_turn(float angle) {
    if (!(std::abs(angle) <= 0.2F)) {
        return rotation_of(is_finite(angle) ? angle : 0);
    }
    const float square = angle * angle;
    return {1 - square * (0.5F - square * (1.0F / 24)), angle * (1 - square * (1.0F / 6 - square * (1.0F / 120)))};
}

/// The direction of `v`, from -pi to pi; 0 for a zero vector.
float angle_of(Vec2 v);

}  // namespace graze

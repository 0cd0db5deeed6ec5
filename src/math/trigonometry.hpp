#pragma once

/// The C library's trigonometry differs between platforms, so Graze has its own.

#include "graze/math.hpp"

namespace graze {

/// (cosine, sine) of `angle`.
Vec2 rotation_of(float angle);

/// The direction of `v`, from -pi to pi; 0 for a zero vector.
float angle_of(Vec2 v);

}  // namespace graze

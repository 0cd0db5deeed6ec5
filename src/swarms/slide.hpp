#pragma once

/// Moves a walker among bodies.

#include "swarms/barriers.hpp"

namespace graze {

/// The longest move, in radii, that is judged from one place: among bodies, and among other walkers.
inline constexpr float longest_stride = 0.6F;

struct Slide {
    Vec2 end;
    bool is_buried = false;  ///< Its centre is in a body, and others bar the nearest way out.
};

/// As much of `motion` as takes the circle no deeper into any barrier, and a push out of those that it is in.
Slide slide(Surroundings& surroundings, Vec2 from, Vec2 motion, float radius, ObjectIndex ignored = ObjectIndex::none);

/// A free place near a buried circle, with nothing on the way but the body that buries it. `center` if there is none.
Vec2 way_out(Surroundings& surroundings, Vec2 center, float radius);

}  // namespace graze

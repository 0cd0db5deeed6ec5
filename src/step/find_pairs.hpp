#pragma once

#include "step/scratch.hpp"

namespace graze {

/// The broad phase: makes contacts for colliders whose bounds have come to meet. False if `max_contact_pairs` kept
/// some out.
bool find_pairs(const Step& step);

/// The part of a concave collider, in its own coordinates, in which pieces have a contact with the collider `other`.
Bounds region_near(const Step& step, ColliderIndex concave, ColliderIndex other);

}  // namespace graze

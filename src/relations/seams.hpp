#pragma once

#include "collide/manifold.hpp"
#include "state/core.hpp"
#include "state/rules.hpp"

namespace graze {

/// A piece of a body that is not rigid, and a piece that moves against it, both in the frame of the first's geometry.
struct SeamQuery {
    ColliderIndex collider;
    std::uint32_t piece_index;
    const Piece& level;
    Scanner mover;
    const Piece& moving;
    Vec2 offset;
    float margin;
    /// How deep it may be in a seam, and still be lifted out. A sharp or thin body that falls onto one sinks further
    /// than a snag, as it is only a little deep in each piece.
    float deepest_wedge = 0;
};

/// Prevents ghost collisions: shapes that abut act as one surface.
/// If `manifold`, whose A is the level's piece, is against a face or a corner
/// that is buried in a neighbour, this replaces it with the contact of the open face beside it, which may be none.
/// Returns whether it did.
bool smooth_seam(const Core& core, const SeamQuery& query, Manifold& manifold);

}  // namespace graze

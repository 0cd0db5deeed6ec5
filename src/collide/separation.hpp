#pragma once

/// Distance between two pieces in one frame. `b` is taken as moved by `offset`, so sweeps need not copy it.

#include "geometry/piece.hpp"

namespace graze {

/// The edge of one piece beyond which the other lies furthest. The gap allows for ovals, but not for radii.
struct FaceGap {
    float gap = -infinity;
    std::uint32_t edge = 0;
};

struct Separation {
    float distance = infinity;  ///< Negative for an overlap: its depth.
    Vec2 normal;                ///< From A towards B.
    FaceGap face_a;
    FaceGap face_b;
    bool at_corner = false;  ///< The closest points are two vertices, or are as good as two.
    Vec2 corner_a;           ///< Then A's, without its skin.
};

enum class Corners : std::uint8_t {
    exact,
    /// Between two sharp pieces, measure along faces only. That has the right sign, is never too large, and its
    /// normal stays sound at no distance, where the line between two corners is mere rounding.
    square_if_sharp,
};

/// Neither piece may be a separation ray. Past `enough`, the distance may be too small and the rest is unset.
Separation separation(const Piece& a, const Piece& b, Vec2 offset, Corners corners, float enough = infinity);

/// The edge of `piece` that faces most squarely against `normal`.
std::uint32_t opposing_edge(const Piece& piece, Vec2 normal);

}  // namespace graze

#pragma once

#include <cstdint>

#include "geometry/oval.hpp"
#include "math/pose.hpp"

namespace graze {

enum class Kind : std::uint8_t {
    convex,          ///< A point, a segment or a polygon, grown by a radius.
    boundary,        ///< Solid behind its one edge, without limit.
    separation_ray,  ///< From its first vertex to its second.
    sliding_ray,     ///< A separation ray with `slide_on_slope`.
    concave,         ///< Segments. Only whole shapes are of this kind; their pieces are convex.
};

/// The one form in which collision code sees every shape. It views vertices that are kept elsewhere.
/// Edge i runs from vertex i to the next, and `normals[i]` points out of it; a segment has two edges.
struct Piece {
    const Vec2* vertices = nullptr;
    const Vec2* normals = nullptr;
    std::uint32_t count = 0;
    float radius = 0;
    Kind kind = Kind::convex;
    /// A stretched circle or capsule. It is grown by an `Oval` too, whose axes follow the normals.
    bool is_oval = false;

    [[nodiscard]] std::uint32_t next(std::uint32_t index) const { return index + 1 == count ? 0 : index + 1; }
    [[nodiscard]] std::uint32_t previous(std::uint32_t index) const { return (index == 0 ? count : index) - 1; }
    [[nodiscard]] bool is_ray() const { return kind == Kind::separation_ray || kind == Kind::sliding_ray; }
    [[nodiscard]] bool is_round() const { return radius > 0 || is_oval; }
    /// Zero unless it is one.
    [[nodiscard]] Oval oval() const { return is_oval ? Oval{normals[count], normals[count + 1]} : Oval{}; }
    /// How far its surface lies beyond its vertices, along a unit vector.
    [[nodiscard]] float skin_along(Vec2 direction) const {
        return is_oval ? radius + oval().reach_along(direction) : radius;
    }
    /// The vectors that it views: vertices, normals and axes.
    [[nodiscard]] std::uint32_t vector_count() const { return 2 * count + (is_oval ? 2 : 0); }
};

/// Up to this many vertices, looking at each is quicker than a search.
inline constexpr std::uint32_t few_vertices = 16;

inline Vec2 edge_normal(Vec2 from, Vec2 to) {
    return -perpendicular(normalized(to - from));
}

std::uint32_t search_furthest(const Piece& piece, Vec2 direction);

/// The vertex that lies furthest along `direction`.
inline std::uint32_t furthest(const Piece& piece, Vec2 direction) {
    if (piece.count > few_vertices) {
        return search_furthest(piece, direction);
    }
    std::uint32_t best = 0;
    float reach = dot(piece.vertices[0], direction);
    for (std::uint32_t index = 1; index < piece.count; ++index) {
        const float along = dot(piece.vertices[index], direction);
        best = along > reach ? index : best;
        reach = greater(along, reach);
    }
    return best;
}

/// How far the vertices reach along `direction`, without the skin.
inline float reach_along(const Piece& piece, Vec2 direction) {
    if (piece.count > few_vertices) {
        return dot(piece.vertices[search_furthest(piece, direction)], direction);
    }
    float reach = dot(piece.vertices[0], direction);
    for (std::uint32_t index = 1; index < piece.count; ++index) {
        reach = greater(dot(piece.vertices[index], direction), reach);
    }
    return reach;
}

/// Bounds that stand for "without limit", and still give finite sums.
inline constexpr float endless = 1e18F;

Bounds bounds_at(const Piece& piece, const Pose& pose);

inline Vec2 closest_on_segment(Vec2 from, Vec2 to, Vec2 point) {
    const Vec2 edge = to - from;
    const float along = dot(point - from, edge);
    if (along <= 0) {
        return from;
    }
    return along >= length_squared(edge) ? to : from + edge * (along / length_squared(edge));
}

}  // namespace graze

#pragma once

#include <array>
#include <cstdint>

#include "base/indices.hpp"
#include "base/small_vector.hpp"
#include "math/vector.hpp"

namespace graze {

/// Wide enough for one AVX-512 comparison, and shallow trees miss the cache less at any width.
inline constexpr std::uint32_t node_width = 16;
/// Bounds the stacks of the searches. A tree that gets deeper is rebuilt.
inline constexpr std::uint32_t max_tree_depth = 24;
/// Set in a child that is a node rather than an item.
inline constexpr std::uint32_t node_bit = 1U << 31;

/// What a search has met.
using Found = SmallVector<ColliderIndex, 256>;

/// The bounds of each child, lane by lane. An unused lane has `no_bounds`.
struct alignas(64) TreeNode {
    std::array<float, node_width> min_x;
    std::array<float, node_width> min_y;
    std::array<float, node_width> max_x;
    std::array<float, node_width> max_y;
    std::array<std::uint32_t, node_width> children;
};

/// Where the rest of an item is. These lie densely, which saves a ray a wait for memory at each item.
struct ItemLinks {
    ObjectIndex owner{};
    FormIndex form{};
};

struct RaySearch {
    Vec2 from;
    Vec2 along;
    /// The fraction past which nothing is wanted any more. `visit` lowers it.
    float limit = 1;
    void (*visit)(RaySearch& search, ColliderIndex item) = nullptr;
    SpanBy<ColliderIndex, const ItemLinks> links;
    /// What `visit` reads first, a cache line for each owner.
    const void* owner_lines = nullptr;
};

struct TreeKernels {
    /// Appends the items whose bounds meet `region`. Gives up once `found` is longer than `most`.
    void (*collect)(const TreeNode* nodes, const Bounds& region, Found& found, std::uint32_t most);
    /// Visits the items whose bounds the ray crosses before its limit, the nearer ones roughly first.
    void (*trace)(const TreeNode* nodes, RaySearch& search);
    Bounds (*enclose)(const TreeNode& node);
};

}  // namespace graze

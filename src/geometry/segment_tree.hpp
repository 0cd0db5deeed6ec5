#pragma once

#include <array>
#include <span>
#include <vector>

#include "geometry/piece.hpp"

namespace graze {

/// The segments of a concave shape, in a tree of bounds that never changes.
class SegmentTree {
public:
    explicit SegmentTree(std::span<const Vec2> ends);

    [[nodiscard]] std::uint32_t size() const { return static_cast<std::uint32_t>(segments_.size()); }
    [[nodiscard]] const Bounds& bounds() const { return nodes_[0].bounds; }
    [[nodiscard]] Piece piece(std::uint32_t index) const {
        const Segment& segment = segments_[index];
        return {segment.ends.data(), segment.normals.data(), segment.normals[0] == Vec2{} ? 1U : 2U};
    }
    [[nodiscard]] Bounds bounds(std::uint32_t index) const {
        const std::array<Vec2, 2>& ends = segments_[index].ends;
        return {lesser(ends[0], ends[1]), greater(ends[0], ends[1])};
    }

    /// Calls `visit(index)`, in rising order, for each segment whose bounds are `wanted`.
    template <class Wanted, class Visit>
    void search(const Wanted& wanted, const Visit& visit) const {
        for (std::uint32_t at = 0; at < nodes_.size();) {
            const Node& node = nodes_[at];
            if (!wanted(node.bounds)) {
                at = node.after;
                continue;
            }
            if (node.after == ++at) {
                visit(node.first);
            }
        }
    }

private:
    struct Segment {
        std::array<Vec2, 2> ends;
        std::array<Vec2, 2> normals;
    };
    /// In depth-first order, so a search needs no stack.
    struct Node {
        Bounds bounds;
        std::uint32_t first;  ///< Its first segment.
        std::uint32_t after;  ///< The next node that is not below it.
    };

    void build(std::uint32_t begin, std::uint32_t end);

    std::vector<Segment> segments_;
    std::vector<Node> nodes_;
};

}  // namespace graze

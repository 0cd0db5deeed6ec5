#pragma once

#include <array>
#include <span>
#include <vector>

#include "geometry/piece.hpp"

namespace graze {

/// The segments of a concave shape, in a tree of bounds that never changes.
///
/// A node whose segments run on from each other, nearly in a line, also has a *chord* that can stand in for them.
/// Chords are numbered after the segments.
class SegmentTree {
public:
    explicit SegmentTree(std::span<const Vec2> ends);

    [[nodiscard]] std::uint32_t size() const { return size_; }
    [[nodiscard]] std::size_t size_with_chords() const { return segments_.size(); }
    [[nodiscard]] const Bounds& bounds() const { return nodes_[0].bounds; }
    [[nodiscard]] Piece piece(std::uint32_t index) const {
        const Segment& segment = segments_[index];
        return {segment.ends.data(), segment.normals.data(), segment.normals[0] == Vec2{} ? 1U : 2U};
    }
    [[nodiscard]] Bounds bounds(std::uint32_t index) const {
        const std::array<Vec2, 2>& ends = segments_[index].ends;
        return {lesser(ends[0], ends[1]), greater(ends[0], ends[1])};
    }

    /// Calls `visit(index)` for each segment whose bounds are `wanted`, in rising order. A chord comes in place of
    /// segments that stray from it by less than `tolerance`.
    template <class Wanted, class Visit>
    void search(const Wanted& wanted, const Visit& visit, float tolerance) const {
        for (std::uint32_t at = 0; at < nodes_.size();) {
            const Node& node = nodes_[at];
            if (!wanted(node.bounds)) {
                at = node.after;
            } else if (node.after == ++at || node.stray < tolerance) {
                visit(node.segment);
                at = node.after;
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
        std::uint32_t segment;  ///< For a leaf; otherwise its chord.
        float stray;            ///< No segment is further from the chord. Infinite if it has none.
        std::uint32_t after;    ///< The next node that is not below it.
    };

    void build(std::uint32_t begin, std::uint32_t end);

    void add_segment(Vec2 from, Vec2 to);
    void join(Node& parent, const Node& first, const Node& second);

    std::uint32_t size_;
    std::vector<Segment> segments_;
    std::vector<Node> nodes_;
};

}  // namespace graze

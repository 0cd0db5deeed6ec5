#include "geometry/segment_tree.hpp"

#include <algorithm>

namespace graze {

SegmentTree::SegmentTree(std::span<const Vec2> ends) : size_(static_cast<std::uint32_t>(ends.size() / 2)) {
    segments_.reserve(size_);
    for (std::size_t index = 0; index < ends.size(); index += 2) {
        add_segment(ends[index], ends[index + 1]);
    }
    nodes_.reserve(2 * segments_.size());
    build(0, size());
}

void SegmentTree::add_segment(Vec2 from, Vec2 to) {
    const Vec2 normal = edge_normal(from, to);
    segments_.push_back({{from, to}, {normal, -normal}});
}

void SegmentTree::join(Node& parent, const Node& first, const Node& second) {
    constexpr float most_bend = 0.01F;  // Of the chord's length. More would not be close enough at any likely scale.
    const std::array<Vec2, 2> own = segments_[first.segment].ends;
    const std::array<Vec2, 2> other = segments_[second.segment].ends;
    for (std::size_t pairing = 0; pairing < 4; ++pairing) {
        const Vec2 joint = own[pairing / 2];
        if (joint != other[pairing % 2]) {
            continue;
        }
        const Vec2 from = own[1 - pairing / 2];
        const Vec2 to = other[1 - pairing % 2];
        const float stray = greater(first.stray, second.stray) + length(joint - closest_on_segment(from, to, joint));
        if (stray < most_bend * length(to - from)) {
            parent.segment = static_cast<std::uint32_t>(segments_.size());
            parent.stray = stray;
            add_segment(from, to);
        }
        return;
    }
}

void SegmentTree::build(std::uint32_t begin, std::uint32_t end) {
    Bounds all = no_bounds;
    for (std::uint32_t index = begin; index < end; ++index) {
        all = merged(all, bounds(index));
    }
    const std::size_t node = nodes_.size();
    nodes_.push_back({all, begin, end - begin > 1 ? infinity : 0, 0});
    if (end - begin > 1) {
        const Vec2 axis = all.max.x - all.min.x > all.max.y - all.min.y ? Vec2{1, 0} : Vec2{0, 1};
        // Stable, as segment numbers order contacts, and must not depend on the standard library.
        std::stable_sort(segments_.begin() + begin, segments_.begin() + end,
                         [axis](const Segment& a, const Segment& b) {
                             return dot(a.ends[0] + a.ends[1], axis) < dot(b.ends[0] + b.ends[1], axis);
                         });
        const std::uint32_t middle = begin + (end - begin) / 2;
        build(begin, middle);
        build(middle, end);
        join(nodes_[node], nodes_[node + 1], nodes_[nodes_[node + 1].after]);
    }
    nodes_[node].after = static_cast<std::uint32_t>(nodes_.size());
}

}  // namespace graze

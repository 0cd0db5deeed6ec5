#include "geometry/segment_tree.hpp"

#include <algorithm>

namespace graze {

SegmentTree::SegmentTree(std::span<const Vec2> ends) {
    segments_.reserve(ends.size() / 2);
    for (std::size_t index = 0; index < ends.size(); index += 2) {
        const Vec2 normal = edge_normal(ends[index], ends[index + 1]);
        segments_.push_back({{ends[index], ends[index + 1]}, {normal, -normal}});
    }
    nodes_.reserve(2 * segments_.size());
    build(0, size());
}

void SegmentTree::build(std::uint32_t begin, std::uint32_t end) {
    Bounds all = no_bounds;
    for (std::uint32_t index = begin; index < end; ++index) {
        all = merged(all, bounds(index));
    }
    const std::size_t node = nodes_.size();
    nodes_.push_back({all, begin, 0});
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
    }
    nodes_[node].after = static_cast<std::uint32_t>(nodes_.size());
}

}  // namespace graze

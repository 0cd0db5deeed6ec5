#include "picking/outline.hpp"

#include <cstdint>
#include <utility>

#include "picking/exact.hpp"

namespace graze::picking {
namespace {

bool is_above(Vec2 a, Vec2 b) {
    return a.y != b.y ? a.y < b.y : a.x < b.x;
}

void add_ring(std::span<const Vec2> ring, std::vector<Edge>& edges) {
    Vec2 last = ring.back();
    for (const Vec2 vertex : ring) {
        if (vertex != last) {
            edges.push_back(is_above(last, vertex) ? Edge{last, vertex} : Edge{vertex, last});
        }
        last = vertex;
    }
}

/// Orders edges by direction, then by offset, so that those on one line are equal.
bool has_earlier_line(const Edge& a, const Edge& b) {
    const Point a_top(a.top);
    const Point a_bottom(a.bottom);
    const Point b_top(b.top);
    const int direction = turn({a_top, a_bottom}, {b_top, Point(b.bottom)});
    return (direction != 0 ? direction : turn({a_top, a_bottom}, {a_top, b_top})) > 0;
}

/// Adds the stretches of one line that an odd number of edges cover, given the ends of them all.
void add_odd_stretches(std::vector<Vec2>& ends, std::vector<Edge>& edges) {
    std::sort(ends.begin(), ends.end(), is_above);
    for (std::size_t i = 0; i < ends.size(); i += 2) {
        if (ends[i] != ends[i + 1]) {
            edges.push_back({ends[i], ends[i + 1]});
        }
    }
}

/// Edges that run along each other, as in a slit to a hole, border nothing. They must not be near, or meet a box.
std::vector<Edge> without_doubles(std::vector<Edge> edges) {
    std::sort(edges.begin(), edges.end(), has_earlier_line);
    std::vector<Edge> border;
    border.reserve(edges.size());
    std::vector<Vec2> ends;
    for (std::size_t i = 0; i < edges.size(); ++i) {
        ends.push_back(edges[i].top);
        ends.push_back(edges[i].bottom);
        if (i + 1 == edges.size() || has_earlier_line(edges[i], edges[i + 1])) {
            add_odd_stretches(ends, border);
            ends.clear();
        }
    }
    return border;
}

/// Follows one line of the pixel grid, and makes an edge of each stretch that parts opaque from clear.
class GridLine {
public:
    void advance(Vec2 corner, bool is_border, std::vector<Edge>& edges) {
        if (is_border && !on_border_) {
            start_ = corner;
        } else if (!is_border && on_border_) {
            edges.push_back({start_, corner});
        }
        on_border_ = is_border;
    }

private:
    Vec2 start_;
    bool on_border_ = false;
};

}  // namespace

Outline::Outline(std::vector<Edge> edges) : edges_(std::move(edges)) {
    std::stable_sort(edges_.begin(), edges_.end(), [](const Edge& a, const Edge& b) { return a.top.y < b.top.y; });
    run_bottoms_.resize((edges_.size() + run_length - 1) / run_length, -infinity);
    for (std::size_t i = 0; i < edges_.size(); ++i) {
        bounds_ = merged(bounds_, edges_[i].bounds());
        run_bottoms_[i / run_length] = greater(run_bottoms_[i / run_length], edges_[i].bottom.y);
    }
}

Outline Outline::of_rings(std::span<const Vec2> ring, std::span<const std::vector<Vec2>> more_rings) {
    std::vector<Edge> edges;
    add_ring(ring, edges);
    for (const std::vector<Vec2>& more : more_rings) {
        add_ring(more, edges);
    }
    return Outline(without_doubles(std::move(edges)));
}

std::optional<Outline> Outline::of_mask(const AlphaMask& mask) {
    // Column and row -1 wrap around to beyond the image.
    const auto is_opaque = [&](std::uint32_t x, std::uint32_t y) {
        return x < mask.width && y < mask.height &&
               mask.bytes[y * mask.row_stride + x * mask.pixel_stride] >= mask.threshold;
    };
    std::vector<Edge> edges;
    std::vector<GridLine> columns(mask.width + 1);
    for (std::uint32_t y = 0; y <= mask.height; ++y) {
        GridLine row;
        for (std::uint32_t x = 0; x <= mask.width; ++x) {
            const Vec2 corner{static_cast<float>(x), static_cast<float>(y)};
            const bool here = is_opaque(x, y);
            row.advance(corner, here != is_opaque(x, y - 1), edges);
            columns[x].advance(corner, here != is_opaque(x - 1, y), edges);
        }
        if (edges.size() > max_vertices) {
            return std::nullopt;
        }
    }
    return Outline(std::move(edges));
}

}  // namespace graze::picking

#include "picker_cgal.hpp"

#include <CGAL/Gmpq.h>
#include <CGAL/Polygon_2_algorithms.h>
#include <CGAL/Simple_cartesian.h>

#include <algorithm>
#include <iterator>
#include <set>

namespace graze::oracle {
namespace {

using Number = CGAL::Gmpq;
using Kernel = CGAL::Simple_cartesian<Number>;
using Point = Kernel::Point_2;
using Vector = Kernel::Vector_2;
using Rings = std::vector<std::vector<Point>>;

struct Segment {
    Point from;
    Vector along;
};

Vector exact(Vec2 v) {
    return {double{v.x}, double{v.y}};
}

Rings in_world(const Figure& figure) {
    Rings rings;
    for (const std::vector<Vec2>& ring : figure.rings) {
        rings.emplace_back();
        for (const Vec2 vertex : ring) {
            rings.back().push_back(CGAL::ORIGIN + exact(figure.map.origin) + exact(figure.map.x) * exact(vertex).x() +
                                   exact(figure.map.y) * exact(vertex).y());
        }
    }
    return rings;
}

bool is_inside(const Rings& rings, const Point& point) {
    bool inside = false;
    for (const std::vector<Point>& ring : rings) {
        inside ^= CGAL::bounded_side_2(ring.begin(), ring.end(), point, Kernel()) == CGAL::ON_BOUNDED_SIDE;
    }
    return inside;
}

void add_segments(const Rings& rings, std::vector<Segment>& segments) {
    for (const std::vector<Point>& ring : rings) {
        for (std::size_t i = 0; i < ring.size(); ++i) {
            segments.push_back({ring[i], ring[(i + 1) % ring.size()] - ring[i]});
        }
    }
}

std::vector<Number> midpoints(const std::set<Number>& values) {
    std::vector<Number> between;
    for (auto value = values.begin(); value != values.end() && std::next(value) != values.end(); ++value) {
        between.push_back((*value + *std::next(value)) / 2);
    }
    return between;
}

/// Every x at which a segment ends or meets the line of another.
std::set<Number> event_xs(const std::vector<Segment>& segments) {
    std::set<Number> xs;
    for (const Segment& a : segments) {
        xs.insert(a.from.x());
        for (const Segment& b : segments) {
            if (const Number area = CGAL::determinant(a.along, b.along); area > 0) {
                const Number share = CGAL::determinant(b.from - a.from, b.along) / area;
                xs.insert(a.from.x() + a.along.x() * std::clamp(share, Number(0), Number(1)));
            }
        }
    }
    return xs;
}

}  // namespace

/// The half-open rule is a nudge along the unit's x axis, and a far smaller one along its y axis.
bool holds(const Figure& figure, Vec2 point) {
    const Number nudge(0x1p-1000);
    const Vector offset = (exact(figure.map.x) + exact(figure.map.y) * nudge) * nudge;
    return is_inside(in_world(figure), CGAL::ORIGIN + exact(point) + offset);
}

/// Cuts the plane into trapezoids that no edge crosses, and tries a point in each.
bool share_area(const Figure& a, const Figure& b) {
    const Rings first = in_world(a);
    const Rings second = in_world(b);
    std::vector<Segment> segments;
    add_segments(first, segments);
    add_segments(second, segments);
    for (const Number& x : midpoints(event_xs(segments))) {
        std::set<Number> ys;
        for (const auto& [from, along] : segments) {
            if ((from.x() < x) != (from.x() + along.x() < x)) {
                ys.insert(from.y() + along.y() * (x - from.x()) / along.x());
            }
        }
        for (const Number& y : midpoints(ys)) {
            if (is_inside(first, {x, y}) && is_inside(second, {x, y})) {
                return true;
            }
        }
    }
    return false;
}

}  // namespace graze::oracle

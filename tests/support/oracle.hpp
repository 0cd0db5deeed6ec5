#pragma once

/// Geometry by brute force in double precision. It shares no code with the engine.

#include <algorithm>
#include <cmath>
#include <limits>
#include <numbers>
#include <vector>

#include "graze/shape.hpp"

namespace graze::test {

inline constexpr double endless = std::numeric_limits<double>::infinity();

struct Point {
    double x = 0;
    double y = 0;

    Point() = default;
    Point(double across, double down) : x(across), y(down) {}
    Point(Vec2 v) : x(v.x), y(v.y) {}

    Point operator+(Point other) const { return {x + other.x, y + other.y}; }
    Point operator-(Point other) const { return {x - other.x, y - other.y}; }
    Point operator*(double scale) const { return {x * scale, y * scale}; }
    [[nodiscard]] double dot(Point other) const { return x * other.x + y * other.y; }
    [[nodiscard]] double cross(Point other) const { return x * other.y - y * other.x; }
    [[nodiscard]] double length() const { return std::sqrt(dot(*this)); }
    /// The unit vector that points out of a hull across this edge.
    [[nodiscard]] Point outward() const { return Point{y, -x} * (1 / length()); }
};

using Hull = std::vector<Point>;

/// By Andrew's monotone chain.
inline Hull hull_of(Hull points) {
    std::sort(points.begin(), points.end(), [](Point a, Point b) { return a.x != b.x ? a.x < b.x : a.y < b.y; });
    points.erase(std::unique(points.begin(), points.end(), [](Point a, Point b) { return (a - b).length() == 0; }),
                 points.end());
    Hull hull;
    for (int side = 0; side < 2; ++side) {
        const std::size_t start = hull.size();
        for (const Point point : points) {
            while (hull.size() >= start + 2 && (hull.back() - hull.end()[-2]).cross(point - hull.back()) <= 0) {
                hull.pop_back();
            }
            hull.push_back(point);
        }
        hull.pop_back();
        std::reverse(points.begin(), points.end());
    }
    return hull.empty() ? points : hull;
}

/// The distance between two hulls, or less than 0 by the depth of their overlap.
inline double gap(const Hull& a, const Hull& b) {
    double separation = -endless;
    double distance = (a[0] - b[0]).length();
    for (const auto& [own, other] : {std::pair{&a, &b}, std::pair{&b, &a}}) {
        for (std::size_t i = 0; own->size() > 1 && i < own->size(); ++i) {
            const Point start = (*own)[i];
            const Point edge = (*own)[(i + 1) % own->size()] - start;
            const Point normal = edge.outward();
            double lowest = endless;
            for (const Point point : *other) {
                const Point offset = point - start;
                const double share = std::clamp(offset.dot(edge) / edge.dot(edge), 0.0, 1.0);
                lowest = std::min(lowest, offset.dot(normal));
                distance = std::min(distance, (offset - edge * share).length());
            }
            separation = std::max(separation, lowest);
        }
    }
    return separation > -endless && separation < -1e-7 ? separation : distance;
}

enum class Form : std::uint8_t { solid, segment, concave, boundary };

/// Hulls that are grown by a radius. A boundary is instead all that is inward of its one edge.
struct Region {
    Form form = Form::solid;
    std::vector<Hull> hulls;
    double radius = 0;
    /// How far the engine's idea of this region may be from ours.
    double doubt = 0;
    Point low{-endless, -endless};
    Point high{endless, endless};

    [[nodiscard]] bool has_inside() const { return form == Form::solid || form == Form::boundary; }

    void find_bounds() {
        if (form == Form::boundary) {
            return;
        }
        low = {endless, endless};
        high = {-endless, -endless};
        for (const Hull& hull : hulls) {
            for (const Point point : hull) {
                low = {std::min(low.x, point.x - radius), std::min(low.y, point.y - radius)};
                high = {std::max(high.x, point.x + radius), std::max(high.y, point.y + radius)};
            }
        }
        const double farthest = std::max({-low.x, -low.y, high.x, high.y});
        doubt += 0.005 + 4 * farthest * std::numeric_limits<float>::epsilon();
    }
};

inline Region segment_region(Point from, Point to) {
    Region region{Form::segment, {hull_of({from, to})}};
    region.find_bounds();
    return region;
}

inline Region point_region(Point point) {
    return segment_region(point, point);
}

/// A transform, kept in double precision.
struct Map {
    Point x;
    Point y;
    Point origin;

    Map(const Transform& map) : x(map.x), y(map.y), origin(map.origin) {}
    Map(const Map& outer, const Map& inner)
        : x(outer.turn(inner.x)), y(outer.turn(inner.y)), origin(outer(inner.origin)) {}

    [[nodiscard]] Point turn(Point v) const { return x * v.x + y * v.y; }
    Point operator()(Point point) const { return turn(point) + origin; }
    [[nodiscard]] double stretch() const { return std::hypot(x.length(), y.length()); }
    [[nodiscard]] bool keeps_circles() const {
        return (y - Point{-x.y, x.x} * (x.cross(y) < 0 ? -1 : 1)).length() < 1e-6 * stretch();
    }
};

/// Replaces the radius by corners, so that the region can be stretched.
inline void flatten_curves(Region& region, double stretch) {
    constexpr int corners = 48;
    constexpr double turn = 2 * std::numbers::pi / corners;
    Hull points;
    for (const Point centre : region.hulls[0]) {
        for (int i = 0; i < corners; ++i) {
            points.push_back(centre + Point{std::cos(i * turn), std::sin(i * turn)} * region.radius);
        }
    }
    region.doubt += region.radius * stretch * (1 - std::cos(turn / 2));
    region.hulls = {points};
    region.radius = 0;
}

inline void place_boundary(Region& region, const Map& map, Point motion) {
    Hull& edge = region.hulls[0];
    edge = {map(edge[0]), map(edge[1])};
    if (map.x.cross(map.y) < 0) {
        std::swap(edge[0], edge[1]);
    }
    if ((edge[1] - edge[0]).outward().dot(motion) > 0) {
        edge = {edge[0] + motion, edge[1] + motion};
    }
}

/// The image of `region`, everywhere along `motion`, grown by `margin`.
inline Region placed(Region region, const Map& map, Point motion = {}, double margin = 0) {
    if (region.radius > 0 && !map.keeps_circles()) {
        flatten_curves(region, map.stretch());
    }
    region.radius = region.radius * map.x.length() + margin;
    if (region.form == Form::boundary) {
        place_boundary(region, map, motion);
        return region;
    }
    for (Hull& hull : region.hulls) {
        Hull points;
        for (const Point point : hull) {
            points.insert(points.end(), {map(point), map(point) + motion});
        }
        hull = hull_of(points);
    }
    region.find_bounds();
    return region;
}

inline double gap_to_boundary(const Hull& edge, const Hull& hull) {
    double lowest = endless;
    for (const Point point : hull) {
        lowest = std::min(lowest, (point - edge[0]).dot((edge[1] - edge[0]).outward()));
    }
    return lowest;
}

inline double gap(const Region& a, const Region& b) {
    if (b.form == Form::boundary) {
        return a.form == Form::boundary ? endless : gap(b, a);
    }
    double least = endless;
    for (const Hull& own : a.hulls) {
        for (const Hull& other : b.hulls) {
            least = std::min(least, a.form == Form::boundary ? gap_to_boundary(own, other) : gap(own, other));
        }
    }
    return least - a.radius - b.radius;
}

inline double doubt_between(const Region& a, const Region& b) {
    if (b.form == Form::boundary && a.form != Form::boundary) {
        return doubt_between(b, a);
    }
    // The rounding of a boundary's normal counts for more the farther it reaches.
    const bool reaches = a.form == Form::boundary && b.form != Form::boundary;
    return a.doubt + b.doubt + (reaches ? 2e-6 * (a.hulls[0][0].length() + b.low.length()) : 0);
}

enum class Verdict : std::uint8_t { apart, too_close_to_call, touching };

inline Verdict judge(const Region& a, const Region& b) {
    const double reach = a.doubt + b.doubt;
    if (a.low.x - b.high.x > reach || b.low.x - a.high.x > reach || a.low.y - b.high.y > reach ||
        b.low.y - a.high.y > reach || (a.form == b.form && (a.form == Form::concave || a.form == Form::boundary))) {
        return Verdict::apart;
    }
    const double between = gap(a, b);
    if (std::abs(between) <= doubt_between(a, b)) {
        return Verdict::too_close_to_call;
    }
    return between > 0 ? Verdict::apart : Verdict::touching;
}

}  // namespace graze::test

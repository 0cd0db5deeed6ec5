#include "picking/figure.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <optional>
#include <vector>

#include "picking/exact.hpp"

namespace graze::picking {
namespace {

/// A point in a figure's own coordinates, each within `error` of the truth.
struct LocalPoint {
    double x;
    double y;
    double error;
};

LocalPoint to_local(const Transform& map, const Point& point) {
    Estimate x = point.x - Estimate{map.origin.x};
    Estimate y = point.y - Estimate{map.origin.y};
    if (map.x != identity.x || map.y != identity.y) {
        const double area = precise_determinant(map);
        const auto divided = [area](Estimate it) {
            return Estimate{it.value / area, (it.error + std::abs(it.value) * 2 * rounding) / std::abs(area)};
        };
        const Estimate along_x = divided(x * Estimate{map.y.y} - y * Estimate{map.y.x});
        y = divided(y * Estimate{map.x.x} - x * Estimate{map.x.y});
        x = along_x;
    }
    // Any error is made large enough to survive being added to a coordinate.
    const double error = x.error + y.error;
    return {x.value, y.value, error == 0 ? 0 : 2 * (error + (std::abs(x.value) + std::abs(y.value)) * rounding)};
}

bool may_be_in(const Bounds& bounds, const LocalPoint& point) {
    return point.x + point.error >= bounds.min.x && point.x - point.error <= bounds.max.x &&
           point.y + point.error >= bounds.min.y && point.y - point.error <= bounds.max.y;
}

/// The crossing count in doubles, for a point within the outline's bounds. Empty if rounding could have changed it.
std::optional<bool> clearly_holds(const Outline& outline, const LocalPoint& point) {
    const Bounds& bounds = outline.bounds();
    const double size = double{bounds.max.x} - bounds.min.x + (double{bounds.max.y} - bounds.min.y) + point.error;
    // Vertices are floats, so none is in doubt unless the nearest float is.
    if (point.error > 0 &&
        (point.error > max_magnitude || std::abs(static_cast<float>(point.y) - point.y) <= point.error)) {
        return std::nullopt;
    }
    const double margin = size * (size * 16 * rounding + 2 * point.error);
    int surely_crossed = 0;
    int maybe_crossed = 0;
    outline.visit_rows(point.y, point.y, [&](const Edge& edge) {
        const double down = point.y - edge.top.y;
        const double side =
            (double{edge.bottom.x} - edge.top.x) * down - (double{edge.bottom.y} - edge.top.y) * (point.x - edge.top.x);
        // Branches here would be guessed wrong half of the time.
        const int is_level = static_cast<int>(down >= 0) & static_cast<int>(point.y < edge.bottom.y);
        surely_crossed += is_level & static_cast<int>(side > margin);
        maybe_crossed += is_level & static_cast<int>(side >= -margin);
    });
    return surely_crossed == maybe_crossed ? std::optional(surely_crossed % 2 == 1) : std::nullopt;
}

/// A point nudged a vanishing way along `first`, and then vanishingly less along `second`. It lies on no line.
struct Probe {
    const Point& point;
    Arrow first;
    Arrow second;

    /// As `turn`, for the line through `anchor`.
    [[nodiscard]] int side_of(const Point& anchor, Arrow direction) const {
        int side = turn(direction, {anchor, point});
        side = side != 0 ? side : turn(direction, first);
        return side != 0 ? side : turn(direction, second);
    }
};

bool holds(const Figure& figure, const Probe& probe) {
    const LocalPoint local = to_local(figure.map, probe.point);
    if (!may_be_in(figure.outline.bounds(), local)) {
        return false;
    }
    const double least_y = local.y - local.error;
    const double most_y = local.y + local.error;
    const Point origin(figure.map.origin);
    const Point unit_x(figure.map, {1, 0});
    const int positive = precise_determinant(figure.map) > 0 ? 1 : -1;
    bool inside = false;
    figure.outline.visit_rows(least_y, most_y, [&](const Edge& edge) {
        if (edge.top.y > most_y || edge.bottom.y < least_y) {
            return;
        }
        const Point top(figure.map, edge.top);
        const Point bottom(figure.map, edge.bottom);
        inside ^= (edge.top.y < least_y || probe.side_of(top, {origin, unit_x}) == positive) &&
                  (edge.bottom.y > most_y || probe.side_of(bottom, {origin, unit_x}) != positive) &&
                  probe.side_of(top, {top, bottom}) == positive;
    });
    return inside;
}

/// Whether both figures hold a point just beside `edge` of the `owner`, at either end.
bool share_area_beside(const Edge& edge, const Figure& owner, const Figure& other) {
    const auto is_shared = [&](const Probe& probe) { return holds(other, probe) && holds(owner, probe); };
    const Point top(owner.map, edge.top);
    const Point bottom(owner.map, edge.bottom);
    const Point origin(owner.map.origin);
    const Point aside(owner.map, edge.top.y == edge.bottom.y ? Vec2{0, 1} : Vec2{1, 0});
    return is_shared({top, {top, bottom}, {origin, aside}}) || is_shared({top, {top, bottom}, {aside, origin}}) ||
           is_shared({bottom, {bottom, top}, {origin, aside}}) || is_shared({bottom, {bottom, top}, {aside, origin}});
}

/// Whether the ends of `other` lie strictly on opposite sides of `line`.
bool parts(Arrow line, Arrow other) {
    return turn(line, {line.from, other.from}) * turn(line, {line.from, other.to}) < 0;
}

bool crosses_any(const Figure& figure, const Edge& edge, const std::vector<Edge>& others) {
    const Point top(figure.map, edge.top);
    const Point bottom(figure.map, edge.bottom);
    return std::any_of(others.begin(), others.end(), [&](const Edge& other) {
        const Point from(other.top);
        const Point to(other.bottom);
        return parts({from, to}, {top, bottom}) && parts({top, bottom}, {from, to});
    });
}

/// Encloses `local` under the basis of `map`. Adding an origin in floats keeps that true of every float compared
/// with it, as rounding never swaps an order.
Bounds extent_of(const Bounds& local, const Transform& map) {
    const auto furthest = [&](float from_x, float from_y) {
        const double most = std::max(exact_product(from_x, local.min.x), exact_product(from_x, local.max.x)) +
                            std::max(exact_product(from_y, local.min.y), exact_product(from_y, local.max.y));
        return static_cast<float>(most + std::abs(most) * 0x1p-22 + std::numeric_limits<float>::min());
    };
    return {{-furthest(-map.x.x, -map.y.x), -furthest(-map.x.y, -map.y.y)},
            {furthest(map.x.x, map.y.x), furthest(map.x.y, map.y.y)}};
}

void find_edges(const Outline& outline, const Bounds& box, std::vector<Edge>& found) {
    found.clear();
    outline.visit_rows(box.min.y, box.max.y, [&](const Edge& edge) {
        if (overlap(edge.bounds(), box)) {
            found.push_back(edge);
        }
    });
}

Outline rectangle_between(Vec2 first, Vec2 second) {
    const Vec2 low = lesser(first, second);
    const Vec2 high = greater(greater(first, second), next_towards(low, infinity));
    return Outline::of_rings(std::array{low, Vec2{high.x, low.y}, high, Vec2{low.x, high.y}});
}

}  // namespace

Bounds extent_of(const Figure& figure) {
    const bool has_area = !figure.outline.edges().empty() && precise_determinant(figure.map) != 0;
    return has_area ? extent_of(figure.outline.bounds(), figure.map) : no_bounds;
}

bool holds(const Figure& figure, Vec2 point) {
    const Point world(point);
    const LocalPoint local = to_local(figure.map, world);
    if (!may_be_in(figure.outline.bounds(), local)) {
        return false;
    }
    if (const std::optional<bool> answer = clearly_holds(figure.outline, local)) {
        return *answer;
    }
    // The nudge towards +x, then +y, is what gives each edge to one side.
    const Point origin(figure.map.origin);
    return holds(figure, Probe{world, {origin, Point(figure.map, {1, 0})}, {origin, Point(figure.map, {0, 1})}});
}

double distance(const Figure& figure, Vec2 point) {
    double least = std::numeric_limits<double>::infinity();
    for (const Edge& edge : figure.outline.edges()) {
        const Point top(figure.map, edge.top);
        const Point bottom(figure.map, edge.bottom);
        const double x = point.x - top.x.value;
        const double y = point.y - top.y.value;
        const double width = bottom.x.value - top.x.value;
        const double height = bottom.y.value - top.y.value;
        const double along = x * width + y * height;
        const double share = along > 0 ? std::min(along / (width * width + height * height), 1.0) : 0;
        const double gap_x = x - share * width;
        const double gap_y = y - share * height;
        least = std::min(least, gap_x * gap_x + gap_y * gap_y);
    }
    return std::sqrt(least);
}

/// A shared area has a corner, and that is where two edges cross or where one ends.
bool meets(const Figure& figure, const Outline& region) {
    const Figure lasso{region, identity};
    std::vector<Edge> near_figure;
    find_edges(region, moved(extent_of(figure), figure.map.origin), near_figure);
    if (near_figure.empty()) {
        const Point vertex(figure.map, figure.outline.edges().front().top);
        const Point zero({0, 0});
        return holds(lasso, Probe{vertex, {zero, Point({1, 0})}, {zero, Point({0, 1})}});
    }
    std::vector<Edge> near_edge;
    for (const Edge& edge : figure.outline.edges()) {
        const Bounds box = moved(extent_of(edge.bounds(), figure.map), figure.map.origin);
        if (overlap(box, region.bounds())) {
            find_edges(region, box, near_edge);
            if (crosses_any(figure, edge, near_edge) || share_area_beside(edge, figure, lasso)) {
                return true;
            }
        }
    }
    return std::any_of(near_figure.begin(), near_figure.end(),
                       [&](const Edge& edge) { return share_area_beside(edge, lasso, figure); });
}

Box::Box(const Bounds& corners)
    : region_(rectangle_between(corners.min, corners.max)),
      well_inside_{next_towards(bounds().min, infinity), next_towards(bounds().max, -infinity)} {}

bool Box::meets(const Figure& figure) const {
    return encloses(well_inside_, moved(extent_of(figure), figure.map.origin)) || picking::meets(figure, region_);
}

}  // namespace graze::picking

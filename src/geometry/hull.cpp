#include "geometry/hull.hpp"

#include <algorithm>

#include "geometry/piece.hpp"

namespace graze {
namespace {

/// A corner that is straight to within rounding would give two normals whose order is a matter of chance.
bool is_corner(Vec2 before, Vec2 at, Vec2 after) {
    const Vec2 in = at - before;
    const Vec2 out = after - at;
    const double turn = double{in.x} * out.y - double{in.y} * out.x;
    return turn > 0 && turn > 1e-6 * (double{in.x} * out.x + double{in.y} * out.y);
}

void extend_chain(Points& chain, std::uint32_t kept, Vec2 point) {
    while (chain.size() > kept + 1 && !is_corner(chain[chain.size() - 2], chain[chain.size() - 1], point)) {
        chain.resize(chain.size() - 1);
    }
    chain.push_back(point);
}

}  // namespace

/// Andrew's monotone chain.
void reduce_to_hull(Points& points) {
    for (Vec2& point : points) {
        point += Vec2{};  // Turns -0 into 0, which sorts could otherwise order either way.
    }
    std::sort(points.begin(), points.end(), [](Vec2 a, Vec2 b) { return a.x != b.x ? a.x < b.x : a.y < b.y; });
    const auto coincide = [](Vec2 a, Vec2 b) { return length_squared(a - b) < 1e-30F; };
    points.resize(static_cast<std::uint32_t>(std::unique(points.begin(), points.end(), coincide) - points.begin()));
    if (points.size() <= 2) {
        return;
    }
    Points chain;
    for (const Vec2 point : points) {
        extend_chain(chain, 0, point);
    }
    const std::uint32_t kept = chain.size() - 1;
    for (std::uint32_t index = points.size() - 1; index-- > 0;) {
        extend_chain(chain, kept, points[index]);
    }
    points.resize(chain.size() - 1);
    std::copy_n(chain.begin(), points.size(), points.begin());
}

void append_normals(Points& points) {
    const std::uint32_t count = points.size();
    for (std::uint32_t index = 0; index < count; ++index) {
        points.push_back(edge_normal(points[index], points[index + 1 == count ? 0 : index + 1]));
    }
}

}  // namespace graze

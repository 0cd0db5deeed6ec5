#include "joints/sketch.hpp"

#include <numbers>

#include "generated/joints/engine.hpp"

namespace graze::gd {

void Sketch::ring(Vec2 center, float radius) {
    constexpr int sides = 12;
    const Transform turn = Transform::at({}, 2 * std::numbers::pi_v<float> / sides);
    Vec2 spoke{radius, 0};
    for (int side = 0; side < sides; ++side) {
        line(center + spoke, center + turn * spoke);
        spoke = turn * spoke;
    }
}

void Sketch::rail(float from, float to, bool stops) {
    const Vec2 across = Vec2{-layout.axis.y, layout.axis.x} * 8;
    const std::array ends{layout.a + layout.axis * from, layout.a + layout.axis * to};
    line(ends[0], ends[1]);
    if (stops) {
        line(ends[0] - across, ends[0] + across);
        line(ends[1] - across, ends[1] + across);
    }
}

void Sketch::draw(Object node, bool enabled) const {
    const Color color = enabled ? Color{0.95F, 0.7F, 0.2F, 0.8F} : Color{0.6F, 0.6F, 0.6F, 0.4F};
    engine::CanvasItem::draw_multiline(node, PackedVector2Array(ends_), color, 2);
}

}  // namespace graze::gd

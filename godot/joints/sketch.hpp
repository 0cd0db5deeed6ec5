#pragma once

#include <vector>

#include "binding/object.hpp"

namespace graze::gd {

/// A joint's anchors and its unit axis, in its node's coordinates.
struct Layout {
    Vec2 a{};
    Vec2 b{};
    Vec2 axis{1, 0};
};

/// The lines that show a joint, in the editor and with visible collision shapes.
class Sketch {
public:
    explicit Sketch(const Layout& shown) : layout(shown) {}

    void line(Vec2 from, Vec2 to) { ends_.insert(ends_.end(), {from, to}); }
    void ring(Vec2 center, float radius);
    /// Along the axis through A's anchor, with a bar across each end if it has `stops`.
    void rail(float from, float to, bool stops);

    /// For the node's NOTIFICATION_DRAW.
    void draw(Object node, bool enabled) const;

    Layout layout;

private:
    std::vector<Vec2> ends_;
};

}  // namespace graze::gd

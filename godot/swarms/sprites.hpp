#pragma once

#include <optional>
#include <span>

#include "binding/containers.hpp"
#include "graze/swarms.hpp"

namespace graze::gd {

/// How a swarm's members look. They are drawn as one array of triangles, which needs no shader, so the node's own
/// material applies.
struct Sprites {
    enum class Facing : std::uint8_t { flips, turns };

    Ref texture;
    std::int64_t hframes = 1;
    std::int64_t vframes = 1;
    float frames_per_second = 0;
    Vec2 offset;

    /// How far from its centre a member is drawn.
    [[nodiscard]] float reach(float radius) const;

    /// For the node's draw notification. `lag` is the share of the last step that is not to be shown yet, and
    /// `placement` is where the renderer has the node.
    void draw(Object node, const Transform& placement, std::span<const MemberState> members, float radius,
              Facing facing, float lag);

private:
    Ref disc_;
};

/// What the viewports show of the node's canvas, in global coordinates. A split screen or a minimap has several.
[[nodiscard]] std::optional<Bounds> visible_region(Object node);

}  // namespace graze::gd

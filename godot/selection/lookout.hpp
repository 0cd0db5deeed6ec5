#pragma once

#include <algorithm>
#include <utility>

#include "binding/geometry.hpp"
#include "generated/selection/engine.hpp"
#include "selection/placements.hpp"

namespace graze::gd {

/// Tells whether a canvas item may be near a query, for the least that Godot can be asked. Nothing announces a move in
/// time, so each query asks this of every unit.
///
/// For an item that stands still Godot has the global transform ready, and one call does. For one that moves, working
/// it out costs several times what moving it did, so its local transform is read instead.
class Lookout {
public:
    Lookout() = default;
    /// No coordinate of what the item shows is further than `reach` from its origin.
    Lookout(const Placements& placements, Placements::Id item, float reach)
        : node_(placements.item(item)),
          layer_(placements.layer(item)),
          parent_(placements.parent(item)),
          reach_(reach) {}

    [[nodiscard]] Object node() const { return node_; }

    /// False only if it shows nothing within `half_size` of `middle`, in the viewport.
    bool may_reach(Placements& placements, Vec2 middle, Vec2 half_size) {
        const bool is_still = still_passes_ >= passes_to_settle;
        const Transform own =
            is_still ? engine::CanvasItem::get_global_transform(node_) : engine::CanvasItem::get_transform(node_);
        note_origin(own.origin);
        const bool is_carried =
            !is_still && parent_ != Placements::none && !engine::CanvasItem::is_set_as_top_level(node_);
        const Transform& above =
            is_carried ? placements.to_viewport(parent_) : placements.canvas_transform(node_, layer_);
        const Vec2 apart = above * own.origin - middle;
        const float gap = std::max(std::abs(apart.x) - half_size.x, std::abs(apart.y) - half_size.y);
        // Generous, as the exact test rounds in its own way.
        return !(0.99F * gap > reach_ * stretch_of(own) * stretch_of(above) + 1);
    }

private:
    static constexpr std::uint32_t passes_to_settle = 8;

    /// The most by which the map multiplies the greater of a point's coordinates.
    static float stretch_of(const Transform& map) {
        return std::max(std::abs(map.x.x) + std::abs(map.y.x), std::abs(map.x.y) + std::abs(map.y.y));
    }

    void note_origin(Vec2 origin) {
        const bool is_first_global = still_passes_ == passes_to_settle;
        const bool has_moved = std::exchange(last_origin_, origin) != origin && !is_first_global;
        still_passes_ = has_moved ? 0 : std::min(still_passes_, passes_to_settle) + 1;
    }

    Object node_;
    Object layer_;
    Placements::Id parent_ = Placements::none;
    float reach_ = 0;
    Vec2 last_origin_;
    std::uint32_t still_passes_ = 0;
};

}  // namespace graze::gd

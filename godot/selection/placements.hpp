#pragma once

#include <cstdint>
#include <optional>
#include <unordered_map>
#include <vector>

#include "binding/object.hpp"

namespace graze::gd {

/// Where canvas items are in their viewport, right now.
///
/// Godot's transform notifications arrive too late for a pick in the same frame, and asking each item for its global
/// transform costs several times what moving it did. So this reads local transforms, and each ancestor's only once.
class Placements {
public:
    using Id = std::uint32_t;
    static constexpr Id none = UINT32_MAX;

    /// Follows `item` and its ancestors until `release`, which must come when it leaves the tree.
    Id hold(Object item);
    void release(Id id);

    /// Whether the item and its ancestors below `trusted` still exist. Godot can free a node with no signal.
    [[nodiscard]] bool exists(Id id, Id trusted) const;

    /// Forgets all transforms, as anything may have moved.
    void begin_pass() {
        ++pass_;
        canvas_.reset();
    }
    const Transform& to_viewport(Id id) { return items_[id].pass == pass_ ? items_[id].to_viewport : read(id); }
    /// From the canvas of `item`, whose `layer` that is, to the viewport. Valid until the next call.
    const Transform& canvas_transform(Object item, Object layer) {
        return canvas_ && canvas_->layer == layer ? canvas_->to_viewport : read_canvas(item, layer);
    }

    /// Its CanvasLayer, if it has one.
    [[nodiscard]] Object layer(Id id) const { return items_[id].layer; }
    [[nodiscard]] Object item(Id id) const { return items_[id].node; }
    /// `none` if the parent is not a canvas item.
    [[nodiscard]] Id parent(Id id) const { return items_[id].parent; }
    /// The parent whose transform it inherits, or `none`.
    [[nodiscard]] Id carrier(Id id) const;
    /// With those of its ancestors, as far as they are relative.
    [[nodiscard]] int drawn_z_index(Id id) const;

private:
    struct Item {
        Object node;
        Object layer;
        std::uint64_t instance_id = 0;
        Id parent = none;
        std::uint32_t holders = 0;
        std::uint64_t pass = 0;
        Transform to_viewport;
    };
    struct Canvas {
        Object layer;
        Transform to_viewport;
    };

    const Transform& read(Id id);
    const Transform& read_canvas(Object item, Object layer);

    std::optional<Canvas> canvas_;  ///< The last that was asked for in this pass.
    std::vector<Item> items_;
    std::vector<Id> free_;
    std::unordered_map<std::uint64_t, Id> ids_;
    std::uint64_t pass_ = 1;
};

}  // namespace graze::gd

#pragma once

#include "binding/class.hpp"

namespace graze::gd {

/// Has a node send its signals. It names the node by id, as an earlier handler may free it.
struct Announcement {
    std::uint64_t node = 0;
    void (*send)(std::uint64_t node) = nullptr;
};

/// The part of a GrazePickable2D that its board and its index work with.
class PickTarget : public Extension {
public:
    [[nodiscard]] const PackedVector2Array& polygon() const { return polygon_; }
    [[nodiscard]] const NodePath& sprite() const { return sprite_; }
    /// Null if the path is empty or leads nowhere.
    [[nodiscard]] Object sprite_node() const;
    [[nodiscard]] std::uint32_t pick_layer() const { return pick_layer_; }
    [[nodiscard]] const StringName& kind() const { return kind_; }
    [[nodiscard]] std::int64_t box_priority() const { return box_priority_; }
    [[nodiscard]] bool is_selectable() const { return selectable_; }
    [[nodiscard]] bool is_selected() const { return selected_; }

    [[nodiscard]] virtual Announcement announcement() const = 0;

protected:
    ~PickTarget() = default;

    PackedVector2Array polygon_;
    NodePath sprite_;
    StringName kind_;
    std::int64_t box_priority_ = 0;
    std::uint32_t pick_layer_ = 1;
    bool selectable_ = true;
    bool selected_ = false;

private:
    friend class Board;

    /// Its key in the board's selection, or zero.
    std::uint64_t selected_at_ = 0;
};

using PickableObject = ObjectOf<"GrazePickable2D">;

[[nodiscard]] inline PickableObject object_of(const PickTarget* pickable) {
    return pickable != nullptr ? pickable->object() : Object();
}

/// Zero for null.
[[nodiscard]] inline std::uint64_t id_of(const PickTarget* pickable) {
    return object_of(pickable).id();
}

}  // namespace graze::gd

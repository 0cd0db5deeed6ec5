#pragma once

#include <memory>
#include <optional>

#include "binding/class.hpp"
#include "nodes/board.hpp"

namespace graze::gd {

/// GrazePickable2D: makes its parent a unit that a selector can pick.
class Pickable final : public Extension {
public:
    static constexpr const char* class_name = "GrazePickable2D";
    static constexpr const char* parent_name = "Node2D";
    static void register_class();

    /// Sends the signals for whatever differs from what was last sent. Any other id is ignored.
    static void announce(std::uint64_t id);

    void notification(int what);

    [[nodiscard]] const PackedVector2Array& polygon() const { return polygon_; }
    void set_polygon(const PackedVector2Array& polygon);
    [[nodiscard]] const NodePath& sprite() const { return sprite_; }
    /// Null if the path is empty or leads nowhere.
    [[nodiscard]] Object sprite_node() const;
    [[nodiscard]] std::uint32_t pick_layer() const { return pick_layer_; }
    [[nodiscard]] const StringName& kind() const { return kind_; }
    [[nodiscard]] std::int64_t box_priority() const { return box_priority_; }
    [[nodiscard]] bool is_selected() const { return selected_; }

    /// Null outside the tree.
    [[nodiscard]] Board* board() const { return board_.get(); }
    /// Only inside the tree.
    [[nodiscard]] PickableIndex::Entry& entry() const { return *entry_; }

private:
    friend class Board;

    void set_sprite(const NodePath& sprite);
    void set_pick_layer(std::uint32_t layer);
    void set_kind(const StringName& kind) { kind_ = kind; }
    void set_box_priority(std::int64_t priority) { box_priority_ = priority; }
    void set_selected(bool selected);
    [[nodiscard]] bool is_hovered() const { return board_ && board_->hovered() == this; }
    [[nodiscard]] ObjectOf<"Node"> get_unit() const;
    [[nodiscard]] PackedStringArray configuration_warnings() const;
    /// Empty if all is well.
    [[nodiscard]] std::string_view outline_problem() const;

    void enter_tree();
    void exit_tree();
    void outline_changed();
    void watch_sprite();
    void draw_outline() const;

    PackedVector2Array polygon_;
    NodePath sprite_;
    StringName kind_;
    std::int64_t box_priority_ = 0;
    std::uint32_t pick_layer_ = 1;

    bool selected_ = false;
    /// Its key in the board's selection, or zero.
    std::uint64_t selected_at_ = 0;
    bool announced_selected_ = false;
    bool announced_hovered_ = false;

    /// In the editor, and under "Visible Collision Shapes".
    bool shows_outline_ = false;
    Figure shown_figure_;
    std::string_view shown_problem_;

    std::shared_ptr<Board> board_;
    std::unique_ptr<PickableIndex::Entry> entry_;
};

using PickableObject = ObjectOf<"GrazePickable2D">;

[[nodiscard]] inline PickableObject object_of(const Pickable* pickable) {
    return pickable != nullptr ? pickable->object() : Object();
}

/// Zero for null.
[[nodiscard]] inline std::uint64_t id_of(const Pickable* pickable) {
    return object_of(pickable).id();
}

}  // namespace graze::gd

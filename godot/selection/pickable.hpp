#pragma once

#include <memory>
#include <optional>

#include "binding/class.hpp"
#include "selection/board.hpp"

namespace graze::gd {

/// GrazePickable2D: makes its parent a unit that a selector can pick.
class Pickable final : public PickTarget {
public:
    static constexpr const char* class_name = "GrazePickable2D";
    static constexpr const char* parent_name = "Node2D";
    static void register_class();

    void notification(int what);
    [[nodiscard]] Announcement announcement() const override { return {object().id(), announce}; }

    void set_polygon(const PackedVector2Array& polygon);

    /// Null outside the tree.
    [[nodiscard]] Board* board() const { return board_.get(); }

private:
    /// Sends the signals for whatever differs from what was last sent, unless the node has been freed.
    static void announce(std::uint64_t id);

    void set_sprite(const NodePath& sprite);
    void set_pick_layer(std::uint32_t layer);
    void set_kind(const StringName& kind) { kind_ = kind; }
    void set_box_priority(std::int64_t priority) { box_priority_ = priority; }
    void set_selectable(bool selectable) { selectable_ = selectable; }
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

    bool announced_selected_ = false;
    bool announced_hovered_ = false;

    /// In the editor, and under "Visible Collision Shapes".
    bool shows_outline_ = false;
    std::vector<Figure> shown_figures_;
    std::string_view shown_problem_;

    std::shared_ptr<Board> board_;
    std::unique_ptr<PickableIndex::Entry> entry_;
};

}  // namespace graze::gd

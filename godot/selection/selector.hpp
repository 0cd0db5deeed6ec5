#pragma once

#include <memory>
#include <optional>

#include "binding/class.hpp"
#include "selection/board.hpp"
#include "selection/gestures.hpp"

namespace graze::gd {

/// GrazeSelector2D: picks the pickables of its viewport, and says what each gesture does to the selection.
class Selector final : public BoardWatcher, public GestureListener {
public:
    static constexpr const char* class_name = "GrazeSelector2D";
    static constexpr const char* parent_name = "Node2D";
    static void register_class();

    void notification(int what);

    [[nodiscard]] Announcement announcement() const override { return {object().id(), announce}; }
    void announce_later() override;

    [[nodiscard]] bool follows_pointer() const override;
    [[nodiscard]] float drag_threshold() const override { return drag_threshold_; }
    [[nodiscard]] Color box_color() const override { return box_color_; }
    void click(const Click& click) override;
    void select_box(const Bounds& box, Object event, bool shift) override;
    void hover(std::optional<Vec2> point) override;

private:
    using Pickables = TypedArray<PickableObject>;

    /// Sends the signals for whatever differs from what was last sent, unless the node has been freed.
    static void announce(std::uint64_t id);

    [[nodiscard]] bool is_input_enabled() const { return input_enabled_; }
    void set_input_enabled(bool enabled);
    [[nodiscard]] std::uint32_t pick_mask() const { return rules_.mask; }
    void set_pick_mask(std::uint32_t mask) { rules_.mask = mask; }
    [[nodiscard]] bool clicks_select() const { return clicks_select_; }
    void set_clicks_select(bool selects) { clicks_select_ = selects; }
    [[nodiscard]] PickOrder order() const { return rules_.order; }
    void set_order(std::int64_t order);
    void set_drag_threshold(float threshold);
    [[nodiscard]] float pick_radius() const { return pick_radius_; }
    void set_pick_radius(float radius);
    void set_box_color(Color color) { box_color_ = color; }

    [[nodiscard]] PickableObject pick(Vec2 point) const;
    [[nodiscard]] Pickables pick_all(Vec2 point) const;
    [[nodiscard]] Pickables pick_rect(const Rect2& rect) const;
    [[nodiscard]] Pickables get_selection() const;
    [[nodiscard]] TypedArray<ObjectOf<"Node">> get_selected_units() const;
    void set_selection(const Array& pickables);
    [[nodiscard]] PickableObject get_hovered() const;
    [[nodiscard]] PackedStringArray configuration_warnings() const;

    void enter_tree();
    void exit_tree();
    void announce_queued();
    void select_clicked(PickTarget* pickable, const Click& click);
    [[nodiscard]] std::vector<PickTarget*> selectable_in(const Bounds& box) const;
    void select(std::vector<PickTarget*> pickables, bool add);

    bool input_enabled_ = true;
    bool clicks_select_ = true;
    PickRules rules_;
    float drag_threshold_ = 6;
    float pick_radius_ = 0;
    Color box_color_{0.4F, 1, 0.5F, 1};

    std::shared_ptr<Board> board_;
    std::uint64_t gestures_ = 0;
    std::uint64_t announced_revision_ = 0;
    std::uint64_t announced_hovered_ = 0;
    bool announcement_queued_ = false;
};

}  // namespace graze::gd

#pragma once

#include <memory>
#include <optional>

#include "binding/class.hpp"
#include "nodes/pickable.hpp"

namespace graze::gd {

/// A finished press and release, in the viewport's coordinates.
struct Click {
    Vec2 point;
    Object event;
    /// The left button, or a touch.
    bool selects = false;
    bool shift = false;
    bool is_double = false;
};

/// GrazeSelector2D: picks the pickables of its viewport, and says what each gesture does to the selection.
class Selector final : public Extension {
public:
    static constexpr const char* class_name = "GrazeSelector2D";
    static constexpr const char* parent_name = "Node2D";
    static void register_class();

    /// Sends the signals for whatever differs from what was last sent. Any other id is ignored.
    static void announce(std::uint64_t id);
    void announce_later();

    void notification(int what);

    /// Whether gestures and hover apply now.
    [[nodiscard]] bool follows_pointer() const;
    [[nodiscard]] float drag_threshold() const { return drag_threshold_; }
    [[nodiscard]] Color box_color() const { return box_color_; }

    /// Only while it `follows_pointer`. They send signals, so the selector may be gone when they return.
    void click(const Click& click);
    void select_box(const Bounds& box, bool shift);
    void hover(std::optional<Vec2> point);

private:
    using Pickables = TypedArray<PickableObject>;

    [[nodiscard]] bool is_input_enabled() const { return input_enabled_; }
    void set_input_enabled(bool enabled);
    [[nodiscard]] std::uint32_t pick_mask() const { return pick_mask_; }
    void set_pick_mask(std::uint32_t mask) { pick_mask_ = mask; }
    void set_drag_threshold(float threshold);
    [[nodiscard]] float pick_radius() const { return pick_radius_; }
    void set_pick_radius(float radius);
    void set_box_color(Color color) { box_color_ = color; }

    [[nodiscard]] PickableObject pick(Vec2 point) const;
    [[nodiscard]] Pickables pick_all(Vec2 point) const;
    [[nodiscard]] Pickables pick_rect(const Rect2& rect) const;
    [[nodiscard]] Pickables get_selection() const;
    void set_selection(const Array& pickables);
    [[nodiscard]] PickableObject get_hovered() const;
    [[nodiscard]] PackedStringArray configuration_warnings() const;

    void enter_tree();
    void exit_tree();
    void announce_queued();
    void select_clicked(Pickable* pickable, const Click& click);
    void select(std::vector<Pickable*> pickables, bool add);

    bool input_enabled_ = true;
    std::uint32_t pick_mask_ = 1;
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

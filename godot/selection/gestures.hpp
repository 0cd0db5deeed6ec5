#pragma once

#include <map>
#include <optional>

#include "binding/class.hpp"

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

/// The part of a GrazeSelector2D that hears of gestures.
class GestureListener {
public:
    /// Whether gestures and hover apply now.
    [[nodiscard]] virtual bool follows_pointer() const = 0;
    [[nodiscard]] virtual float drag_threshold() const = 0;
    [[nodiscard]] virtual Color box_color() const = 0;

    /// Only while it `follows_pointer`. They send signals, so the listener may be gone when they return.
    virtual void click(const Click& click) = 0;
    virtual void select_box(const Bounds& box, Object event, bool shift) = 0;
    virtual void hover(std::optional<Vec2> point) = 0;

protected:
    ~GestureListener() = default;
};

/// Turns input events into a selector's clicks, boxes and hover, and draws the box.
///
/// It is a hidden node on a canvas layer under the selector, so the box is above the world and ignores the camera,
/// and a script on the selector is free to define `_input` and `_process`. It leaves every event unhandled.
class Gestures final : public Extension {
public:
    static constexpr const char* class_name = "GrazeGestures";
    static constexpr const char* parent_name = "Node2D";
    static void register_class();

    /// `listener` lives as long as the node `selector` does.
    static Object add_to(Object selector, GestureListener& listener);

    Gestures(std::uint64_t selector, GestureListener& listener) : selector_(selector), listener_(listener) {}

    void notification(int what);
    /// Forgets all presses.
    void cancel();

private:
    struct PointerEvent;

    /// A button or a finger that went down on the world.
    struct Press {
        Vec2 start;
        Transform canvas;  ///< The camera at the start.
        Vec2 end;          ///< Where the pointer has dragged to.
        bool is_double = false;
        bool is_box = false;
    };

    /// Sees events before the UI does, so a drag can end over a Control.
    void input(Object event);
    /// Sees only what the UI let through, so presses start here.
    void unhandled_input(Object event);

    void drag(const PointerEvent& event, const GestureListener& selector);
    void release(const PointerEvent& event, GestureListener& selector);
    /// Its first corner stays on the ground.
    [[nodiscard]] Bounds box_of(const Press& press) const;
    [[nodiscard]] Transform canvas_transform() const;
    void show_box(std::optional<Bounds> box);
    void draw_box() const;
    void refresh_hover() const;
    [[nodiscard]] Vec2 mouse_position() const;
    /// Null unless it follows the pointer.
    [[nodiscard]] GestureListener* listening_selector() const;

    std::uint64_t selector_;
    GestureListener& listener_;
    /// By mouse button; a touch counts as the left one.
    std::map<std::int64_t, Press> presses_;
    /// The touch that the left press came from.
    std::optional<int> finger_;
    /// The id of the event that put a second finger down, which starts no press.
    std::uint64_t pinch_began_ = 0;
    std::optional<Vec2> pointer_;
    bool pointer_is_finger_ = false;
    Vec2 mouse_at_pause_;  ///< No event tells of a move during a pause.
    std::optional<Bounds> shown_box_;
};

}  // namespace graze::gd

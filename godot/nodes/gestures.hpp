#pragma once

#include <map>
#include <optional>

#include "binding/class.hpp"

namespace graze::gd {

class Selector;

/// Turns input events into a selector's clicks, boxes and hover, and draws the box.
///
/// It is a hidden node on a canvas layer under the selector, so the box is above the world and ignores the camera,
/// and a script on the selector is free to define `_input` and `_process`. It leaves every event unhandled.
class Gestures final : public Extension {
public:
    static constexpr const char* class_name = "GrazeGestures";
    static constexpr const char* parent_name = "Node2D";
    static void register_class();

    static Object add_to(Selector& selector);

    explicit Gestures(std::uint64_t selector) : selector_(selector) {}

    void notification(int what);
    /// Forgets all presses.
    void cancel();

private:
    struct PointerEvent;

    /// A button or a finger that went down on the world.
    struct Press {
        Vec2 start;
        bool is_double = false;
        bool is_box = false;
    };

    /// Sees events before the UI does, so a drag can end over a Control.
    void input(Object event);
    /// Sees only what the UI let through, so presses start here.
    void unhandled_input(Object event);

    void drag(const PointerEvent& event, const Selector& selector);
    void release(const PointerEvent& event, Selector& selector);
    void show_box(std::optional<Bounds> box);
    void draw_box() const;
    void refresh_hover() const;
    [[nodiscard]] Vec2 mouse_position() const;
    /// Null unless it follows the pointer.
    [[nodiscard]] Selector* listening_selector() const;

    std::uint64_t selector_;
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

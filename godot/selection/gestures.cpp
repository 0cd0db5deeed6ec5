#include "selection/gestures.hpp"

#include <limits>

#include "binding/geometry.hpp"
#include "generated/selection/engine.hpp"

namespace graze::gd {
namespace {

constexpr std::int64_t left_button = engine::global::MOUSE_BUTTON_LEFT;
/// Above a game's own layers, and below embedded windows.
constexpr int box_layer = 1000;

bool is_wheel(std::int64_t button) {
    return button >= engine::global::MOUSE_BUTTON_WHEEL_UP && button <= engine::global::MOUSE_BUTTON_WHEEL_RIGHT;
}

/// Follows the path that a mouse event would take, from the hovered Control up through its parents.
bool is_stopped_by_control(Object viewport) {
    Object item = engine::Viewport::gui_get_hovered_control(viewport);
    for (; item.is("CanvasItem"); item = engine::Node::get_parent(item)) {
        if (item.is("Control") &&
            engine::Control::get_mouse_filter_with_override(item) == engine::Control::MOUSE_FILTER_STOP) {
            return true;
        }
        if (engine::CanvasItem::is_set_as_top_level(item)) {
            break;
        }
    }
    return false;
}

/// A SubViewport hears nothing when the pointer moves off its container.
bool has_left_container(Object viewport) {
    const Object container = engine::Node::get_parent(viewport);
    return container.is("SubViewportContainer") &&
           engine::Viewport::gui_get_hovered_control(engine::Node::get_viewport(container)) != container;
}

}  // namespace

/// What mouse and touch events have in common.
struct Gestures::PointerEvent {
    enum class Kind : std::uint8_t { move, press, release, cancel };

    Object source;
    Kind kind = Kind::move;
    Vec2 position;
    std::int64_t button = left_button;
    /// Empty for the mouse.
    std::optional<int> finger;
    bool is_double = false;
    bool shift = false;
    bool holds_left = true;

    /// Empty for other events, and for the copies that Godot emulates between mouse and touch.
    static std::optional<PointerEvent> from(Object event) {
        if (engine::InputEvent::get_device(event) == engine::InputEvent::DEVICE_ID_EMULATION) {
            return std::nullopt;
        }
        if (event.is("InputEventMouse")) {
            return from_mouse(event);
        }
        if (event.is("InputEventScreenTouch")) {
            return PointerEvent{.source = event,
                                .kind = button_kind(event),
                                .position = engine::InputEventScreenTouch::get_position(event),
                                .finger = engine::InputEventScreenTouch::get_index(event),
                                .is_double = engine::InputEventScreenTouch::is_double_tap(event),
                                .shift = engine::Input::is_key_pressed(engine::global::KEY_SHIFT)};
        }
        if (event.is("InputEventScreenDrag")) {
            return PointerEvent{.source = event,
                                .position = engine::InputEventScreenDrag::get_position(event),
                                .finger = engine::InputEventScreenDrag::get_index(event)};
        }
        return std::nullopt;
    }

    static PointerEvent from_mouse(Object event) {
        PointerEvent pointer{.source = event, .position = engine::InputEventMouse::get_position(event)};
        pointer.shift = engine::InputEventWithModifiers::is_shift_pressed(event);
        pointer.holds_left =
            (engine::InputEventMouse::get_button_mask(event) & engine::global::MOUSE_BUTTON_MASK_LEFT) != 0;
        if (event.is("InputEventMouseButton")) {
            pointer.kind = button_kind(event);
            pointer.button = engine::InputEventMouseButton::get_button_index(event);
            pointer.is_double = engine::InputEventMouseButton::is_double_click(event);
        }
        return pointer;
    }

    static Kind button_kind(Object event) {
        if (engine::InputEvent::is_canceled(event)) {
            return Kind::cancel;
        }
        return engine::InputEvent::is_pressed(event) ? Kind::press : Kind::release;
    }
};

void Gestures::register_class() {
    Class<Gestures>(Exposure::internal)
        .override_method<&Gestures::input>(engine::Node::_input)
        .override_method<&Gestures::unhandled_input>(engine::Node::_unhandled_input);
}

Object Gestures::add_to(Object selector, GestureListener& listener) {
    const Object gestures = create<Gestures>(selector.id(), listener)->object();
    engine::Node::set_process(gestures, true);
    // Hover comes after every script has moved its units and cameras.
    engine::Node::set_process_priority(gestures, std::numeric_limits<std::int32_t>::max());
    const Object layer = Object::create("CanvasLayer"_name);
    engine::CanvasLayer::set_layer(layer, box_layer);
    engine::Node::add_child(layer, gestures);
    engine::Node::add_child(selector, layer, false, engine::Node::INTERNAL_MODE_FRONT);
    return gestures;
}

void Gestures::notification(int what) {
    switch (what) {
        case engine::Node::NOTIFICATION_PROCESS:
            if (shown_box_ && presses_.contains(left_button)) {
                show_box(box_of(presses_[left_button]));
            }
            refresh_hover();
            break;
        case engine::CanvasItem::NOTIFICATION_DRAW:
            draw_box();
            break;
        case engine::Node::NOTIFICATION_WM_MOUSE_EXIT:
            pointer_.reset();
            break;
        case engine::Node::NOTIFICATION_UNPAUSED:
            if (pointer_ && mouse_position() != mouse_at_pause_) {
                pointer_ = mouse_position();
            }
            break;
        // After these, the release would never arrive. Losing focus is not one: on X11 the press itself can cause it.
        case engine::Node::NOTIFICATION_PAUSED:
            mouse_at_pause_ = mouse_position();
            [[fallthrough]];
        case engine::Node::NOTIFICATION_EXIT_TREE:
            cancel();
            break;
        default:
            break;
    }
}

Vec2 Gestures::mouse_position() const {
    return engine::Viewport::get_mouse_position(engine::Node::get_viewport(object()));
}

void Gestures::cancel() {
    presses_.clear();
    show_box(std::nullopt);
}

void Gestures::input(Object event) {
    const std::optional<PointerEvent> pointer = PointerEvent::from(event);
    if (!pointer) {
        return;
    }
    using Kind = PointerEvent::Kind;
    const bool finger_lifted = pointer->finger && (pointer->kind == Kind::release || pointer->kind == Kind::cancel);
    pointer_ = finger_lifted ? std::nullopt : std::optional(pointer->position);
    pointer_is_finger_ = pointer->finger.has_value();
    GestureListener* const selector = listening_selector();
    if (selector == nullptr || !presses_.contains(pointer->button)) {
        return;
    }
    const bool is_same_pointer = pointer->button != left_button || pointer->finger == finger_;
    if (pointer->kind == Kind::cancel || pointer->kind == Kind::press) {
        // The release was lost, or a second finger has begun a pinch.
        pinch_began_ = pointer->finger && !is_same_pointer ? event.id() : 0;
        cancel();
    } else if (is_same_pointer && pointer->kind == Kind::move) {
        drag(*pointer, *selector);
    } else if (is_same_pointer) {
        release(*pointer, *selector);
    }
}

void Gestures::unhandled_input(Object event) {
    const std::optional<PointerEvent> pointer = PointerEvent::from(event);
    if (!pointer || pointer->kind != PointerEvent::Kind::press || is_wheel(pointer->button) ||
        event.id() == pinch_began_ || listening_selector() == nullptr) {
        return;
    }
    presses_[pointer->button] = {
        .start = pointer->position, .canvas = canvas_transform(), .is_double = pointer->is_double};
    if (pointer->button == left_button) {
        finger_ = pointer->finger;
    }
}

void Gestures::drag(const PointerEvent& event, const GestureListener& selector) {
    Press& press = presses_[left_button];
    press.is_box = press.is_box || distance(press.start, event.position) > selector.drag_threshold();
    press.end = event.position;
    // With the button up, another node has swallowed its release.
    show_box(press.is_box && event.holds_left ? std::optional(box_of(press)) : std::nullopt);
}

void Gestures::release(const PointerEvent& event, GestureListener& selector) {
    const bool selects = event.button == left_button;
    if (selects) {
        drag(event, selector);
        show_box(std::nullopt);
    }
    const Press press = presses_.extract(event.button).mapped();
    if (press.is_box) {
        selector.select_box(box_of(press), event.source, event.shift);
    } else {
        selector.click({event.position, event.source, selects, event.shift, press.is_double});
    }
}

Transform Gestures::canvas_transform() const {
    return engine::Viewport::get_canvas_transform(engine::Node::get_viewport(object()));
}

Bounds Gestures::box_of(const Press& press) const {
    const Transform now = canvas_transform();
    const std::optional<Transform> to_ground = now != press.canvas ? inverse_of(press.canvas) : std::nullopt;
    return including({press.end, press.end}, to_ground ? now * (*to_ground * press.start) : press.start);
}

void Gestures::show_box(std::optional<Bounds> box) {
    if (std::exchange(shown_box_, box) != box) {
        engine::CanvasItem::queue_redraw(object());
    }
}

void Gestures::draw_box() const {
    const GestureListener* const selector = listening_selector();
    if (!shown_box_ || selector == nullptr) {
        return;
    }
    const Rect2 rect{shown_box_->min, shown_box_->max - shown_box_->min};
    const Color edge = selector->box_color();
    constexpr float fill_opacity = 0.2F;
    engine::CanvasItem::draw_rect(object(), rect, {edge.r, edge.g, edge.b, edge.a * fill_opacity});
    engine::CanvasItem::draw_rect(object(), rect, edge, false);
}

void Gestures::refresh_hover() const {
    if (GestureListener* const selector = listening_selector()) {
        const Object viewport = engine::Node::get_viewport(object());
        // Godot may know of no Control under a finger, but one that stops it also took its press.
        const bool was_taken = pointer_is_finger_ && !presses_.contains(left_button);
        const bool is_on_world =
            pointer_ && !was_taken && !is_stopped_by_control(viewport) && !has_left_container(viewport);
        selector->hover(is_on_world ? pointer_ : std::nullopt);
    }
}

GestureListener* Gestures::listening_selector() const {
    return Object::from_id(selector_) && listener_.follows_pointer() ? &listener_ : nullptr;
}

}  // namespace graze::gd

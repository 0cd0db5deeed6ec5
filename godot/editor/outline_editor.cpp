#include "editor/outline_editor.hpp"

#include "binding/geometry.hpp"
#include "generated/editor/engine.hpp"
#include "selection/pickable.hpp"

namespace graze::gd {
namespace {

constexpr Color line_color{1, 0.55F, 0.2F, 1};

/// A point on a ring, at or after one of its vertices.
struct Spot {
    std::size_t vertex = 0;
    Vec2 point;
};

float editor_pixels(float count) {
    return count * engine::EditorInterface::get_editor_scale();
}

Transform scene_to_view() {
    return engine::Viewport::get_global_canvas_transform(engine::EditorInterface::get_editor_viewport_2d());
}

/// Of the points that `point_at` gives for each vertex, the nearest within reach of the mouse.
template <class PointAt>
std::optional<Spot> nearest(std::size_t count, Vec2 mouse, PointAt point_at) {
    std::optional<Spot> best;
    float reach = editor_pixels(8);
    for (std::size_t vertex = 0; vertex < count; ++vertex) {
        const Vec2 point = point_at(vertex);
        if (distance(point, mouse) < reach) {
            reach = distance(point, mouse);
            best = {vertex, point};
        }
    }
    return best;
}

std::optional<Spot> vertex_at(std::span<const Vec2> ring, Vec2 mouse) {
    return nearest(ring.size(), mouse, [ring](std::size_t vertex) { return ring[vertex]; });
}

std::optional<Spot> edge_at(std::span<const Vec2> ring, Vec2 mouse) {
    return nearest(ring.size(), mouse, [ring, mouse](std::size_t vertex) {
        const Vec2 along = ring[(vertex + 1) % ring.size()] - ring[vertex];
        const Vec2 offset = mouse - ring[vertex];
        const float fraction = (offset.x * along.x + offset.y * along.y) / (along.x * along.x + along.y * along.y);
        return ring[vertex] + along * std::clamp(fraction, 0.0F, 1.0F);
    });
}

void draw_handle(Object overlay, Vec2 at, Color color) {
    engine::CanvasItem::draw_circle(overlay, at, editor_pixels(5), {0, 0, 0, 1}, true, -1, true);
    engine::CanvasItem::draw_circle(overlay, at, editor_pixels(3.5F), color, true, -1, true);
}

}  // namespace

void OutlineEditor::register_class() {
    Class<OutlineEditor>(Exposure::internal)
        .override_method<&OutlineEditor::handles>(engine::EditorPlugin::_handles)
        .override_method<&OutlineEditor::edit>(engine::EditorPlugin::_edit)
        .override_method<&OutlineEditor::make_visible>(engine::EditorPlugin::_make_visible)
        .override_method<&OutlineEditor::canvas_input>(engine::EditorPlugin::_forward_canvas_gui_input)
        .override_method<&OutlineEditor::draw_overlay>(engine::EditorPlugin::_forward_canvas_draw_over_viewport);
}

void OutlineEditor::notification(int what) {
    if (what == engine::Node::NOTIFICATION_ENTER_TREE) {
        add_button();
    } else if (what == engine::Node::NOTIFICATION_EXIT_TREE) {
        engine::EditorPlugin::remove_control_from_container(
            object(), engine::EditorPlugin::CONTAINER_CANVAS_EDITOR_MENU, button_);
        std::exchange(button_, {}).destroy();
    }
}

void OutlineEditor::add_button() {
    button_ = Object::create("Button"_name);
    engine::Button::set_text(button_, "Draw Outline");
    engine::BaseButton::set_toggle_mode(button_, true);
    engine::Control::set_focus_mode(button_, engine::Control::FOCUS_NONE);
    engine::Control::set_theme_type_variation(button_, "FlatButton"_name);
    engine::Control::set_tooltip_text(button_,
                                      "Draw a new polygon: click to add points, and click the first to close it.\n"
                                      "Afterwards, drag a point to move it, drag an edge to add one, and right-click "
                                      "one to delete it.\nHold Shift to place points between pixels.");
    engine::CanvasItem::hide(button_);
    engine::EditorPlugin::add_control_to_container(object(), engine::EditorPlugin::CONTAINER_CANVAS_EDITOR_MENU,
                                                   button_);
    button_pressed_.emplace(button_, "pressed"_name, callable_for<&OutlineEditor::toggle_sketch>(*this));
}

bool OutlineEditor::handles(Object node) const {
    return instance_of<Pickable>(node) != nullptr;
}

void OutlineEditor::edit(Object node) {
    end_drag();
    edited_ = node.id();
    edited_drawn_.reset();
    if (node) {
        edited_drawn_.emplace(node, "draw"_name, callable_for<&OutlineEditor::redraw>(*this));
    }
    set_sketch(std::nullopt);
}

void OutlineEditor::make_visible(bool visible) {
    engine::CanvasItem::set_visible(button_, visible);
}

bool OutlineEditor::canvas_input(Object event) {
    if (pickable() == nullptr) {
        return false;
    }
    const bool pressed = engine::InputEvent::is_pressed(event);
    if (event.is("InputEventKey")) {
        return pressed && sketch_ && sketch_key(engine::InputEventKey::get_keycode(event));
    }
    if (!event.is("InputEventMouse")) {
        return false;
    }
    mouse_ = engine::InputEventMouse::get_position(event);
    redraw();
    if (!event.is("InputEventMouseButton")) {
        return move_drag();
    }
    const std::int64_t button = engine::InputEventMouseButton::get_button_index(event);
    if (!pressed) {
        return button == engine::global::MOUSE_BUTTON_LEFT && end_drag();
    }
    const bool has_no_outline = polygon().empty() && pickable()->sprite().empty();
    if (!sketch_ && has_no_outline && button == engine::global::MOUSE_BUTTON_LEFT) {
        set_sketch(Ring());
    }
    return sketch_ ? sketch_click(button) : edit_click(button);
}

void OutlineEditor::toggle_sketch() {
    if (sketch_) {
        finish_sketch();
    } else {
        set_sketch(Ring());
    }
}

void OutlineEditor::set_sketch(std::optional<Ring> sketch) {
    sketch_ = std::move(sketch);
    engine::BaseButton::set_pressed_no_signal(button_, sketch_.has_value());
    redraw();
}

void OutlineEditor::finish_sketch() {
    if (sketch_ && sketch_->size() >= 3 && pickable() != nullptr) {
        commit("Draw Outline", polygon(), *sketch_);
    }
    set_sketch(std::nullopt);
}

bool OutlineEditor::sketch_key(std::int64_t key) {
    if (key == engine::global::KEY_ENTER || key == engine::global::KEY_KP_ENTER) {
        finish_sketch();
    } else if (key == engine::global::KEY_ESCAPE) {
        set_sketch(std::nullopt);
    } else {
        return false;
    }
    return true;
}

bool OutlineEditor::sketch_click(std::int64_t button) {
    Ring ring = sketch_.value_or(Ring());
    const std::optional<Spot> vertex = vertex_at(in_view(ring), mouse_);
    if (button == engine::global::MOUSE_BUTTON_LEFT && vertex && vertex->vertex == 0 && ring.size() >= 3) {
        finish_sketch();
    } else if (button == engine::global::MOUSE_BUTTON_LEFT) {
        ring.push_back(snapped_mouse());
        set_sketch(std::move(ring));
    } else if (button == engine::global::MOUSE_BUTTON_RIGHT && !ring.empty()) {
        ring.pop_back();
        set_sketch(std::move(ring));
    } else {
        return false;
    }
    return true;
}

bool OutlineEditor::edit_click(std::int64_t button) {
    if (drag_) {
        return true;
    }
    const Ring before = polygon();
    Ring after = before;
    const std::optional<Spot> vertex = vertex_at(in_view(before), mouse_);
    const std::optional<Spot> edge = edge_at(in_view(before), mouse_);
    if (button == engine::global::MOUSE_BUTTON_RIGHT && vertex) {
        after.erase(after.begin() + static_cast<std::ptrdiff_t>(vertex->vertex));
        commit("Delete Outline Point", before, after.size() >= 3 ? after : Ring());
    } else if (button == engine::global::MOUSE_BUTTON_LEFT && vertex) {
        drag_ = {vertex->vertex, before};
    } else if (button == engine::global::MOUSE_BUTTON_LEFT && edge) {
        after.insert(after.begin() + static_cast<std::ptrdiff_t>(edge->vertex + 1), snapped_mouse());
        pickable()->set_polygon(PackedVector2Array(after));
        drag_ = {edge->vertex + 1, before};
    } else {
        return false;
    }
    return true;
}

bool OutlineEditor::move_drag() {
    Ring ring = polygon();
    if (!drag_ || drag_->vertex >= ring.size()) {
        return false;
    }
    ring[drag_->vertex] = snapped_mouse();
    pickable()->set_polygon(PackedVector2Array(ring));
    return true;
}

bool OutlineEditor::end_drag() {
    const std::optional<Drag> drag = std::exchange(drag_, std::nullopt);
    if (drag && pickable() != nullptr && drag->before != polygon()) {
        commit(drag->before.size() == polygon().size() ? "Move Outline Point" : "Add Outline Point", drag->before,
               polygon());
    }
    return drag.has_value();
}

void OutlineEditor::commit(const char* action, const Ring& before, const Ring& after) const {
    const Object history = engine::EditorPlugin::get_undo_redo(object());
    const Object node = Object::from_id(edited_);
    engine::EditorUndoRedoManager::create_action(history, action, engine::UndoRedo::MERGE_DISABLE, node);
    engine::EditorUndoRedoManager::add_do_property(history, node, "polygon"_name, PackedVector2Array(after));
    engine::EditorUndoRedoManager::add_undo_property(history, node, "polygon"_name, PackedVector2Array(before));
    engine::EditorUndoRedoManager::commit_action(history);
}

void OutlineEditor::redraw() const {
    engine::EditorPlugin::update_overlays(object());
}

void OutlineEditor::draw_overlay(Object overlay) const {
    if (pickable() == nullptr) {
        return;
    }
    const Ring ring = in_view(sketch_.value_or(polygon()));
    if (ring.empty()) {
        return;
    }
    Ring line = ring;
    line.push_back(sketch_ ? mouse_ : ring.front());
    engine::CanvasItem::draw_polyline(overlay, PackedVector2Array(line), line_color, editor_pixels(2));
    for (const Vec2 vertex : ring) {
        draw_handle(overlay, vertex, {1, 1, 1, 1});
    }
    if (const std::optional<Spot> vertex = vertex_at(ring, mouse_)) {
        draw_handle(overlay, vertex->point, line_color);
    } else if (const std::optional<Spot> edge = edge_at(ring, mouse_); edge && !sketch_) {
        draw_handle(overlay, edge->point, line_color);
    }
}

Pickable* OutlineEditor::pickable() const {
    auto* const edited = instance_of<Pickable>(edited_);
    return edited != nullptr && edited->board() != nullptr && engine::CanvasItem::is_visible_in_tree(edited->object())
               ? edited
               : nullptr;
}

OutlineEditor::Ring OutlineEditor::polygon() const {
    const std::span vertices = pickable()->polygon().items();
    return {vertices.begin(), vertices.end()};
}

Transform OutlineEditor::to_scene() const {
    return engine::CanvasItem::get_global_transform_with_canvas(Object::from_id(edited_));
}

OutlineEditor::Ring OutlineEditor::in_view(Ring ring) const {
    const Transform map = scene_to_view() * to_scene();
    for (Vec2& vertex : ring) {
        vertex = map * vertex;
    }
    return ring;
}

Vec2 OutlineEditor::snapped_mouse() const {
    Vec2 point = inverse_of(scene_to_view()).value_or(Transform()) * mouse_;
    if (!engine::Input::is_key_pressed(engine::global::KEY_SHIFT)) {
        point = {std::round(point.x), std::round(point.y)};
    }
    return inverse_of(to_scene()).value_or(Transform()) * point;
}

}  // namespace graze::gd

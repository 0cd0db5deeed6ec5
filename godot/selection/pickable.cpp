#include "selection/pickable.hpp"

#include "binding/geometry.hpp"
#include "binding/log.hpp"
#include "generated/selection/engine.hpp"

namespace graze::gd {
namespace {

bool shows_texture(Object node) {
    const SpriteKind kind = sprite_kind(node);
    bool shows = kind != SpriteKind::none && current_frame(node, kind).texture;
    for (int index = 0; !shows && index < engine::Node::get_child_count(node); ++index) {
        shows = shows_texture(engine::Node::get_child(node, index));
    }
    return shows;
}

}  // namespace

void Pickable::register_class() {
    Class<Pickable>()
        .property<&Pickable::polygon, &Pickable::set_polygon>("polygon")
        .property<&Pickable::sprite, &Pickable::set_sprite>(
            "sprite", {engine::global::PROPERTY_HINT_NODE_PATH_VALID_TYPES, "Node2D"})
        .property<&Pickable::pick_layer, &Pickable::set_pick_layer>("pick_layer",
                                                                    {engine::global::PROPERTY_HINT_LAYERS_2D_PHYSICS})
        .property<&Pickable::kind, &Pickable::set_kind>("kind")
        .property<&Pickable::box_priority, &Pickable::set_box_priority>("box_priority")
        .property<&Pickable::is_selectable, &Pickable::set_selectable>("selectable")
        .property<&Pickable::is_selected, &Pickable::set_selected>("selected", {.stored = false})
        .method<&Pickable::is_hovered>("is_hovered")
        .method<&Pickable::get_unit>("get_unit")
        .signal<bool>("selected_changed", {"selected"})
        .signal<bool>("hovered_changed", {"hovered"})
        .override_method<&Pickable::configuration_warnings>(engine::Node::_get_configuration_warnings);
}

void Pickable::announce(std::uint64_t id) {
    auto* self = instance_of<Pickable>(id);
    if (self != nullptr && std::exchange(self->announced_selected_, self->selected_) != self->selected_) {
        emit_signal(self->object(), "selected_changed"_name, self->selected_);
        self = instance_of<Pickable>(id);
    }
    if (self != nullptr && std::exchange(self->announced_hovered_, self->is_hovered()) != self->is_hovered()) {
        emit_signal(self->object(), "hovered_changed"_name, self->is_hovered());
    }
}

void Pickable::notification(int what) {
    switch (what) {
        case engine::Node::NOTIFICATION_ENTER_TREE:
            enter_tree();
            break;
        case engine::Node::NOTIFICATION_EXIT_TREE:
            exit_tree();
            break;
        case engine::CanvasItem::NOTIFICATION_LOCAL_TRANSFORM_CHANGED:
        case engine::CanvasItem::NOTIFICATION_ENTER_CANVAS:  // Also sent when `top_level` changes.
            if (entry_) {
                entry_->mark_stale();
            }
            break;
        case engine::Node::NOTIFICATION_INTERNAL_PROCESS:
            watch_sprite();
            break;
        case engine::CanvasItem::NOTIFICATION_DRAW:
            draw_outline();
            break;
        default:
            break;
    }
}

void Pickable::enter_tree() {
    board_ = Board::of(object());
    entry_ = std::make_unique<PickableIndex::Entry>(board_->index(), *this);
    board_->arrive(*this);
    engine::CanvasItem::set_notify_local_transform(object(), true);
    shows_outline_ = engine::Engine::is_editor_hint() ||
                     engine::SceneTree::is_debugging_collisions_hint(engine::Node::get_tree(object()));
    engine::Node::set_process_internal(object(), shows_outline_);
}

void Pickable::exit_tree() {
    if (board_) {
        board_->leave(*this);
        entry_.reset();
        board_.reset();
        announce(object().id());
    }
}

void Pickable::set_polygon(const PackedVector2Array& polygon) {
    constexpr std::string_view call = "GrazePickable2D.set_polygon";
    if (polygon.size() > max_vertices) {
        log_error(call, "the polygon has more than " + std::to_string(max_vertices) + " vertices");
    } else if (!std::ranges::all_of(polygon.items(), [](Vec2 v) { return is_finite(v); })) {
        log_error(call, "a vertex is not finite");
    } else {
        polygon_ = polygon;
        outline_changed();
    }
}

void Pickable::set_sprite(const NodePath& sprite) {
    sprite_ = sprite;
    outline_changed();
}

void Pickable::set_pick_layer(std::uint32_t layer) {
    pick_layer_ = layer;
    outline_changed();
}

void Pickable::set_selected(bool selected) {
    if (board_) {
        board_->set_selected(*this, selected);
    } else {
        selected_ = selected;
        announce(object().id());
    }
}

ObjectOf<"Node"> Pickable::get_unit() const {
    return engine::Node::get_parent(object());
}

std::string_view Pickable::outline_problem() const {
    const Object sprite = sprite_node();
    if (!sprite_.empty() && !sprite.is("Node2D")) {
        return "Sprite must point to a Sprite2D, an AnimatedSprite2D, or a Node2D with such sprites under it.";
    }
    if (!polygon_.empty()) {
        return polygon_.size() < 3 ? "The polygon needs at least 3 vertices, or none to use the sprite's pixels." : "";
    }
    if (!sprite) {
        return "This node has no outline, so its unit cannot be picked. Set Sprite to use a sprite's opaque pixels, or "
               "click in the 2D view to draw a polygon.";
    }
    return shows_texture(sprite) ? "" : "No sprite at or under Sprite shows a texture, so there are no pixels to pick.";
}

PackedStringArray Pickable::configuration_warnings() const {
    const std::string_view problem = outline_problem();
    return problem.empty() ? PackedStringArray() : PackedStringArray(std::array{String(problem)});
}

void Pickable::outline_changed() {
    if (entry_) {
        entry_->reset();
    }
    if (shows_outline_) {
        engine::CanvasItem::queue_redraw(object());
    }
}

/// No signal covers all that can happen to a sprite or to the path to it.
void Pickable::watch_sprite() {
    if (!entry_ || !shows_outline_) {
        return;
    }
    const std::vector<Figure> figures = entry_->sprite_figures();
    if (std::exchange(shown_figures_, figures) != figures) {
        engine::CanvasItem::queue_redraw(object());
    }
    const std::string_view problem = outline_problem();
    if (std::exchange(shown_problem_, problem) != problem) {
        engine::Node::update_configuration_warnings(object());
    }
}

void Pickable::draw_outline() const {
    if (!entry_ || !shows_outline_) {
        return;
    }
    std::vector<Vec2> ends = entry_->sprite_edges();
    const std::span ring = polygon_.items();
    for (std::size_t index = 0; index < ring.size(); ++index) {
        ends.insert(ends.end(), {ring[index], ring[(index + 1) % ring.size()]});
    }
    if (!ends.empty()) {
        constexpr Color green{0.35F, 1, 0.45F, 1};
        engine::CanvasItem::draw_multiline(object(), PackedVector2Array(ends), green);
    }
}

}  // namespace graze::gd

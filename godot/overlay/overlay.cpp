#include "overlay/overlay.hpp"

#include <algorithm>

#include "extras/explain.hpp"
#include "generated/overlay/engine.hpp"
#include "overlay/layer_grid.hpp"
#include "overlay/scene.hpp"

namespace graze::gd {
namespace {

constexpr Color area_color{0.35F, 0.8F, 1};
constexpr Color moving_color{1, 0.6F, 0.25F};
constexpr Color static_color{0.8F, 0.8F, 0.8F};
constexpr Color disabled_color{1, 0.3F, 0.3F, 0.6F};
constexpr Color bounds_color{1, 1, 1, 0.18F};
constexpr Color arrow_color{0.5F, 1, 0.5F};
constexpr Color chosen_color{1, 0.9F, 0.2F};
constexpr int font_size = 15;
/// More names than this would hide the shapes.
constexpr std::size_t most_names = 60;

/// A text on a dark ground, which lets the mouse through.
Object add_panel(Object parent, const StringName& class_name, const char* name, const StringName& font_size_name) {
    const Object panel = Object::create(class_name);
    const Ref ground(Object::create("StyleBoxFlat"_name));
    engine::StyleBoxFlat::set_bg_color(ground, {0.06F, 0.07F, 0.09F, 0.88F});
    engine::StyleBox::set_content_margin_all(ground, 8);
    engine::Control::add_theme_stylebox_override(panel, "normal"_name, ground);
    engine::Control::add_theme_font_size_override(panel, font_size_name, font_size);
    engine::Control::set_mouse_filter(panel, engine::Control::MOUSE_FILTER_IGNORE);
    engine::Node::set_name(panel, name);
    engine::Node::add_child(parent, panel);
    return panel;
}

/// Fills the screen and does the overlay's work, as a CanvasLayer cannot draw.
class View final : public Extension {
public:
    static constexpr const char* class_name = "GrazeOverlayView";
    static constexpr const char* parent_name = "Control";

    void set_up();
    void notification(int what);
    void unhandled_input(Object event);

private:
    [[nodiscard]] Object viewport() const { return engine::Node::get_viewport(object()); }
    [[nodiscard]] Rid space_rid() const {
        return engine::World2D::get_space(engine::Viewport::find_world_2d(viewport()));
    }
    [[nodiscard]] std::string explanation(const Call& call) const;

    void refresh();
    void draw() const;
    void draw_lines(const Lines& lines, Color color, float width) const;
    void draw_names(std::span<const Subject> subjects) const;

    std::uint64_t grid_ = 0;
    std::uint64_t caption_ = 0;
    /// Up to two, in the order of their clicks.
    std::vector<Rid> chosen_;
};

void View::set_up() {
    engine::Node::set_process_mode(object(), engine::Node::PROCESS_MODE_ALWAYS);
    engine::Control::set_mouse_filter(object(), engine::Control::MOUSE_FILTER_IGNORE);
    engine::Control::set_anchors_preset(object(), engine::Control::PRESET_FULL_RECT);

    const Object grid = add_panel(object(), "RichTextLabel"_name, "Grid", "normal_font_size"_name);
    engine::RichTextLabel::set_use_bbcode(grid, true);
    engine::RichTextLabel::set_fit_content(grid, true);
    engine::RichTextLabel::set_autowrap_mode(grid, engine::TextServer::AUTOWRAP_OFF);
    engine::Control::set_anchors_preset(grid, engine::Control::PRESET_TOP_RIGHT);
    engine::Control::set_h_grow_direction(grid, engine::Control::GROW_DIRECTION_BEGIN);
    grid_ = grid.id();

    const Object caption = add_panel(object(), "Label"_name, "Explanation", "font_size"_name);
    engine::Label::set_autowrap_mode(caption, engine::TextServer::AUTOWRAP_WORD_SMART);
    engine::Control::set_anchors_preset(caption, engine::Control::PRESET_BOTTOM_WIDE);
    engine::Control::set_v_grow_direction(caption, engine::Control::GROW_DIRECTION_BEGIN);
    caption_ = caption.id();
}

void View::notification(int what) {
    if (what == engine::Node::NOTIFICATION_READY || what == engine::CanvasItem::NOTIFICATION_VISIBILITY_CHANGED) {
        const bool shown = engine::CanvasItem::is_visible_in_tree(object());
        engine::Node::set_process(object(), shown);
        engine::Node::set_process_unhandled_input(object(), shown && store != nullptr);
    } else if (what == engine::Node::NOTIFICATION_PROCESS) {
        refresh();
    } else if (what == engine::CanvasItem::NOTIFICATION_DRAW && store != nullptr) {
        draw();
    }
}

void View::unhandled_input(Object event) {
    if (store == nullptr || !event.is("InputEventMouseButton") || !engine::InputEvent::is_pressed(event) ||
        engine::InputEventMouseButton::get_button_index(event) != engine::global::MOUSE_BUTTON_LEFT) {
        return;
    }
    const Rid rid = space_rid();
    const Call call(Intent::read, "GrazeOverlay2D");
    const Space* const space = call.space(rid);
    if (space == nullptr) {
        return;
    }
    std::vector<Rid> clicked =
        objects_at(subjects_in(*space, viewport()), engine::InputEventMouse::get_position(event));
    if (clicked.empty() || chosen_.size() == 2) {
        chosen_.clear();
    }
    if (!clicked.empty()) {
        engine::Viewport::set_input_as_handled(viewport());
    }
    // A second click on the same spot reaches what lies under the first object.
    std::erase(clicked, chosen_.empty() ? Rid{} : chosen_.front());
    if (!clicked.empty()) {
        chosen_.push_back(clicked.front());
    }
}

std::string View::explanation(const Call& call) const {
    if (chosen_.empty()) {
        return "Click two objects to see why they do or do not collide.";
    }
    const ObjectRecord& first = store->objects[index_of(chosen_.front())];
    if (chosen_.size() == 1) {
        return name_of(first) + ", and which other?";
    }
    return explain_pair(call, first, store->objects[index_of(chosen_.back())]).value_or(Explanation{}).text;
}

void View::refresh() {
    std::string grid;
    std::string caption = how_to_select_graze;
    if (store != nullptr) {
        const Rid rid = space_rid();
        const Call call(Intent::read, "GrazeOverlay2D");
        std::erase_if(chosen_, [](Rid chosen) { return store->objects.find(chosen) == nullptr; });
        const Space* const space = call.space(rid);
        grid = space != nullptr ? layer_grid(*space) : "";
        caption = explanation(call);
    }
    engine::RichTextLabel::set_text(Object::from_id(grid_), grid);
    engine::Label::set_text(Object::from_id(caption_), caption);
    engine::CanvasItem::queue_redraw(object());
}

void View::draw() const {
    const Rid rid = space_rid();
    const Call call(Intent::read, "GrazeOverlay2D");
    const Space* const space = call.space(rid);
    if (space == nullptr) {
        return;
    }
    const std::vector<Subject> subjects = subjects_in(*space, viewport());
    Lines bounds, disabled, statics, moving, areas, chosen, arrows;
    for (const Subject& subject : subjects) {
        const Rid own = store->objects.rid_of(*subject.object);
        Lines& of_its_kind = kind_of(own) == Kind::area ? areas : is_static(*subject.object) ? statics : moving;
        add_box(bounds, subject.bounds);
        add_outlines(disabled, subject, true);
        add_outlines(std::ranges::count(chosen_, own) > 0 ? chosen : of_its_kind, subject, false);
        add_arrows(arrows, subject);
    }
    draw_lines(bounds, bounds_color, 1);
    draw_lines(disabled, disabled_color, 1);
    draw_lines(statics, static_color, 1.5F);
    draw_lines(moving, moving_color, 1.5F);
    draw_lines(areas, area_color, 1.5F);
    draw_lines(chosen, chosen_color, 3);
    draw_lines(arrows, arrow_color, 2);
    draw_names(subjects);
}

void View::draw_lines(const Lines& lines, Color color, float width) const {
    if (!lines.empty()) {
        engine::CanvasItem::draw_multiline(object(), PackedVector2Array(lines), color, width);
    }
}

void View::draw_names(std::span<const Subject> subjects) const {
    if (subjects.size() > most_names) {
        return;
    }
    const Ref font = engine::ThemeDB::get_fallback_font();
    for (const Subject& subject : subjects) {
        if (subject.object->instance_id != 0) {
            engine::CanvasItem::draw_string(object(), font, subject.bounds.min + Vec2{4, -4}, name_of(*subject.object),
                                            engine::global::HORIZONTAL_ALIGNMENT_LEFT, -1, font_size - 2, static_color);
        }
    }
}

class Overlay final : public Extension {
public:
    static constexpr const char* class_name = "GrazeOverlay2D";
    static constexpr const char* parent_name = "CanvasLayer";

    void notification(int what) {
        // Above a game's own layers, and below embedded windows.
        constexpr int layer = 1001;
        if (what == engine::Object::NOTIFICATION_POSTINITIALIZE) {
            engine::CanvasLayer::set_layer(object(), layer);
        } else if (what == engine::Node::NOTIFICATION_READY && !engine::Engine::is_editor_hint() &&
                   !Object::from_id(view_)) {
            View* const view = create<View>();
            view->set_up();
            view_ = view->object().id();
            engine::Node::add_child(object(), view->object(), false, engine::Node::INTERNAL_MODE_FRONT);
        }
    }

    [[nodiscard]] PackedStringArray configuration_warnings() const {
        const bool selected = engine::ProjectSettings::get_setting("physics/2d/physics_engine").text() == engine_name;
        return selected ? PackedStringArray() : PackedStringArray(std::array{String(how_to_select_graze)});
    }

private:
    std::uint64_t view_ = 0;
};

}  // namespace

void register_overlay() {
    Class<View>(Exposure::internal).override_method<&View::unhandled_input>(engine::Node::_unhandled_input);
    Class<Overlay>().override_method<&Overlay::configuration_warnings>(engine::Node::_get_configuration_warnings);
}

}  // namespace graze::gd

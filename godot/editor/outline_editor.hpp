#pragma once

#include <optional>
#include <vector>

#include "binding/class.hpp"
#include "binding/connection.hpp"

namespace graze::gd {

class Pickable;

/// Edits a GrazePickable2D's polygon in the 2D view, with the same gestures as for a CollisionPolygon2D.
class OutlineEditor final : public Extension {
public:
    static constexpr const char* class_name = "GrazeOutlineEditor";
    static constexpr const char* parent_name = "EditorPlugin";
    static void register_class();

    void notification(int what);

private:
    using Ring = std::vector<Vec2>;

    /// A vertex that follows the mouse.
    struct Drag {
        std::size_t vertex = 0;
        /// For undo.
        Ring before;
    };

    [[nodiscard]] bool handles(Object node) const;
    void edit(Object node);
    void make_visible(bool visible);
    /// True if it took the event.
    bool canvas_input(Object event);
    void draw_overlay(Object overlay) const;

    void add_button();
    void toggle_sketch();
    void set_sketch(std::optional<Ring> sketch);
    void finish_sketch();
    bool sketch_key(std::int64_t key);
    bool sketch_click(std::int64_t button);
    bool edit_click(std::int64_t button);
    bool move_drag();
    bool end_drag();
    void commit(const char* action, const Ring& before, const Ring& after) const;
    void redraw() const;

    /// Null unless one is selected, visible and in the tree.
    [[nodiscard]] Pickable* pickable() const;
    [[nodiscard]] Ring polygon() const;
    [[nodiscard]] Transform to_scene() const;
    [[nodiscard]] Ring in_view(Ring ring) const;
    /// The mouse in the pickable's coordinates, on a whole pixel of the scene unless Shift is held.
    [[nodiscard]] Vec2 snapped_mouse() const;

    std::uint64_t edited_ = 0;
    std::optional<Connection> edited_drawn_;
    Object button_;
    std::optional<Connection> button_pressed_;
    /// A new polygon, while it is being drawn.
    std::optional<Ring> sketch_;
    std::optional<Drag> drag_;
    Vec2 mouse_;
};

}  // namespace graze::gd

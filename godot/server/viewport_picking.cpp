#include "server/viewport_picking.hpp"

#include <algorithm>

#include "base/platform.hpp"
#include "binding/z_index.hpp"
#include "generated/server/engine.hpp"
#include "server/store.hpp"

namespace graze::gd {
namespace {

constexpr std::int32_t viewport_results = 64;
/// The viewport's buffer lies about a kilobyte up the stack.
constexpr std::uintptr_t nearby_stack_bytes = 8192;

struct Drawn {
    ShapeRef shape;
    Object item;  ///< Null for an object with no canvas item in the tree, which counts as lowest.
    int z_index = 0;
};

Object canvas_parent(Object item) {
    const Object parent = engine::Node::get_parent(item);
    return parent.is("CanvasItem") ? parent : Object();
}

Drawn as_drawn(const ShapeRef& shape) {
    const Object item = Object::from_id(store->objects[index_of({shape.user_data})].instance_id);
    const bool shown = item.is("CanvasItem") && engine::Node::is_inside_tree(item);
    return shown ? Drawn{shape, item, effective_z_index(item, canvas_parent)} : Drawn{shape};
}

bool is_drawn_after(const Drawn& a, const Drawn& b) {
    if (!a.item || !b.item) {
        return a.item && !b.item;
    }
    if (a.z_index != b.z_index) {
        return a.z_index > b.z_index;
    }
    return a.item != b.item && engine::Node::is_greater_than(a.item, b.item);
}

}  // namespace

bool is_viewport_picking(const QueryFilter& filter, const void* results, std::int32_t max_results) {
    const auto distance =
        reinterpret_cast<std::uintptr_t>(results) - reinterpret_cast<std::uintptr_t>(GRAZE_STACK_POSITION());
    return max_results == viewport_results && filter.mask == all_layers && filter.bodies && filter.areas &&
           distance < nearby_stack_bytes && store->lock.on_owner_thread();
}

void keep_topmost(std::vector<ShapeRef>& found) {
    if (found.size() <= viewport_results) {
        return;
    }
    std::vector<Drawn> drawn(found.size());
    std::ranges::transform(found, drawn.begin(), as_drawn);
    std::ranges::partial_sort(drawn, drawn.begin() + viewport_results, is_drawn_after);
    found.resize(viewport_results);
    std::ranges::transform(drawn.begin(), drawn.begin() + viewport_results, found.begin(), &Drawn::shape);
}

}  // namespace graze::gd

#include "selection/placements.hpp"

#include "binding/z_index.hpp"
#include "generated/selection/engine.hpp"

namespace graze::gd {

Placements::Id Placements::hold(Object item) {
    if (const auto known = ids_.find(item.id()); known != ids_.end()) {
        ++items_[known->second].holders;
        return known->second;
    }
    const Object parent = engine::Node::get_parent(item);
    const Id parent_id = parent.is("CanvasItem") ? hold(parent) : none;
    if (free_.empty()) {
        free_.push_back(static_cast<Id>(items_.size()));
        items_.emplace_back();
    }
    const Id id = free_.back();
    free_.pop_back();
    items_[id] = {.node = item,
                  .layer = engine::CanvasItem::get_canvas_layer_node(item),
                  .instance_id = item.id(),
                  .parent = parent_id,
                  .holders = 1};
    ids_.emplace(item.id(), id);
    return id;
}

void Placements::release(Id id) {
    while (id != none && --items_[id].holders == 0) {
        ids_.erase(items_[id].instance_id);
        free_.push_back(id);
        id = items_[id].parent;
    }
}

bool Placements::exists(Id id, Id trusted) const {
    return id == none || id == trusted || (Object::from_id(items_[id].instance_id) && exists(parent(id), trusted));
}

const Transform& Placements::read_canvas(Object item, Object layer) {
    canvas_ = {layer, engine::CanvasItem::get_canvas_transform(item)};
    return canvas_->to_viewport;
}

const Transform& Placements::read(Id id) {
    Item& item = items_[id];
    const Transform local = engine::CanvasItem::get_transform(item.node);
    const Id above = carrier(id);
    item.pass = pass_;
    item.to_viewport = (above != none ? to_viewport(above) : canvas_transform(item.node, item.layer)) * local;
    return item.to_viewport;
}

Placements::Id Placements::carrier(Id id) const {
    return engine::CanvasItem::is_set_as_top_level(item(id)) ? none : parent(id);
}

int Placements::drawn_z_index(Id id) const {
    return effective_z_index(item(id), [this, next = parent(id)](Object /*child*/) mutable {
        return next != none ? item(std::exchange(next, parent(next))) : Object();
    });
}

}  // namespace graze::gd

#include "selection/pick_target.hpp"

#include "generated/selection/engine.hpp"

namespace graze::gd {

Object PickTarget::sprite_node() const {
    return sprite_.empty() ? Object() : engine::Node::get_node_or_null(object(), sprite_);
}

}  // namespace graze::gd

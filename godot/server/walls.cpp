#include "server/walls.hpp"

namespace graze::gd {

void note_whether_wall(const ObjectCall& body) {
    if (!body || !body.record().in_space || body.record().mode != BodyMode::kinematic) {
        return;
    }
    const Object node = Object::from_id(body.instance_id());
    const bool is_wall = node && !node.is("CharacterBody2D") &&
                         (node.is("StaticBody2D") || node.is("TileMapLayer") || node.is("TileMap"));
    if (is_wall != body.field(&BodySettings::is_wall)) {
        body.set_field(&BodySettings::is_wall, is_wall);
    }
}

}  // namespace graze::gd

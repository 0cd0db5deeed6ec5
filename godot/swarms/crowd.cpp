#include "swarms/crowd.hpp"

namespace graze::gd {

void Crowd::register_class() {
    using Settings = CrowdSettings;
    Class<Crowd> type;
    type.property<&Crowd::setting<&Settings::radius>, &Crowd::set_setting<&Settings::radius, "set_radius">>("radius",
                                                                                                            radius_hint)
        .property<&Crowd::setting<&Settings::speed>, &Crowd::set_setting<&Settings::speed, "set_speed">>("speed",
                                                                                                         speed_hint)
        .property<&Crowd::setting<&Settings::weight>, &Crowd::set_setting<&Settings::weight, "set_weight">>(
            "weight", {engine::global::PROPERTY_HINT_RANGE, "0.01,100,0.01,or_greater,exp"})
        .property<&Crowd::layer, &Crowd::set_layer>("collision_layer", layers_hint)
        .property<&Crowd::mask, &Crowd::set_mask>("collision_mask", layers_hint)
        .property<&Crowd::setting<&Settings::path_cell>, &Crowd::set_setting<&Settings::path_cell, "set_path_cell">>(
            "path_cell", {engine::global::PROPERTY_HINT_RANGE, "0,128,0.1,or_greater,suffix:px"})
        .property<&Crowd::outline, &Crowd::set_outline>("outline")
        .method<&Crowd::spawn>("spawn", {"at", "node"}, {Variant()})
        .method<&Crowd::spawn_many>("spawn_many", {"positions"})
        .method<&Crowd::node_of>("node_of", {"id"})
        .method<&Crowd::id_of>("id_of", {"node"})
        .method<&Crowd::send>("send", {"ids", "point"})
        .method<&Crowd::stop>("stop", {"ids"})
        .method<&Crowd::chase>("chase", {"ids"})
        .method<&Crowd::push>("push", {"ids", "from", "speed"})
        .method<&Crowd::find_nearest>("find_nearest", {"point", "radius"})
        .method<&Crowd::find_nearest_many>("find_nearest_many", {"points", "radius", "blockers"}, {0})
        .method<&Crowd::pick>("pick", {"point"})
        .method<&Crowd::pick_rect>("pick_rect", {"rect"})
        .signal<PackedInt64Array>("arrived", {"ids"});
    register_shared(type);
}

Crowd::Crowd()
    : SwarmNodeWith(class_name), puppets_([this](MemberId id) {
          with_world(Intent::write, "remove", [&](World& world) { return world.remove_members(swarm(), {&id, 1}); });
      }) {}

void Crowd::after_step(const World& world) {
    note_step();
    nodes_are_behind_ = true;
    const std::span<const MemberId> arrived = world.arrivals(swarm());
    const auto first_new = arrivals_.insert(arrivals_.end(), arrived.begin(), arrived.end());
    std::inplace_merge(arrivals_.begin(), first_new, arrivals_.end());
}

void Crowd::after_restore(const World& world) {
    forget_members();
    nodes_are_behind_ = true;
    std::vector<MemberId> ids;
    if (has_had_nodes_ && world.member_ids(swarm(), ids)) {
        for (const MemberId id : ids) {
            const Object node = Object::from_id(world.member(swarm(), id)->user_data);
            if (node && puppets_.id_of(node) == no_member) {
                puppets_.add(id, node);
            }
        }
    }
}

void Crowd::adopt(World& world, SwarmId swarm) {
    has_had_nodes_ = true;  // Bytes can bring some.
    SwarmNode::adopt(world, swarm);
}

void Crowd::forget_node(Object node) {
    if (const MemberId id = puppets_.id_of(node); id != no_member) {
        puppets_.remove(id);
        space()->world.remove_members(swarm(), {&id, 1});
    }
}

void Crowd::move_nodes() {
    std::vector<std::pair<std::uint64_t, Vec2>> moves;
    if (std::exchange(nodes_are_behind_, false)) {
        with_world(Intent::read, __func__, [&](const World& world) {
            moves.reserve(puppets_.nodes().size());
            for (const auto& [id, node] : puppets_.nodes()) {
                const MemberState member = *world.member(swarm(), id);
                moves.emplace_back(member.user_data, member.position);
            }
            return Status{};
        });
    }
    // A node's script can hear of its move, and free any other.
    for (const auto& [node, position] : moves) {
        engine::Node2D::set_global_position(Object::from_id(node), position);
    }
}

void Crowd::send_signals() {
    if (!arrivals_.empty()) {
        emit_signal(object(), "arrived"_name, PackedInt64Array(std::exchange(arrivals_, {})));
    }
}

void Crowd::forget_members() {
    puppets_.clear();
    arrivals_.clear();
}

void Crowd::forget(std::span<const MemberId> ids) {
    for (const MemberId id : ids) {
        puppets_.remove(id);
    }
}

Sprites::Facing Crowd::prepare_drawing(std::vector<MemberState>& members) const {
    std::erase_if(members, [](const MemberState& it) { return it.user_data != 0 && Object::from_id(it.user_data); });
    return Sprites::Facing::flips;
}

const char* Crowd::own_warning() const {
    if (!outline_.empty() && ring().empty()) {
        return "The outline needs at least 3 vertices. Until it has them, members are picked by their circles.";
    }
    return (layer() & mask()) == 0
               ? "Collision Mask has none of this crowd's own layers, so its members walk through each other."
               : nullptr;
}

void Crowd::set_outline(const PackedVector2Array& outline) {
    if (require(__func__, outline.size() <= max_vertices, "the outline has too many vertices") &&
        require(__func__, std::ranges::all_of(outline.items(), [](Vec2 it) { return is_finite(it); }),
                "a vertex is not finite")) {
        outline_ = outline;
        refresh_warnings();
    }
}

MemberId Crowd::spawn(Vec2 at, const Variant& node) {
    const std::optional<Object> puppet = node_argument(__func__, node, "Node2D");
    if (!puppet ||
        !require(__func__, !*puppet || id_of(node) == no_member, "the node is a member of this crowd already")) {
        return no_member;
    }
    const MemberId id = add_members(__func__, [&](World& world) {
        const Result<MemberId> added = world.spawn(swarm(), {&at, 1}, puppet->id());
        if (added && *puppet) {
            puppets_.add(*added, *puppet);
            has_had_nodes_ = true;
        }
        return added;
    });
    if (id != no_member && *puppet) {
        warn_if_in_own_way(*puppet);
        engine::Node2D::set_global_position(*puppet, at);
        engine::Node::reset_physics_interpolation(node.as<Object>());
    }
    return id;
}

void Crowd::warn_if_in_own_way(Object node) {
    if (!has_warned_ && node.is("PhysicsBody2D") &&
        (engine::CollisionObject2D::get_collision_layer(node) & mask()) != 0) {
        has_warned_ = true;
        log_warning("GrazeCrowd2D.spawn",
                    "the node is a body on a layer of the crowd's collision_mask, so it will push its own member "
                    "away. Give it another layer, or use a Node2D or an Area2D");
    }
}

PackedInt64Array Crowd::spawn_many(const PackedVector2Array& positions) {
    return ids_from(add_members(__func__, [&](World& world) { return world.spawn(swarm(), positions.items()); }),
                    positions.size());
}

ObjectOf<"Node2D"> Crowd::node_of(MemberId id) const {
    Object node;
    with_world(Intent::read, __func__, [&](const World&) {
        node = puppets_.node_of(id);
        return Status{};
    });
    return node;
}

MemberId Crowd::id_of(const Variant& node) const {
    MemberId id = no_member;
    with_world(Intent::read, __func__, [&](const World&) {
        id = puppets_.id_of(node.as<Object>());
        return Status{};
    });
    return id;
}

void Crowd::send(const PackedInt64Array& ids, Vec2 point) {
    with_world(Intent::write, __func__, [&](World& world) { return world.send(swarm(), ids.items(), point); });
}

void Crowd::stop(const PackedInt64Array& ids) {
    with_world(Intent::write, __func__, [&](World& world) { return world.stop(swarm(), ids.items()); });
}

void Crowd::chase(const PackedInt64Array& ids) {
    with_world(Intent::write, __func__, [&](World& world) { return world.chase(swarm(), ids.items()); });
}

void Crowd::push(const PackedInt64Array& ids, Vec2 from, float speed) {
    with_world(Intent::write, __func__, [&](World& world) { return world.push(swarm(), ids.items(), from, speed); });
}

MemberId Crowd::find_nearest(Vec2 point, float reach) const {
    std::vector<MemberId> nearest;
    with_world(Intent::read, __func__, [&](const World& world) {
        return world.find_nearest(swarm(), {&point, 1}, reach, 0, nearest);
    });
    return nearest.empty() ? no_member : nearest.front();
}

PackedInt64Array Crowd::find_nearest_many(const PackedVector2Array& points, float reach, std::uint32_t blockers) const {
    return search(__func__, [&](const World& world, auto& ids) {
        return world.find_nearest(swarm(), points.items(), reach, blockers, ids);
    });
}

MemberId Crowd::pick(Vec2 point) const {
    std::vector<MemberId> found;
    with_world(Intent::read, __func__,
               [&](const World& world) { return world.pick_members(swarm(), point, ring(), found); });
    return found.empty() ? no_member : found.front();
}

PackedInt64Array Crowd::pick_rect(const Rect2& rect) const {
    return search(__func__, [&](const World& world, auto& ids) {
        return world.pick_members_in(swarm(), corners(rect), ring(), ids);
    });
}

}  // namespace graze::gd

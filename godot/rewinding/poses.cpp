#include "rewinding/poses.hpp"

#include "generated/rewinding/engine.hpp"
#include "rewinding/nodes.hpp"
#include "server/delivery.hpp"

namespace graze::gd {
namespace {

void place(Object node, const NodePose& pose) {
    if (engine::Node2D::get_rotation(node) != pose.rotation) {
        engine::Node2D::set_rotation(node, pose.rotation);
    }
    if (engine::Node2D::get_scale(node) != pose.scale) {
        engine::Node2D::set_scale(node, pose.scale);
    }
    if (engine::Node2D::get_skew(node) != pose.skew) {
        engine::Node2D::set_skew(node, pose.skew);
    }
    if (engine::CanvasItem::get_transform(node) != pose.transform) {
        engine::Node2D::set_position(node, pose.transform.origin);
    }
    // Then the saved angles were derived from the transform, and come out the same again.
    if (engine::CanvasItem::get_transform(node) != pose.transform) {
        engine::Node2D::set_transform(node, pose.transform);
    }
}

/// With `sync_to_physics` it undoes any move, and takes its place only from a sync.
void place_animatable(Space& space, Object node, const NodePose& pose) {
    StandIn stand_in;
    stand_in.body = engine::CollisionObject2D::get_rid(node);
    stand_in.transform = pose.placed;
    {
        const StandingIn standing(stand_in);
        sync_body(space, stand_in.body);
    }
    const bool hears = engine::CanvasItem::is_local_transform_notification_enabled(node);
    engine::CanvasItem::set_notify_local_transform(node, false);
    place(node, pose);
    engine::CanvasItem::set_notify_local_transform(node, hears);
}

void put_back_motion(Object node, const NodePose& pose) {
    engine::RigidBody2D::set_contact_monitor(node, pose.monitors_contacts);
    engine::RigidBody2D::set_freeze_mode(node, pose.freezes_as_kinematic ? engine::RigidBody2D::FREEZE_MODE_KINEMATIC
                                                                         : engine::RigidBody2D::FREEZE_MODE_STATIC);
    if (engine::RigidBody2D::is_sleeping(node) != pose.sleeping) {
        engine::RigidBody2D::set_sleeping(node, pose.sleeping);
    }
    if (engine::RigidBody2D::get_linear_velocity(node) != pose.velocity.linear) {
        engine::RigidBody2D::set_linear_velocity(node, pose.velocity.linear);
    }
    if (engine::RigidBody2D::get_angular_velocity(node) != pose.velocity.angular) {
        engine::RigidBody2D::set_angular_velocity(node, pose.velocity.angular);
    }
}

}  // namespace

Role role_of(Object node) {
    if (!node.is("PhysicsBody2D"_text)) {
        return node.is("Node2D"_text) ? Role::plain : Role::other;
    }
    return node.is("RigidBody2D"_text)        ? Role::rigid
           : node.is("CharacterBody2D"_text)  ? Role::character
           : node.is("AnimatableBody2D"_text) ? Role::animatable
                                              : Role::plain;
}

NodePose read_pose(const Space& space, Object node, Role role) {
    NodePose pose{engine::CanvasItem::get_transform(node), engine::Node2D::get_rotation(node),
                  engine::Node2D::get_scale(node), engine::Node2D::get_skew(node)};
    if (role == Role::rigid) {
        pose.velocity = {engine::RigidBody2D::get_linear_velocity(node),
                         engine::RigidBody2D::get_angular_velocity(node)};
        pose.sleeping = engine::RigidBody2D::is_sleeping(node);
        pose.monitors_contacts = engine::RigidBody2D::is_contact_monitor_enabled(node);
        pose.freezes_as_kinematic =
            engine::RigidBody2D::get_freeze_mode(node) == engine::RigidBody2D::FREEZE_MODE_KINEMATIC;
    } else if (const ObjectRecord* const body = role == Role::animatable ? record_of(space, node) : nullptr) {
        pose.placed = *space.world.transform(body->id);
    }
    return pose;
}

void put_back_pose(Space& space, Object node, Role role, const NodePose& pose) {
    role == Role::animatable ? place_animatable(space, node, pose) : place(node, pose);
    if (role == Role::rigid) {
        put_back_motion(node, pose);
    }
    // Until this is read, Godot drops the node's next move.
    engine::CanvasItem::get_global_transform(node);
}

}  // namespace graze::gd

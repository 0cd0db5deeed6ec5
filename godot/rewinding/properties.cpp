#include "rewinding/properties.hpp"

#include "generated/rewinding/engine.hpp"
#include "rewinding/nodes.hpp"
#include "server/joint_links.hpp"

namespace graze::gd {
namespace {

struct Group {
    const char* owner;
    std::vector<const char*> names;
};

/// Bytes hold a node's values in this order, so new ones go in a new group at the end.
std::vector<Group> all_groups() {
    return {
        {"Node", {"process_mode"}},
        {"CollisionObject2D", {"collision_layer", "collision_mask", "collision_priority", "disable_mode"}},
        {"Area2D",
         {"monitoring", "monitorable", "priority", "gravity_space_override", "gravity_point",
          "gravity_point_unit_distance", "gravity_direction", "gravity", "linear_damp_space_override", "linear_damp",
          "angular_damp_space_override", "angular_damp"}},
        {"StaticBody2D", {"constant_linear_velocity", "constant_angular_velocity"}},
        {"AnimatableBody2D", {"sync_to_physics"}},
        {"RigidBody2D",
         {"freeze", "lock_rotation", "mass", "inertia", "center_of_mass_mode", "center_of_mass", "gravity_scale",
          "linear_damp_mode", "linear_damp", "angular_damp_mode", "angular_damp", "can_sleep", "custom_integrator",
          "continuous_cd", "max_contacts_reported"}},
        {"CollisionShape2D", {"disabled", "one_way_collision", "one_way_collision_margin"}},
        {"CollisionPolygon2D", {"disabled", "one_way_collision", "one_way_collision_margin"}},
        {"Joint2D", {"node_a", "node_b", "bias", "disable_collision"}},
        {"PinJoint2D",
         {"softness", "angular_limit_enabled", "angular_limit_lower", "angular_limit_upper", "motor_enabled",
          "motor_target_velocity"}},
        {"DampedSpringJoint2D", {"rest_length", "stiffness", "damping"}},
        {"GrazeJoint2D", {"node_a", "node_b", "disable_collision", "enabled", "break_force", "break_torque"}},
        {"GrazeWeld2D", {"hertz", "damping_ratio"}},
        {"GrazeRope2D", {"end", "min_length", "max_length"}},
        {"GrazeSlider2D", {"limit_enabled", "lower", "upper", "motor_speed", "max_motor_force"}},
        {"GrazeWheel2D", {"hertz", "damping_ratio", "travel", "motor_speed", "max_motor_torque"}},
        {"GrazeDrag2D", {"hertz", "damping_ratio", "max_acceleration"}},
        {"Joint2D", {"graze_limits"}},
    };
}

/// What the singleton sets on one of Godot's joints outlasts its bodies, and so counts as a property of its node.
bool is_limits(const StringName& name) {
    return name == "graze_limits"_name;
}

Variant read_limits(Object node) {
    const Call call(Intent::read);
    const JointRecord* const joint = store->joints.find(joint_of(node));
    return joint == nullptr ? Variant()
                            : PackedFloat32Array(std::array{is_enabled(*joint) ? 1.0F : 0.0F, joint->def.break_force,
                                                            joint->def.break_torque, joint->def.max_force});
}

void put_back_limits(Object node, const PackedFloat32Array& packed) {
    const Call call(Intent::write);
    const std::span<const float> limits = packed.items();
    JointRecord* const joint = store->joints.find(joint_of(node));
    if (joint != nullptr && limits.size() == 4 && std::ranges::all_of(limits, [](float it) { return it >= 0; })) {
        JointDef def = joint->def;
        def.break_force = std::min(limits[1], max_magnitude);
        def.break_torque = std::min(limits[2], max_magnitude);
        def.max_force = limits[3];
        set_joint(call, *joint, def);
        set_enabled(*joint, limits[0] != 0);
    }
}

Variant read_property(Object node, const StringName& name) {
    return is_limits(name) ? read_limits(node) : engine::Object::get(node, name);
}

}  // namespace

const Names& Properties::names_for(Object node) {
    const auto [entry, is_new] = by_class_.try_emplace(engine::Object::get_class(node).utf8());
    for (const Group& group : is_new ? all_groups() : std::vector<Group>()) {
        if (node.is(group.owner)) {
            entry->second.insert(entry->second.end(), group.names.begin(), group.names.end());
        }
    }
    return entry->second;
}

void read_properties(Object node, const Names& names, Values& values) {
    values.clear();
    for (const StringName& name : names) {
        values.push_back(read_property(node, name));
    }
}

void put_back_properties(Object node, const Names& names, const Values& values) {
    const std::uint64_t id = node.id();
    // A setter can run a script, which can free the node.
    for (std::size_t place = 0; place < values.size() && Object::from_id(id); ++place) {
        if (read_property(node, names[place]) != values[place]) {
            is_limits(names[place]) ? put_back_limits(node, values[place].as<PackedFloat32Array>())
                                    : engine::Object::set(node, names[place], values[place]);
        }
    }
}

}  // namespace graze::gd

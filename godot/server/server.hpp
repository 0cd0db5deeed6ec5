#pragma once

#include "server/object_call.hpp"

namespace graze::gd {

/// The physics engine "Graze2D". Its methods are in the `server_*.cpp` of their group.
class Server final : public PhysicsServer2DExtension {
public:
    static constexpr const char* class_name = "GrazePhysicsServer2D";

    Server() { store = &store_; }
    ~Server() override { store = nullptr; }

    Rid world_boundary_shape_create() override;
    Rid separation_ray_shape_create() override;
    Rid segment_shape_create() override;
    Rid circle_shape_create() override;
    Rid rectangle_shape_create() override;
    Rid capsule_shape_create() override;
    Rid convex_polygon_shape_create() override;
    Rid concave_polygon_shape_create() override;
    void shape_set_data(Rid shape, const Variant& data) override;
    void shape_set_custom_solver_bias(Rid shape, float bias) override;
    physics::ShapeType shape_get_type(Rid shape) override;
    Variant shape_get_data(Rid shape) override;
    float shape_get_custom_solver_bias(Rid shape) override;
    bool shape_collide(Rid shape_a, const Transform& transform_a, Vec2 motion_a, Rid shape_b,
                       const Transform& transform_b, Vec2 motion_b, void* results, std::int32_t max_results,
                       std::int32_t* result_count) override;

    Rid space_create() override;
    void space_set_active(Rid space, bool active) override;
    bool space_is_active(Rid space) override;
    void space_set_param(Rid space, physics::SpaceParameter param, float value) override;
    float space_get_param(Rid space, physics::SpaceParameter param) override;
    Object space_get_direct_state(Rid space) override;
    void space_set_debug_contacts(Rid space, std::int32_t max_contacts) override;
    PackedVector2Array space_get_contacts(Rid space) override;
    std::int32_t space_get_contact_count(Rid space) override;

    Rid area_create() override;
    void area_set_space(Rid area, Rid space) override;
    Rid area_get_space(Rid area) override;
    void area_add_shape(Rid area, Rid shape, const Transform& transform, bool disabled) override;
    void area_set_shape(Rid area, std::int32_t index, Rid shape) override;
    void area_set_shape_transform(Rid area, std::int32_t index, const Transform& transform) override;
    void area_set_shape_disabled(Rid area, std::int32_t index, bool disabled) override;
    std::int32_t area_get_shape_count(Rid area) override;
    Rid area_get_shape(Rid area, std::int32_t index) override;
    Transform area_get_shape_transform(Rid area, std::int32_t index) override;
    void area_remove_shape(Rid area, std::int32_t index) override;
    void area_clear_shapes(Rid area) override;
    void area_attach_object_instance_id(Rid area, std::uint64_t id) override;
    std::uint64_t area_get_object_instance_id(Rid area) override;
    void area_attach_canvas_instance_id(Rid area, std::uint64_t id) override;
    std::uint64_t area_get_canvas_instance_id(Rid area) override;
    void area_set_param(Rid area, physics::AreaParameter param, const Variant& value) override;
    void area_set_transform(Rid area, const Transform& transform) override;
    Variant area_get_param(Rid area, physics::AreaParameter param) override;
    Transform area_get_transform(Rid area) override;
    void area_set_collision_layer(Rid area, std::uint32_t layer) override;
    std::uint32_t area_get_collision_layer(Rid area) override;
    void area_set_collision_mask(Rid area, std::uint32_t mask) override;
    std::uint32_t area_get_collision_mask(Rid area) override;
    void area_set_monitorable(Rid area, bool monitorable) override;
    void area_set_pickable(Rid area, bool pickable) override;
    void area_set_monitor_callback(Rid area, const Callable& callback) override;
    void area_set_area_monitor_callback(Rid area, const Callable& callback) override;

    Rid body_create() override;
    void body_set_space(Rid body, Rid space) override;
    Rid body_get_space(Rid body) override;
    void body_set_mode(Rid body, physics::BodyMode mode) override;
    physics::BodyMode body_get_mode(Rid body) override;
    void body_add_shape(Rid body, Rid shape, const Transform& transform, bool disabled) override;
    void body_set_shape(Rid body, std::int32_t index, Rid shape) override;
    void body_set_shape_transform(Rid body, std::int32_t index, const Transform& transform) override;
    std::int32_t body_get_shape_count(Rid body) override;
    Rid body_get_shape(Rid body, std::int32_t index) override;
    Transform body_get_shape_transform(Rid body, std::int32_t index) override;
    void body_set_shape_disabled(Rid body, std::int32_t index, bool disabled) override;
    void body_set_shape_as_one_way_collision(Rid body, std::int32_t index, bool enable, float margin) override;
    /// The form of Godot 4.7 and later.
    void body_set_shape_as_one_way_collision(Rid body, std::int32_t index, bool enable, float margin,
                                             Vec2 direction) override;
    void body_remove_shape(Rid body, std::int32_t index) override;
    void body_clear_shapes(Rid body) override;
    void body_attach_object_instance_id(Rid body, std::uint64_t id) override;
    std::uint64_t body_get_object_instance_id(Rid body) override;
    void body_attach_canvas_instance_id(Rid body, std::uint64_t id) override;
    std::uint64_t body_get_canvas_instance_id(Rid body) override;
    void body_set_continuous_collision_detection_mode(Rid body, physics::CCDMode mode) override;
    physics::CCDMode body_get_continuous_collision_detection_mode(Rid body) override;
    void body_set_collision_layer(Rid body, std::uint32_t layer) override;
    std::uint32_t body_get_collision_layer(Rid body) override;
    void body_set_collision_mask(Rid body, std::uint32_t mask) override;
    std::uint32_t body_get_collision_mask(Rid body) override;
    void body_set_collision_priority(Rid body, float priority) override;
    float body_get_collision_priority(Rid body) override;
    void body_set_param(Rid body, physics::BodyParameter param, const Variant& value) override;
    Variant body_get_param(Rid body, physics::BodyParameter param) override;
    void body_reset_mass_properties(Rid body) override;
    void body_set_state(Rid body, physics::BodyState state, const Variant& value) override;
    Variant body_get_state(Rid body, physics::BodyState state) override;
    void body_apply_central_impulse(Rid body, Vec2 impulse) override;
    void body_apply_torque_impulse(Rid body, float impulse) override;
    void body_apply_impulse(Rid body, Vec2 impulse, Vec2 position) override;
    void body_apply_central_force(Rid body, Vec2 force) override;
    void body_apply_force(Rid body, Vec2 force, Vec2 position) override;
    void body_apply_torque(Rid body, float torque) override;
    void body_add_constant_central_force(Rid body, Vec2 force) override;
    void body_add_constant_force(Rid body, Vec2 force, Vec2 position) override;
    void body_add_constant_torque(Rid body, float torque) override;
    void body_set_constant_force(Rid body, Vec2 force) override;
    Vec2 body_get_constant_force(Rid body) override;
    void body_set_constant_torque(Rid body, float torque) override;
    float body_get_constant_torque(Rid body) override;
    void body_set_axis_velocity(Rid body, Vec2 axis_velocity) override;
    void body_add_collision_exception(Rid body, Rid other) override;
    void body_remove_collision_exception(Rid body, Rid other) override;
    Array body_get_collision_exceptions(Rid body) override;
    void body_set_max_contacts_reported(Rid body, std::int32_t amount) override;
    std::int32_t body_get_max_contacts_reported(Rid body) override;
    void body_set_contacts_reported_depth_threshold(Rid body, float threshold) override;
    float body_get_contacts_reported_depth_threshold(Rid body) override;
    void body_set_omit_force_integration(Rid body, bool enable) override;
    bool body_is_omitting_force_integration(Rid body) override;
    void body_set_state_sync_callback(Rid body, const Callable& callback) override;
    void body_set_force_integration_callback(Rid body, const Callable& callback, const Variant& userdata) override;
    bool body_collide_shape(Rid body, std::int32_t index, Rid shape, const Transform& transform, Vec2 motion,
                            void* results, std::int32_t max_results, std::int32_t* result_count) override;
    void body_set_pickable(Rid body, bool pickable) override;
    Object body_get_direct_state(Rid body) override;
    bool body_test_motion(Rid body, const Transform& from, Vec2 motion, float margin, bool collide_separation_ray,
                          bool recovery_as_collision, MotionResult* result) override;

    Rid joint_create() override;
    void joint_clear(Rid joint) override;
    void joint_set_param(Rid joint, physics::JointParam param, float value) override;
    float joint_get_param(Rid joint, physics::JointParam param) override;
    void joint_disable_collisions_between_bodies(Rid joint, bool disable) override;
    bool joint_is_disabled_collisions_between_bodies(Rid joint) override;
    void joint_make_pin(Rid joint, Vec2 anchor, Rid body_a, Rid body_b) override;
    void joint_make_groove(Rid joint, Vec2 groove_start, Vec2 groove_end, Vec2 anchor_b, Rid body_a,
                           Rid body_b) override;
    void joint_make_damped_spring(Rid joint, Vec2 anchor_a, Vec2 anchor_b, Rid body_a, Rid body_b) override;
    void pin_joint_set_flag(Rid joint, physics::PinJointFlag flag, bool enabled) override;
    bool pin_joint_get_flag(Rid joint, physics::PinJointFlag flag) override;
    void pin_joint_set_param(Rid joint, physics::PinJointParam param, float value) override;
    float pin_joint_get_param(Rid joint, physics::PinJointParam param) override;
    void damped_spring_joint_set_param(Rid joint, physics::DampedSpringParam param, float value) override;
    float damped_spring_joint_get_param(Rid joint, physics::DampedSpringParam param) override;
    physics::JointType joint_get_type(Rid joint) override;

    void free_rid(Rid rid) override;
    void set_active(bool active) override;
    void step(float seconds) override;
    void flush_queries() override;
    void finish() override;
    bool is_flushing_queries() override;
    std::int32_t get_process_info(physics::ProcessInfo info) override;
    /// The step runs on the main thread, and the server's own life covers its set-up, so these have nothing to do.
    void init() override {}
    void sync() override {}
    void end_sync() override {}

private:
    Store store_;
    /// False while the tree is paused, and in the editor.
    bool active_ = true;
    std::vector<Rid> spaces_to_flush_;
};

}  // namespace graze::gd

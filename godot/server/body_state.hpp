#pragma once

#include "base/platform.hpp"
#include "server/object_call.hpp"

namespace graze::gd {

class BodyState final : public PhysicsDirectBodyState2DExtension {
public:
    static constexpr const char* class_name = "GrazeDirectBodyState2D";

    explicit BodyState(Rid body) : body_(body) {}

    /// The body's own, which is made on demand. The caller holds the lock for writing.
    static BodyState& of(Rid body, ObjectDetails& details);
    /// For a sync callback. An object for each body would cost a kilobyte and several cache misses a step, so the
    /// bodies of RigidBody2D nodes share one while they have no `_integrate_forces` to show it to.
    static BodyState& for_sync(const ObjectRecord& body, ObjectDetails& details);
    /// The argument for a callback.
    [[nodiscard]] const Variant& boxed() const { return boxed_; }

    Vec2 get_total_gravity() override;
    float get_total_linear_damp() override;
    float get_total_angular_damp() override;
    Vec2 get_center_of_mass() override;
    Vec2 get_center_of_mass_local() override;
    float get_inverse_mass() override;
    float get_inverse_inertia() override;
    void set_linear_velocity(Vec2 velocity) override;
    Vec2 get_linear_velocity() override;
    void set_angular_velocity(float velocity) override;
    float get_angular_velocity() override;
    void set_transform(const Transform& transform) override;
    Transform get_transform() override;
    Vec2 get_velocity_at_local_position(Vec2 local_position) override;
    void apply_central_impulse(Vec2 impulse) override;
    void apply_impulse(Vec2 impulse, Vec2 position) override;
    void apply_torque_impulse(float impulse) override;
    void apply_central_force(Vec2 force) override;
    void apply_force(Vec2 force, Vec2 position) override;
    void apply_torque(float torque) override;
    void add_constant_central_force(Vec2 force) override;
    void add_constant_force(Vec2 force, Vec2 position) override;
    void add_constant_torque(float torque) override;
    void set_constant_force(Vec2 force) override;
    Vec2 get_constant_force() override;
    void set_constant_torque(float torque) override;
    float get_constant_torque() override;
    void set_sleep_state(bool enabled) override;
    bool is_sleeping() override;
    void set_collision_layer(std::uint32_t layer) override;
    std::uint32_t get_collision_layer() override;
    void set_collision_mask(std::uint32_t mask) override;
    std::uint32_t get_collision_mask() override;
    std::int32_t get_contact_count() override;
    Vec2 get_contact_local_position(std::int32_t index) override;
    Vec2 get_contact_local_normal(std::int32_t index) override;
    std::int32_t get_contact_local_shape(std::int32_t index) override;
    Vec2 get_contact_local_velocity_at_position(std::int32_t index) override;
    Rid get_contact_collider(std::int32_t index) override;
    Vec2 get_contact_collider_position(std::int32_t index) override;
    std::uint64_t get_contact_collider_id(std::int32_t index) override;
    Object get_contact_collider_object(std::int32_t index) override;
    std::int32_t get_contact_collider_shape(std::int32_t index) override;
    Vec2 get_contact_collider_velocity_at_position(std::int32_t index) override;
    Vec2 get_contact_impulse(std::int32_t index) override;
    float get_step() override;
    void integrate_forces() override;
    Object get_space_state() override;

private:
    static OwnedExtension make(Rid body);

    [[nodiscard]] ContactPoint contact(std::int32_t index, const char* name = GRAZE_CALLER_NAME()) const;
    [[nodiscard]] std::uint64_t collider_id(std::int32_t index, const char* name = GRAZE_CALLER_NAME()) const;

    Rid body_;
    Variant boxed_;
};

}  // namespace graze::gd

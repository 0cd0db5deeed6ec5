#pragma once

#include "base/platform.hpp"
#include "server/object_call.hpp"

namespace graze::gd {

/// Whether a velocity that is set is also a static or kinematic body's constant one. Only `body_set_state` sets that.
enum class Lasting : std::uint8_t { no, yes };

/// A call that moves or pushes a body.
class MotionCall : public ObjectCall {
public:
    explicit MotionCall(Rid body, const char* name = GRAZE_CALLER_NAME())
        : ObjectCall(Intent::write, body, Kind::body, name, Change::moved) {
        // Syncing a node runs its _integrate_forces, whose effect a restored body has had already.
        if (store->restoring != nullptr && record_ != nullptr && record_->home == store->restoring &&
            details().arrival != store->restoring->samples) [[unlikely]] {
            record_ = nullptr;
        }
    }

    void set_transform(const Transform& transform) const;
    void set_linear_velocity(Vec2 velocity, Lasting lasting = Lasting::no) const;
    void set_angular_velocity(float velocity, Lasting lasting = Lasting::no) const;
    void apply_impulse(const Push& impulse) const;
    void apply_force(const Push& force) const;
    void add_constant_force(const Push& force) const;
    /// Clears the velocity of a body that it puts to sleep.
    void set_sleeping(bool sleeping) const;
    /// Keeps it.
    void suspend() const;

    /// Gives `Apply` the push of `linear` at `offset` from the body's origin.
    template <auto Apply>
    void push_at(Vec2 linear, Vec2 offset) const {
        if (record_ == nullptr) {
            return;
        }
        const Result<Push> push = record_->home->world.push_at(record_->id, linear, offset);
        if (check(push)) {
            (this->*Apply)(*push);
        }
    }

private:
    template <class Field>
    void set_velocity(Field Velocity::*member, Field value, Lasting lasting) const;
    template <class Field>
    void set_kinematic_velocity(Field Velocity::*member, Field value, Lasting lasting) const;
};

/// Whether `finish_placement` may have work to do.
[[nodiscard]] inline bool placement_has_effects(const ObjectRecord& object) {
    return !object.in_space || (object.mode == BodyMode::kinematic && !object.home->pending.held.empty());
}

/// For an object that has just been given a transform.
void finish_placement(const Call& call, const ObjectRecord& object);

}  // namespace graze::gd

#include "server/motion_call.hpp"

#include <algorithm>

#include "server/held_motion.hpp"
#include "server/joint_links.hpp"
#include "server/waking.hpp"
#include "server/warnings.hpp"

namespace graze::gd {
namespace {

float bounded_sum(float a, float b) {
    return std::clamp(a + b, -max_magnitude, max_magnitude);
}

Push bounded_sum(const Push& a, const Push& b) {
    return {{bounded_sum(a.linear.x, b.linear.x), bounded_sum(a.linear.y, b.linear.y)},
            bounded_sum(a.angular, b.angular)};
}

}  // namespace

void finish_placement(const Call& call, const ObjectRecord& object) {
    resume_conveyor(object);
    if (!object.in_space) {
        link_joints(call, object);
    }
}

void MotionCall::set_transform(const Transform& transform) const {
    if (set<&World::set_transform>(transform) && placement_has_effects(*record_)) {
        finish_placement(*this, *record_);
    }
}

template <class Field>
void MotionCall::set_kinematic_velocity(Field Velocity::*member, Field value, Lasting lasting) const {
    if (!require(is_finite(value), "the velocity is not finite")) {
        return;
    }
    Velocity written = velocity_of(*record_);
    written.*member = value;
    if (lasting == Lasting::yes) {
        Velocity& conveyor = details().make_extras().conveyor;
        conveyor.*member = value;
        set<&World::set_velocity>(conveyor);
    }
    if (written != velocity_of(*record_)) {
        hold(*record_).velocity = written;
    }
}

template <class Field>
void MotionCall::set_velocity(Field Velocity::*member, Field value, Lasting lasting) const {
    if (record_ == nullptr) {
        return;
    }
    if (record_->mode == BodyMode::kinematic) {
        set_kinematic_velocity(member, value, lasting);
        return;
    }
    Velocity velocity = get<&World::velocity>();
    velocity.*member = value;
    const bool is_conveyor =
        set<&World::set_velocity>(velocity) && record_->mode == BodyMode::fixed && lasting == Lasting::yes;
    // A tile map gives each of its bodies a velocity of zero, which needs no extras.
    if (is_conveyor && (value != Field{} || details().extras)) {
        details().make_extras().conveyor.*member = value;
    }
}

void MotionCall::set_linear_velocity(Vec2 velocity, Lasting lasting) const {
    set_velocity(&Velocity::linear, velocity, lasting);
}

void MotionCall::set_angular_velocity(float velocity, Lasting lasting) const {
    set_velocity(&Velocity::angular, velocity, lasting);
}

void MotionCall::apply_impulse(const Push& impulse) const {
    if (set<&World::apply_impulse>(impulse) && watches_for(Difference::early_impulse)) {
        notice_impulse(*record_, impulse);
    }
}

void MotionCall::apply_force(const Push& force) const {
    if (set<&World::apply_force>(force) && !record_->is_rigid() && force != Push{}) {
        Push& held = hold(*record_).force;
        held = bounded_sum(held, force);
    }
}

void MotionCall::add_constant_force(const Push& force) const {
    const Push before = get<&World::constant_force>();
    set<&World::set_constant_force>(Push{before.linear + force.linear, before.angular + force.angular});
}

void MotionCall::set_sleeping(bool sleeping) const {
    if (set<&World::set_sleeping>(sleeping) && sleeping) {
        wake_later_if_reshaped(*record_);
    }
}

void MotionCall::suspend() const {
    if (set<&World::suspend>()) {
        wake_later_if_reshaped(*record_);
    }
}

}  // namespace graze::gd

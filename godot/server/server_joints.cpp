#include "base/platform.hpp"
#include "server/joint_links.hpp"
#include "server/lifetime.hpp"
#include "server/server.hpp"
#include "server/warnings.hpp"

namespace graze::gd {
namespace {

/// Games are tuned to the built-in engine, which applies a spring's damping in every other one of its 16 iterations.
constexpr float drag_per_damping = 8;
constexpr float default_damping = 1.5F;

/// In the order of each enum of parameters.
constexpr std::array joint_parameters{&JointDef::bias, &JointDef::max_correction, &JointDef::max_force};
constexpr std::array pin_parameters{&PinSettings::softness, &PinSettings::upper_angle, &PinSettings::lower_angle,
                                    &PinSettings::motor_speed};
constexpr std::array pin_flags{&PinSettings::limit_enabled, &PinSettings::motor_enabled};
constexpr std::array spring_parameters{&SpringSettings::rest_length, &SpringSettings::stiffness, &SpringSettings::drag};

static_assert(joint_parameters[physics::JOINT_PARAM_BIAS] == &JointDef::bias);
static_assert(joint_parameters[physics::JOINT_PARAM_MAX_BIAS] == &JointDef::max_correction);
static_assert(joint_parameters[physics::JOINT_PARAM_MAX_FORCE] == &JointDef::max_force);
static_assert(pin_parameters[physics::PIN_JOINT_SOFTNESS] == &PinSettings::softness);
static_assert(pin_parameters[physics::PIN_JOINT_LIMIT_UPPER] == &PinSettings::upper_angle);
static_assert(pin_parameters[physics::PIN_JOINT_LIMIT_LOWER] == &PinSettings::lower_angle);
static_assert(pin_parameters[physics::PIN_JOINT_MOTOR_TARGET_VELOCITY] == &PinSettings::motor_speed);
static_assert(pin_flags[physics::PIN_JOINT_FLAG_ANGULAR_LIMIT_ENABLED] == &PinSettings::limit_enabled);
static_assert(pin_flags[physics::PIN_JOINT_FLAG_MOTOR_ENABLED] == &PinSettings::motor_enabled);
static_assert(spring_parameters[physics::DAMPED_SPRING_REST_LENGTH] == &SpringSettings::rest_length);
static_assert(spring_parameters[physics::DAMPED_SPRING_STIFFNESS] == &SpringSettings::stiffness);
static_assert(spring_parameters[physics::DAMPED_SPRING_DAMPING] == &SpringSettings::drag);

static_assert(have_same_value(JointKind::pin, physics::JOINT_TYPE_PIN));
static_assert(have_same_value(JointKind::groove, physics::JOINT_TYPE_GROOVE));
static_assert(have_same_value(JointKind::spring, physics::JOINT_TYPE_DAMPED_SPRING));

/// A call about a joint, which must be of `type` if that is given. After an error it changes nothing.
class JointCall : public Call {
public:
    JointCall(Intent intent, Rid rid, physics::JointType type = physics::JOINT_TYPE_MAX,
              const char* name = GRAZE_CALLER_NAME())
        : Call(intent, name), record_(joint(rid)) {
        const char* const cause =
            type == physics::JOINT_TYPE_PIN ? "the joint is not a pin joint" : "the joint is not a damped spring";
        if (record_ != nullptr && !require(type == physics::JOINT_TYPE_MAX || type == record_->type, cause)) {
            record_ = nullptr;
        }
    }

    /// Null after an error.
    [[nodiscard]] JointRecord* record() const { return record_; }

    template <class Members>
    [[nodiscard]] bool has(std::int64_t parameter, const Members& members) const {
        return record_ != nullptr && require_below(parameter, members.size(), "parameter");
    }

    /// A World checks these too, but the joint may be in none for now.
    [[nodiscard]] bool require_amount(float value) const {
        return require_finite(value) && require(value >= 0, "the value is negative");
    }

    template <class Edit>
    void edit(Edit change) const {
        JointDef def = record_->def;
        change(def);
        set_joint(*this, *record_, def);
    }

private:
    JointRecord* record_;
};

/// A joint with no type, and those of `joint`'s values that outlast one.
JointRecord cleared(const JointRecord& joint) {
    return {.def = {.bias = joint.def.bias,
                    .max_correction = joint.def.max_correction,
                    .max_force = joint.def.max_force,
                    .disable_collision = joint.def.disable_collision,
                    .break_force = joint.def.break_force,
                    .break_torque = joint.def.break_torque}};
}

/// Of `placed`, only the kind, the anchors and the spring count. Its points are in world space.
void make(const JointCall& call, const JointDef& placed, Rid body_a, Rid body_b) {
    const ObjectRecord* const a = call.record() != nullptr ? call.object(body_a, Kind::body) : nullptr;
    const ObjectRecord* const b = a != nullptr && body_b ? call.object(body_b, Kind::body) : nullptr;
    const bool finite = is_finite(placed.anchor_a) && is_finite(placed.anchor_b) && is_finite(placed.groove_end);
    if (a == nullptr || (body_b && b == nullptr) || !call.require(a != b, "the two bodies are the same") ||
        !call.require(finite, "an anchor is not finite")) {
        return;
    }
    const Transform frame_a = *a->home->world.transform(a->id);
    const Transform frame_b = b != nullptr ? *b->home->world.transform(b->id) : Transform{};
    JointRecord made = cleared(*call.record());
    made.type = static_cast<physics::JointType>(placed.kind);
    made.body_a = body_a;
    made.body_b = body_b;
    made.def.kind = placed.kind;
    made.def.anchor_a = to_local(frame_a, placed.anchor_a);
    made.def.anchor_b = to_local(frame_b, placed.anchor_b);
    made.def.groove_end = to_local(frame_a, placed.groove_end);
    made.def.pin.reference_angle = frame_b.angle() - frame_a.angle();
    made.def.spring = placed.spring;
    remake_joint(call, *call.record(), made);
}

float scale_of(physics::DampedSpringParam parameter) {
    return parameter == physics::DAMPED_SPRING_DAMPING ? drag_per_damping : 1;
}

}  // namespace

Rid Server::joint_create() {
    const Call call(Intent::write);
    return store->joints.add(Kind::joint);
}

void Server::joint_clear(Rid joint) {
    if (const JointCall call(Intent::write, joint); call.record() != nullptr) {
        remake_joint(call, *call.record(), cleared(*call.record()));
    }
}

void Server::joint_set_param(Rid joint, physics::JointParam param, float value) {
    const JointCall call(Intent::write, joint);
    // The two maxima start at the largest float, so a game may well give that back.
    const bool is_unlimited = param != physics::JOINT_PARAM_BIAS && std::isfinite(value) && value > max_magnitude;
    if (call.has(param, joint_parameters) && (is_unlimited || call.require_amount(value))) {
        call.edit([&](JointDef& def) { def.*joint_parameters[param] = value; });
    }
}

float Server::joint_get_param(Rid joint, physics::JointParam param) {
    const JointCall call(Intent::read, joint);
    return call.has(param, joint_parameters) ? call.record()->def.*joint_parameters[param] : 0;
}

void Server::joint_disable_collisions_between_bodies(Rid joint, bool disable) {
    const JointCall call(Intent::write, joint);
    if (call.record() == nullptr) {
        return;
    }
    call.record()->exception_lifted = {};
    call.edit([disable](JointDef& def) { def.disable_collision = disable; });
    // Godot's own engine has one list of exceptions, so this also removes those of scripts and of other joints.
    ObjectRecord* const a = store->objects.find(call.record()->body_a);
    ObjectRecord* const b = store->objects.find(call.record()->body_b);
    if (!disable && a != nullptr && b != nullptr) {
        remove_exception(call, *a, *b);
        remove_exception(call, *b, *a);
    }
}

bool Server::joint_is_disabled_collisions_between_bodies(Rid joint) {
    const JointCall call(Intent::read, joint);
    return call.record() != nullptr && call.record()->def.disable_collision;
}

void Server::joint_make_pin(Rid joint, Vec2 anchor, Rid body_a, Rid body_b) {
    make(JointCall(Intent::write, joint), {.kind = JointKind::pin, .anchor_a = anchor, .anchor_b = anchor}, body_a,
         body_b);
}

void Server::joint_make_groove(Rid joint, Vec2 groove_start, Vec2 groove_end, Vec2 anchor_b, Rid body_a, Rid body_b) {
    make(JointCall(Intent::write, joint),
         {.kind = JointKind::groove, .anchor_a = groove_start, .anchor_b = anchor_b, .groove_end = groove_end}, body_a,
         body_b);
}

void Server::joint_make_damped_spring(Rid joint, Vec2 anchor_a, Vec2 anchor_b, Rid body_a, Rid body_b) {
    const SpringSettings spring{.rest_length = distance(anchor_a, anchor_b),
                                .drag = default_damping * drag_per_damping};
    make(JointCall(Intent::write, joint),
         {.kind = JointKind::spring, .anchor_a = anchor_a, .anchor_b = anchor_b, .spring = spring}, body_a, body_b);
}

void Server::pin_joint_set_flag(Rid joint, physics::PinJointFlag flag, bool enabled) {
    if (const JointCall call(Intent::write, joint, physics::JOINT_TYPE_PIN); call.has(flag, pin_flags)) {
        call.edit([&](JointDef& def) { def.pin.*pin_flags[flag] = enabled; });
        if (call.record()->def.pin.limit_enabled && watches_for(Difference::pin_limits)) {
            notice_pin_limits(*call.record());
        }
    }
}

bool Server::pin_joint_get_flag(Rid joint, physics::PinJointFlag flag) {
    const JointCall call(Intent::read, joint, physics::JOINT_TYPE_PIN);
    return call.has(flag, pin_flags) && call.record()->def.pin.*pin_flags[flag];
}

void Server::pin_joint_set_param(Rid joint, physics::PinJointParam param, float value) {
    const JointCall call(Intent::write, joint, physics::JOINT_TYPE_PIN);
    if (call.has(param, pin_parameters) &&
        (param == physics::PIN_JOINT_SOFTNESS ? call.require_amount(value) : call.require_finite(value))) {
        call.edit([&](JointDef& def) { def.pin.*pin_parameters[param] = value; });
    }
}

float Server::pin_joint_get_param(Rid joint, physics::PinJointParam param) {
    const JointCall call(Intent::read, joint, physics::JOINT_TYPE_PIN);
    return call.has(param, pin_parameters) ? call.record()->def.pin.*pin_parameters[param] : 0;
}

void Server::damped_spring_joint_set_param(Rid joint, physics::DampedSpringParam param, float value) {
    const JointCall call(Intent::write, joint, physics::JOINT_TYPE_DAMPED_SPRING);
    const float scaled = value * scale_of(param);
    if (call.has(param, spring_parameters) && call.require_amount(scaled)) {
        call.edit([&](JointDef& def) { def.spring.*spring_parameters[param] = scaled; });
    }
}

float Server::damped_spring_joint_get_param(Rid joint, physics::DampedSpringParam param) {
    const JointCall call(Intent::read, joint, physics::JOINT_TYPE_DAMPED_SPRING);
    return call.has(param, spring_parameters) ? call.record()->def.spring.*spring_parameters[param] / scale_of(param)
                                              : 0;
}

physics::JointType Server::joint_get_type(Rid joint) {
    const JointCall call(Intent::read, joint);
    return call.record() != nullptr ? call.record()->type : physics::JOINT_TYPE_MAX;
}

}  // namespace graze::gd

#include <box2d/box2d.h>

#include <algorithm>
#include <stdexcept>

#include "engine.hpp"
#include "share.hpp"

namespace graze::bench {
namespace {

b2Vec2 to_box2d(Vec2 v) {
    return {v.x, v.y};
}

void add_shape(b2BodyId body, const b2ShapeDef& def, const Form& form) {
    const auto [half_width, half_height] = form.half_size;
    if (form.kind == Form::Kind::circle) {
        const b2Circle circle{{0, 0}, half_width};
        b2CreateCircleShape(body, &def, &circle);
    } else if (form.kind == Form::Kind::capsule) {
        const b2Capsule capsule{{0, half_width - half_height}, {0, half_height - half_width}, half_width};
        b2CreateCapsuleShape(body, &def, &capsule);
    } else if (form.kind == Form::Kind::box) {
        const b2Polygon box = b2MakeBox(half_width, half_height);
        b2CreatePolygonShape(body, &def, &box);
    } else {
        std::vector<b2Vec2> points(form.points.size());
        std::transform(form.points.begin(), form.points.end(), points.begin(), to_box2d);
        const b2Hull hull = b2ComputeHull(points.data(), static_cast<int>(points.size()));
        if (hull.count == 0) {
            throw std::runtime_error("a polygon is too small for Box2D at this scale");
        }
        const b2Polygon polygon = b2MakePolygon(&hull, 0);
        b2CreatePolygonShape(body, &def, &polygon);
    }
}

/// Box2D wants each mask to meet the other's layer. So areas share a category that all bodies accept, and none of
/// them scans.
b2ShapeDef shape_def_of(const Thing& thing) {
    constexpr std::uint64_t area_category = 1ULL << 32U;
    b2ShapeDef def = b2DefaultShapeDef();
    def.isSensor = thing.role == Thing::Role::area;
    def.filter.categoryBits = def.isSensor ? area_category : thing.filter.layer;
    def.filter.maskBits = def.isSensor ? thing.filter.mask : thing.filter.mask | area_category;
    def.enableSensorEvents = true;
    def.invokeContactCreation = false;
    def.material.friction = friction;
    return def;
}

class Box2dEngine final : public Engine {
public:
    Box2dEngine(const Stage& stage, int threads, Moving moving) : threads_({.threads = threads}), moving_(moving) {
        b2SetLengthUnitsPerMeter(stage.pixels_per_metre);
        b2WorldDef def = b2DefaultWorldDef();
        def.gravity = {0, stage.gravity};
        def.enableSleep = false;
        def.enableContinuous = false;
        def.workerCount = threads;
        world_ = b2CreateWorld(&def);
        for (const Thing& thing : stage.things) {
            add(thing, std::span(stage.forms).subspan(thing.form, thing.form_count));
        }
        std::ranges::for_each(stage.pins, [&](const Pin& pin) { join(stage, pin); });
        std::ranges::for_each(stage.ropes, [&](const Rope& rope) { join(stage, rope); });
        std::ranges::for_each(stage.axles, [&](const Axle& axle) { join(stage, axle); });
        b2World_RebuildStaticTree(world_);
    }
    ~Box2dEngine() override { b2DestroyWorld(world_); }

    void set_positions(std::span<const Vec2> positions) override {
        for (std::size_t i = 0; i < bodies_.size(); ++i) {
            move(bodies_[i], Transform::at(positions[i]));
        }
    }

    void set_transforms(std::span<const Transform> transforms) override {
        for (std::size_t i = 0; i < bodies_.size(); ++i) {
            move(bodies_[i], transforms[i]);
        }
    }

    void step(EventCounts& counts) override {
        b2World_Step(world_, step_seconds, has_rigid_bodies_ ? sub_steps : 1);
        const b2SensorEvents events = b2World_GetSensorEvents(world_);
        counts.enters += events.beginCount;
        counts.exits += events.endCount;
    }

    void cast(std::span<const Ray> rays, std::span<RayHit> hits) override {
        const b2QueryFilter filter = b2DefaultQueryFilter();
        share(threads_, rays.size(), [&](std::uint32_t i, int /*worker*/) {
            const b2RayResult result =
                b2World_CastRayClosest(world_, to_box2d(rays[i].from), to_box2d(rays[i].to - rays[i].from), filter);
            hits[i].hit = result.hit;
            hits[i].fraction = result.fraction;
        });
    }

    [[nodiscard]] std::vector<Transform> transforms() const override {
        std::vector<Transform> all(bodies_.size());
        std::transform(bodies_.begin(), bodies_.end(), all.begin(), [](b2BodyId body) {
            const auto [position, rotation] = b2Body_GetTransform(body);
            return Transform{{rotation.c, rotation.s}, {-rotation.s, rotation.c}, {position.x, position.y}};
        });
        return all;
    }

    std::size_t save() override {
        const auto write = [&] { return b2World_Snapshot(world_, image_.data(), static_cast<int>(image_.size())); };
        const std::size_t room = image_.size();
        image_.resize(write());
        if (image_.size() > room) {
            write();
        }
        return image_.size();
    }

    void restore() override {
        if (!b2World_Restore(world_, image_.data(), static_cast<int>(image_.size()))) {
            throw std::runtime_error("Box2D refused its snapshot");
        }
    }

private:
    [[nodiscard]] b2BodyType type_of(const Thing& thing) const {
        if (thing.role == Thing::Role::rigid) {
            return b2_dynamicBody;
        }
        // A static body costs the step least, and can be teleported all the same.
        const bool has_velocity =
            thing.spin != 0 || (moving_ == Moving::by_velocity && thing.role != Thing::Role::fixed);
        return has_velocity ? b2_kinematicBody : b2_staticBody;
    }

    void add(const Thing& thing, std::span<const Form> forms) {
        b2BodyDef def = b2DefaultBodyDef();
        def.type = type_of(thing);
        def.position = to_box2d(thing.transform.origin);
        def.rotation = {thing.transform.x.x, thing.transform.x.y};
        def.angularVelocity = thing.spin;
        bodies_.push_back(b2CreateBody(world_, &def));
        has_rigid_bodies_ |= thing.role == Thing::Role::rigid;
        for (const Form& form : forms) {
            add_shape(bodies_.back(), shape_def_of(thing), form);
        }
        if (thing.mass > 0) {
            b2MassData data = b2Body_GetMassData(bodies_.back());
            data.rotationalInertia *= thing.mass / data.mass;
            data.mass = thing.mass;
            b2Body_SetMassData(bodies_.back(), data);
        }
    }

    void join(const Stage& stage, const Pin& pin) const {
        b2RevoluteJointDef joint = b2DefaultRevoluteJointDef();
        joint.base.bodyIdA = bodies_[pin.a];
        joint.base.bodyIdB = bodies_[pin.b];
        joint.base.localFrameA.p = to_box2d(pin.at - stage.things[pin.a].transform.origin);
        joint.base.localFrameB.p = to_box2d(pin.at - stage.things[pin.b].transform.origin);
        b2CreateRevoluteJoint(world_, &joint);
    }

    /// Box2D's rope is a distance joint with a limit, and a spring that does not pull.
    void join(const Stage& stage, const Rope& rope) const {
        b2DistanceJointDef joint = b2DefaultDistanceJointDef();
        joint.base.bodyIdA = bodies_[rope.a];
        joint.base.bodyIdB = bodies_[rope.b];
        joint.length = joint.maxLength = stage.span(rope.a, rope.b).length();
        joint.enableSpring = joint.enableLimit = true;
        joint.hertz = 0;
        b2CreateDistanceJoint(world_, &joint);
    }

    void join(const Stage& stage, const Axle& axle) const {
        const WheelSettings& it = axle.settings;
        b2WheelJointDef joint = b2DefaultWheelJointDef();
        joint.base.bodyIdA = bodies_[axle.car];
        joint.base.bodyIdB = bodies_[axle.wheel];
        joint.base.localFrameA = {to_box2d(stage.span(axle.car, axle.wheel)), {it.axis.x, it.axis.y}};
        joint.enableSpring = joint.enableLimit = joint.enableMotor = true;
        joint.hertz = it.hertz;
        joint.dampingRatio = it.damping_ratio;
        joint.lowerTranslation = -it.travel;
        joint.upperTranslation = it.travel;
        joint.motorSpeed = it.motor_speed;
        joint.maxMotorTorque = it.max_motor_torque;
        b2CreateWheelJoint(world_, &joint);
    }

    void move(b2BodyId body, const Transform& to) const {
        if (moving_ == Moving::by_teleport) {
            b2Body_SetTransform(body, to_box2d(to.origin), {to.x.x, to.x.y});
        } else {
            b2Body_SetTargetTransform(body, {to_box2d(to.origin), {to.x.x, to.x.y}}, step_seconds, true);
        }
    }

    b2WorldId world_{};
    std::vector<b2BodyId> bodies_;
    std::vector<std::uint8_t> image_;
    Threads threads_;
    Moving moving_;
    bool has_rigid_bodies_ = false;
};

}  // namespace

std::unique_ptr<Engine> make_box2d(const Stage& stage, int threads, Moving moving) {
    return std::make_unique<Box2dEngine>(stage, threads, moving);
}

}  // namespace graze::bench

#include <algorithm>
#include <stdexcept>

#include "engine.hpp"
#include "graze/world.hpp"

namespace graze::bench {
namespace {

/// A call that failed would be quick, and its time a lie.
void require(const Status& status) {
    if (!status) {
        throw std::runtime_error(status.error().message());
    }
}

template <class T>
T value_of(const Result<T>& result) {
    require(result);
    return *result;
}

Shape shape_of(const Form& form) {
    switch (form.kind) {
        case Form::Kind::circle:
            return value_of(Shape::circle(form.half_size.x));
        case Form::Kind::box:
            return value_of(Shape::rectangle(form.half_size));
        case Form::Kind::capsule:
            return value_of(Shape::capsule(form.half_size.x, 2 * form.half_size.y));
        default:
            return value_of(Shape::convex(form.points));
    }
}

BodyMode mode_of(Thing::Role role) {
    if (role == Thing::Role::fixed) {
        return BodyMode::fixed;
    }
    return role == Thing::Role::kinematic ? BodyMode::kinematic : BodyMode::rigid;
}

class GrazeEngine final : public Engine {
public:
    GrazeEngine(const Stage& stage, int threads) : world_({.threads = threads}) {
        require(world_.set_settings(
            {.gravity = {.strength = stage.gravity}, .linear_damp = 0, .angular_damp = 0, .sub_steps = sub_steps}));
        std::vector<Shape> shapes(stage.forms.size());
        std::transform(stage.forms.begin(), stage.forms.end(), shapes.begin(), shape_of);
        ids_.reserve(stage.things.size());
        for (const Thing& thing : stage.things) {
            add(thing, std::span(shapes).subspan(thing.form, thing.form_count));
        }
        add_joints(stage);
    }

    void set_positions(std::span<const Vec2> positions) override { require(world_.set_positions(ids_, positions)); }

    void set_transforms(std::span<const Transform> transforms) override {
        for (std::size_t i = 0; i < ids_.size(); ++i) {
            require(world_.set_transform(ids_[i], transforms[i]));
        }
    }

    void step(EventCounts& counts) override {
        for (Spinner& spinner : spinners_) {
            spinner.angle += spinner.spin * step_seconds;
            require(world_.set_transform(spinner.id, Transform::at(spinner.position, spinner.angle)));
        }
        require(world_.step(step_seconds));
        const std::span<const AreaEvent> events = world_.area_events();
        const auto enters = std::count_if(events.begin(), events.end(), [](const AreaEvent& it) { return it.entered; });
        counts.enters += static_cast<double>(enters);
        counts.exits += static_cast<double>(std::ssize(events) - enters);
    }

    void cast(std::span<const Ray> rays, std::span<RayHit> hits) override {
        require(world_.intersect_rays(rays, {}, hits));
    }

    [[nodiscard]] std::vector<Transform> transforms() const override {
        std::vector<Transform> all(ids_.size());
        std::transform(ids_.begin(), ids_.end(), all.begin(),
                       [&](ObjectId id) { return value_of(world_.transform(id)); });
        return all;
    }

    std::size_t save() override {
        world_.save(snapshot_);
        return snapshot_.bytes();
    }

    void restore() override { require(world_.restore(snapshot_)); }

private:
    /// A kinematic body goes where it is sent, and not by its velocity.
    struct Spinner {
        ObjectId id;
        Vec2 position;
        float angle;
        float spin;
    };

    void add_joints(const Stage& stage) {
        for (const Pin& pin : stage.pins) {
            require(world_.create_joint({.body_a = ids_[pin.a],
                                         .body_b = ids_[pin.b],
                                         .anchor_a = pin.at - stage.things[pin.a].transform.origin,
                                         .anchor_b = pin.at - stage.things[pin.b].transform.origin}));
        }
        for (const Rope& rope : stage.ropes) {
            require(world_.create_joint({.kind = JointKind::rope, .body_a = ids_[rope.a], .body_b = ids_[rope.b]}));
        }
        for (const Axle& axle : stage.axles) {
            require(world_.create_joint({.kind = JointKind::wheel,
                                         .body_a = ids_[axle.car],
                                         .body_b = ids_[axle.wheel],
                                         .anchor_a = stage.span(axle.car, axle.wheel),
                                         .wheel = axle.settings}));
        }
    }

    void add(const Thing& thing, std::span<const Shape> shapes) {
        const BodySettings settings{.mode = mode_of(thing.role),
                                    .mass = thing.mass > 0 ? thing.mass : 1,
                                    .friction = friction,
                                    .can_sleep = false};
        const ObjectId id =
            value_of(thing.role == Thing::Role::area
                         ? world_.create_area({thing.transform, shapes[0], thing.filter})
                         : world_.create_body({thing.transform, shapes[0], thing.filter, {}, settings}));
        for (const Shape& shape : shapes.subspan(1)) {
            require(world_.add_shape(id, {shape}));
        }
        if (thing.spin != 0) {
            spinners_.push_back({id, thing.transform.origin, thing.transform.angle(), thing.spin});
        }
        ids_.push_back(id);
    }

    World world_;
    std::vector<ObjectId> ids_;
    std::vector<Spinner> spinners_;
    Snapshot snapshot_;
};

}  // namespace

std::unique_ptr<Engine> make_graze(const Stage& stage, int threads) {
    return std::make_unique<GrazeEngine>(stage, threads);
}

}  // namespace graze::bench

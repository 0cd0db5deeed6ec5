#include <functional>

#include "support/fixtures.hpp"

namespace graze::test {
namespace {

Objects reported(const World& world) {
    Objects bodies;
    for (const BodyEvent& event : world.body_events()) {
        bodies.push_back(event.body);
    }
    return bodies;
}

TEST(FreeFlight, FollowsGodotsFormulaAtAnySubStepCount) {
    for (const std::uint32_t sub_steps : {1U, 4U, 64U}) {
        World world;
        world.set_settings({.sub_steps = sub_steps});
        Vec2 velocity{200, -500};
        Vec2 place;
        const ObjectId body =
            add_rigid(world, ball(5), {}, velocity, {.mass = 2, .gravity_scale = 0.5F, .linear_damp = {0.4F}});
        world.set_constant_force(body, {{60, 0}});
        for (int i = 0; i < 60; ++i) {
            velocity = velocity * (1 - 0.5F * tick) + Vec2{30, gravity / 2} * tick;
            place += velocity * tick;
        }
        run(world, 60);

        EXPECT_TRUE(is_near(speed(world, body), velocity, 0.002F));
        EXPECT_TRUE(is_near(position(world, body), place, 0.002F));
    }
}

TEST(FreeFlight, SpeedAndSpinAreNeverClamped) {
    World world = weightless_world();
    const ObjectId body = *world.create_body({.shape = box(5, 5), .velocity = {{6e6F, 0}, 150}});
    run(world, 1);
    EXPECT_EQ(*world.velocity(body), (Velocity{{6e6F, 0}, 150}));
    EXPECT_NEAR(world.transform(body)->angle(), 2.5, 1e-3);
    EXPECT_NEAR(position(world, body).x, 1e5, 0.1);
}

TEST(FreeFlight, AForceLastsOneStepAndAnImpulseActsAtOnce) {
    World world = weightless_world();
    const ObjectId body = add_rigid(world, ball(5), {}, {}, {.mass = 2, .inertia = 10});
    world.apply_impulse(body, *world.push_at(body, {0, 4}, {5, 0}));
    EXPECT_EQ(*world.velocity(body), (Velocity{{0, 2}, 2}));

    world.apply_force(body, {{60, 0}});
    world.apply_force(body, {{60, 0}});
    run(world, 3);
    EXPECT_TRUE(is_near(speed(world, body), {1, 2}, 1e-5F));
}

TEST(FreeFlight, ACustomIntegratorDropsGravityDampingAndForces) {
    World world;
    const ObjectId body = add_rigid(world, ball(5), {}, {60, 0}, {.custom_integrator = true});
    world.set_constant_force(body, {{100, 100}, 100});
    run(world, 10);
    EXPECT_EQ(*world.velocity(body), (Velocity{{60, 0}, 0}));
}

TEST(FreeFlight, ABodyTurnsAboutItsCentreOfMass) {
    World world = weightless_world();
    const ObjectId body =
        *world.create_body({.shape = ball(5), .velocity = {{}, pi}, .settings = {.center_of_mass = Vec2{10, 0}}});
    run(world, 60);
    EXPECT_TRUE(is_near(position(world, body), {20, 0}));
    EXPECT_TRUE(is_near(world.mass_properties(body)->center, {-10, 0}));
    EXPECT_TRUE(is_near(*world.velocity_at(body, {}), {0, 10 * pi}));
}

TEST(Mass, EachShapeHasItsInertia) {
    const std::vector<std::pair<Shape, float>> inertias{{ball(6), 18},
                                                        {box(3, 6), 15},
                                                        {*Shape::capsule(3, 12), 15},
                                                        {polygon({{0, 0}, {6, 0}, {0, 12}}), 15},
                                                        {line({0, 0}, {0, 12}), 12},
                                                        {Shape{}, 0}};
    World world;
    for (const auto& [shape, inertia] : inertias) {
        EXPECT_NEAR(world.mass_properties(add_rigid(world, shape, {}, {}, {.mass = 2}))->inertia, 2 * inertia, 1e-3);
    }
}

TEST(Mass, EnabledShapesShareItByTheAreaOfTheirBounds) {
    World world;
    const ObjectId body = add_rigid(world, box(3, 1), {}, {}, {.mass = 4});
    ASSERT_TRUE(world.add_shape(body, {ball(1), at(8, 0)}));
    ASSERT_TRUE(world.add_shape(body, {ball(50), at(0, 99), true}));

    EXPECT_TRUE(is_near(world.mass_properties(body)->local_center, {2, 0}));
    EXPECT_NEAR(world.mass_properties(body)->inertia, 3 * (40.0 / 12 + 4) + (0.5 + 36), 1e-3);
}

TEST(Modes, ChangingOneClearsTheVelocityThatItCannotHave) {
    World world;
    const ObjectId body = *world.create_body({.shape = ball(5), .velocity = {{10, 0}, 3}});
    set(world, body, &BodySettings::mode, BodyMode::rigid_linear);
    world.apply_impulse(body, {{}, 100});
    EXPECT_EQ(*world.velocity(body), (Velocity{{10, 0}, 0}));

    set(world, body, &BodySettings::mode, BodyMode::fixed);
    run(world, 5);
    EXPECT_EQ(*world.velocity(body), Velocity{});
    EXPECT_EQ(*world.transform(body), Transform{});
    EXPECT_EQ(world.mass_properties(body)->inverse_mass, 0);
}

TEST(Modes, APlacedRigidBodyDropsScaleAndKeepsItsVelocity) {
    World world;
    const ObjectId body = add_rigid(world, ball(5), {}, {10, 0});
    world.set_transform(body, {{0, 3}, {-2, 1}, {5, 6}});
    EXPECT_EQ(*world.transform(body), (Transform{{0, 1}, {-1, 0}, {5, 6}}));
    EXPECT_EQ(speed(world, body), (Vec2{10, 0}));
}

TEST(KinematicBodies, OneLandsExactlyOnItsTargetWithTheSpeedThatThisTakes) {
    World world;
    const ObjectId body = add_kinematic(world, ball(5), Transform::at({}, 3));
    const Transform target = Transform::at({10.1F, 0}, -3) * Transform{{2, 0}, {0, 3}, {}};
    world.set_transform(body, target);
    EXPECT_EQ(position(world, body), Vec2{});

    run(world, 1);
    EXPECT_EQ(*world.transform(body), target);
    EXPECT_TRUE(is_near(speed(world, body), {606, 0}));
    EXPECT_NEAR(spin(world, body), (2 * pi - 6) / tick, 0.01);

    run(world, 1);
    EXPECT_EQ(*world.velocity(body), Velocity{});
}

TEST(KinematicBodies, TheFirstPlacingAfterBecomingOneIsImmediateAndGivesNoVelocity) {
    World world;
    const ObjectId body = add_fixed(world, ball(5), {});
    set(world, body, &BodySettings::mode, BodyMode::kinematic);
    world.set_transform(body, at(100, 0));
    EXPECT_EQ(objects_at(world, {100, 0}), Objects{body});
    run(world, 1);
    EXPECT_EQ(speed(world, body), Vec2{});
}

TEST(KinematicBodies, OnePushesAnyMass) {
    World world = weightless_world();
    const ObjectId plough = add_kinematic(world, box(10, 50), {});
    const ObjectId rock = add_rigid(world, box(10, 10), at(25, 0), {}, {.mass = 1e6F});
    for (int i = 0; i < 50; ++i) {
        shift(world, plough, {2, 0});
        run(world, 1);
    }
    EXPECT_GT(position(world, rock).x, 119);
    EXPECT_NEAR(speed(world, rock).x, 120, 5);
}

TEST(BodyEvents, ListWhatWasSimulatedOrMovedAndTheStepOfFallingAsleep) {
    World world = weightless_world();
    add_fixed(world, ball(5), at(100, 0));
    const ObjectId idle = add_kinematic(world, ball(5), at(200, 0));
    const ObjectId body = add_rigid(world, ball(5), {});
    run(world, 1);
    EXPECT_EQ(reported(world).size(), 2U);

    for (int i = 0; i < 40 && !*world.is_sleeping(body); ++i) {
        run(world, 1);
        EXPECT_EQ(reported(world), Objects{body});
    }
    shift(world, idle, {1, 0});
    run(world, 1);
    EXPECT_EQ(reported(world), Objects{idle});
}

/// Two crates asleep, one on the other, on a floor.
struct Stack {
    Stack() {
        run(world, 60);
        EXPECT_TRUE(is_asleep());
    }
    [[nodiscard]] bool is_asleep() const { return *world.is_sleeping(lower) && *world.is_sleeping(upper); }

    World world;
    ObjectId floor = add_floor(world);
    ObjectId lower = add_rigid(world, box(10, 10), at(0, -10));
    ObjectId upper = add_rigid(world, box(10, 10), at(0, -30));
};

TEST(Sleep, EachWakerWakesTheWholeStack) {
    const std::vector<std::function<void(Stack&)>> wakers{
        [](Stack& s) {
            s.world.apply_impulse(s.lower, {{1, 0}});
        },
        [](Stack& s) {
            s.world.apply_force(s.lower, {{1, 0}});
        },
        [](Stack& s) {
            s.world.set_constant_force(s.lower, {{1, 0}});
        },
        [](Stack& s) {
            s.world.set_velocity(s.lower, {{1, 0}});
        },
        [](Stack& s) {
            shift(s.world, s.lower, {0.1F, 0});
        },
        [](Stack& s) { set(s.world, s.lower, &BodySettings::can_sleep, false); },
        [](Stack& s) { s.world.set_shape(s.lower, 0, {box(11, 10)}); },
        [](Stack& s) {
            s.world.set_filter(s.lower, {3, 3});
        },
        [](Stack& s) { s.world.set_exception(s.lower, s.floor, true); },
        [](Stack& s) { s.world.destroy(s.lower); },
        [](Stack& s) { s.world.destroy(s.floor); },
        [](Stack& s) { s.world.set_enabled(s.floor, false); },
        [](Stack& s) { s.world.remove_shape(s.floor, 0); },
        [](Stack& s) {
            s.world.set_filter(s.floor, {2, 0});
        },
        [](Stack& s) {
            s.world.set_velocity(s.floor, {{50, 0}});
        },
        [](Stack& s) {
            shift(s.world, s.floor, {0, 0.01F});
        },
        [](Stack& s) {
            add_rigid(s.world, ball(5), at(-14.9F, -10), {50, 0});
        },
    };
    for (std::size_t i = 0; i < wakers.size(); ++i) {
        Stack stack;
        wakers[i](stack);
        // Only speed keeps it awake, so it may sleep again at the end of the step.
        run(stack.world, 1);
        EXPECT_EQ(std::ranges::count(reported(stack.world), stack.upper), 1) << "waker " << i;
    }
}

TEST(Sleep, ASleepingStackCostsNothingAndDoesNotMove) {
    Stack stack;
    const Transform before = *stack.world.transform(stack.upper);
    add_area(stack.world, ball(100), {});
    run(stack.world, 10);

    EXPECT_TRUE(stack.is_asleep());
    EXPECT_EQ(*stack.world.transform(stack.upper), before);
    EXPECT_EQ(stack.world.statistics().awake_bodies, 0U);
    EXPECT_EQ(stack.world.statistics().islands, 0U);
}

TEST(Sleep, ABodyPutToSleepHangsInTheAir) {
    World world;
    const ObjectId body = add_rigid(world, ball(5), {}, {100, 0});
    world.set_sleeping(body, true);
    run(world, 10);
    EXPECT_EQ(position(world, body), Vec2{});
    EXPECT_EQ(speed(world, body), Vec2{});
}

TEST(Sleep, AStackSleepsOnceTheRestlessBodyThatTouchedItHasLeft) {
    Stack stack;
    const ObjectId restless = add_rigid(stack.world, box(10, 10), at(0, -50), {}, {.can_sleep = false});
    run(stack.world, 90);
    EXPECT_FALSE(stack.is_asleep());
    EXPECT_EQ(stack.world.statistics().islands, 1U);

    stack.world.set_transform(restless, at(200, -10));
    run(stack.world, 90);
    EXPECT_TRUE(stack.is_asleep());
    EXPECT_EQ(stack.world.statistics().awake_bodies, 1U);
}

}  // namespace
}  // namespace graze::test

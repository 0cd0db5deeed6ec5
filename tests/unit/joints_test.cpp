#include "support/fixtures.hpp"

namespace graze::test {
namespace {

/// A bob on an arm of 100 px, level with its pivot at the origin.
struct Pendulum {
    World world = undamped_world();
    ObjectId pivot = add_fixed(world, {}, {});
    ObjectId bob = add_rigid(world, ball(5), at(100, 0), {}, {.mass = 2, .can_sleep = false});
    JointDef def{.body_a = pivot, .body_b = bob, .anchor_b = {-100, 0}};
};

TEST(PinJoints, APendulumKeepsItsLengthAndSwingsUpTheOtherSide) {
    auto [world, pivot, bob, def] = Pendulum();
    ASSERT_TRUE(world.create_joint(def));
    float leftmost = 0;
    for (int i = 0; i < 90; ++i) {
        run(world, 1);
        ASSERT_NEAR(length(position(world, bob)), 100, 1);
        leftmost = std::min(leftmost, position(world, bob).x);
    }
    EXPECT_LT(leftmost, -95);
}

TEST(PinJoints, OneWithNoSecondBodyHoldsToAPointOfTheWorld) {
    World world;
    const ObjectId body = add_rigid(world, ball(5), at(300, 220));
    ASSERT_TRUE(world.create_joint({.body_a = body, .anchor_a = {0, -20}, .anchor_b = {300, 200}}));
    run(world, 60);
    EXPECT_TRUE(is_near(position(world, body), {300, 220}, 0.3F));
}

TEST(PinJoints, AnAnchorFollowsItsBodysScaleAndMirroring) {
    World world;
    const ObjectId pivot = add_fixed(world, {}, {{-2, 0}, {0, 3}, {}});
    const ObjectId bob = add_rigid(world, ball(5), at(-100, 30));
    ASSERT_TRUE(world.create_joint({.body_a = pivot, .body_b = bob, .anchor_a = {50, 10}}));
    run(world, 30);
    EXPECT_TRUE(is_near(position(world, bob), {-100, 30}, 0.3F));

    world.set_transform(pivot, {});
    run(world, 30);
    EXPECT_TRUE(is_near(position(world, bob), {50, 10}, 0.3F));
}

TEST(GrooveJoints, TheGrooveFollowsItsBodysScale) {
    World world;
    const ObjectId rail = add_fixed(world, {}, {{2, 0}, {0, 3}, {}});
    const ObjectId bead = add_rigid(world, ball(5), {});
    ASSERT_TRUE(
        world.create_joint({.kind = JointKind::groove, .body_a = rail, .body_b = bead, .groove_end = {20, 20}}));
    run(world, 90);
    EXPECT_TRUE(is_near(position(world, bead), {40, 60}, 0.3F));
}

TEST(PinJoints, ASoftOneSagsAsASpringWould) {
    World world;
    const ObjectId body = add_rigid(world, ball(5), {}, {}, {.mass = 2, .can_sleep = false});
    ASSERT_TRUE(world.create_joint({.body_a = body, .pin = {.softness = 3}, .bias = 0.3F}));
    run(world, 300);
    EXPECT_NEAR(position(world, body).y, 2 * gravity * 3 * tick * tick / 0.3F, 0.3);
}

TEST(PinJoints, ALimitHoldsUpAnArm) {
    auto [world, pivot, bob, def] = Pendulum();
    def.pin = {.limit_enabled = true, .lower_angle = -1, .upper_angle = 0.5F};
    ASSERT_TRUE(world.create_joint(def));
    run(world, 120);
    EXPECT_NEAR(world.transform(bob)->angle(), 0.5, 0.03);
}

TEST(PinJoints, AMotorReachesItsSpeedAtAnyInertiaUnlessItsTorqueIsBounded) {
    for (const auto& [torque, reached] : {std::pair{max_magnitude, 3.0F}, {1e6F, 1.0F}}) {
        World world = weightless_world();
        const ObjectId axle = add_fixed(world, {}, {});
        const ObjectId wheel = add_rigid(world, ball(5), {}, {}, {.inertia = 1e6F});
        ASSERT_TRUE(world.create_joint(
            {.body_a = axle, .body_b = wheel, .pin = {.motor_enabled = true, .motor_speed = 3}, .max_force = torque}));
        run(world, 60);
        EXPECT_NEAR(spin(world, wheel), reached, 0.02);
    }
}

TEST(PinJoints, AWeightedChainStretchesByUnderATenth) {
    World world;
    ObjectId last = add_fixed(world, {}, at(-10, 0));
    for (int i = 0; i < 12; ++i) {
        const ObjectId link =
            add_rigid(world, box(10, 2), at(10 + 20 * static_cast<float>(i), 0), {}, {.mass = i == 11 ? 10.0F : 1.0F});
        ASSERT_TRUE(world.create_joint({.body_a = last, .body_b = link, .anchor_a = {10, 0}, .anchor_b = {-10, 0}}));
        last = link;
    }
    for (int i = 0; i < 240; ++i) {
        run(world, 1);
        ASSERT_LT(length(position(world, last)), 230 * 1.1F);
    }
}

TEST(GrooveJoints, ABodySlidesWithoutFrictionAndStopsAtTheEnd) {
    World world = undamped_world();
    const ObjectId rail = add_fixed(world, {}, {});
    const ObjectId bead = add_rigid(world, ball(5), {});
    ASSERT_TRUE(world.create_joint({JointKind::groove, rail, bead, {-30, -40}, {}, {300, 400}}));
    run(world, 30);
    EXPECT_TRUE(is_near(speed(world, bead), Vec2{0.6F, 0.8F} * (0.8F * gravity / 2), 3));
    run(world, 120);
    EXPECT_TRUE(is_near(position(world, bead), {300, 400}, 0.6F));
}

TEST(SpringJoints, OneSettlesAtItsRestLengthPlusLoadOverStiffness) {
    auto [world, pivot, bob, def] = Pendulum();
    world.set_transform(bob, at(0, 30));
    ASSERT_TRUE(
        world.create_joint({.kind = JointKind::spring, .body_a = pivot, .body_b = bob, .spring = {50, 40, 12}}));
    run(world, 300);
    EXPECT_TRUE(is_near(position(world, bob), {0, 50 + 2 * gravity / 40}, 0.5F));
}

TEST(Joints, TheirBodiesCollideOnlyIfAllowed) {
    World world = weightless_world();
    const ObjectId a = add_rigid(world, ball(10), {});
    const ObjectId b = add_rigid(world, ball(10), at(8, 0));
    JointDef def{.kind = JointKind::spring, .body_a = a, .body_b = b, .spring = {0, 0, 0}};
    const JointId joint = *world.create_joint(def);
    run(world, 60);
    EXPECT_EQ(position(world, b), (Vec2{8, 0}));

    def.disable_collision = false;
    ASSERT_TRUE(world.set_joint(joint, def));
    run(world, 60);
    EXPECT_EQ(*world.joint(joint), def);
    EXPECT_NEAR(position(world, b).x - position(world, a).x, 20, 0.6);
}

TEST(Joints, OneRestsWhileABodyIsDisabledAndGoesWhenItIsDestroyed) {
    World world;
    const ObjectId hook = add_fixed(world, {}, {});
    const ObjectId lamp = add_rigid(world, ball(5), {});
    const JointId joint = *world.create_joint({.body_a = hook, .body_b = lamp});
    run(world, 60);
    ASSERT_TRUE(*world.is_sleeping(lamp));

    world.set_enabled(hook, false);
    run(world, 10);
    EXPECT_GT(position(world, lamp).y, 10);
    world.set_enabled(hook, true);
    run(world, 90);
    EXPECT_TRUE(is_near(position(world, lamp), {}, 0.5F));

    world.destroy(hook);
    run(world, 10);
    EXPECT_GT(position(world, lamp).y, 10);
    EXPECT_TRUE(fails_with(world.destroy_joint(joint), ErrorCode::unknown_id));
}

TEST(Joints, ASleeperFollowsTheKinematicBodyThatItHangsFrom) {
    World world;
    const ObjectId crane = add_kinematic(world, {}, {});
    const ObjectId load = add_rigid(world, ball(5), {});
    ASSERT_TRUE(world.create_joint({.body_a = crane, .body_b = load}));
    run(world, 60);
    ASSERT_TRUE(*world.is_sleeping(load));
    for (int i = 0; i < 30; ++i) {
        shift(world, crane, {2, -1});
        run(world, 1);
    }
    EXPECT_TRUE(is_near(position(world, load), {60, -30}, 1));
}

}  // namespace
}  // namespace graze::test

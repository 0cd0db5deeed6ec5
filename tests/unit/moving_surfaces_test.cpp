#include "support/fixtures.hpp"

namespace graze::test {
namespace {

Transform mirrored_at(float x, float y) {
    return {{-1, 0}, {0, 1}, {x, y}};
}

TEST(FixedBodies, APadWithAnUpwardVelocityLaunchesABallAtThatSpeed) {
    World world = undamped_world();
    world.set_velocity(add_floor(world), {{0, -800}});
    const ObjectId body = add_rigid(world, ball(10), at(0, -60));
    float fastest = 0;
    float highest = 0;
    for (int i = 0; i < 80; ++i) {
        run(world, 1);
        fastest = std::max(fastest, -speed(world, body).y);
        highest = std::max(highest, -position(world, body).y);
    }
    EXPECT_NEAR(fastest, 800, 1);
    EXPECT_NEAR(highest, 10 + 800 * 800 / (2 * gravity), 10);
}

TEST(FixedBodies, APaddleMovedByHandKeepsABallInFrontAndGivesItNoSpeed) {
    World world = weightless_world();
    const ObjectId paddle = add_fixed(world, box(12, 60), {});
    const ObjectId body = add_rigid(world, ball(16), at(50, 0));
    for (int i = 0; i < 60; ++i) {
        shift(world, paddle, {400 * tick, 0});
        run(world, 1);
    }
    EXPECT_NEAR(position(world, body).x - position(world, paddle).x, 28, 2.5);
    EXPECT_EQ(speed(world, body), Vec2{});
}

TEST(FixedBodies, ALiftMovedByHandCarriesItsSleepingLoadAndDoesNotThrowIt) {
    World world;
    const ObjectId lift = add_fixed(world, box(60, 10), at(0, 10));
    const ObjectId crate = add_rigid(world, box(16, 16), at(0, -16));
    run(world, 60);
    ASSERT_TRUE(*world.is_sleeping(crate));
    for (int i = 0; i < 90; ++i) {
        shift(world, lift, {0, i < 60 ? -400 * tick : 0});
        run(world, 1);
        ASSERT_TRUE(is_near(position(world, crate) - position(world, lift), {0, -26}, 2.5F)) << "step " << i;
    }
}

TEST(Mirroring, AKinematicBodyThatTurnsRoundLeavesItsNeighbourInPlace) {
    World world;
    add_floor(world);
    const ObjectId crate = add_rigid(world, box(16, 16), at(23.9F, -16), {}, {.can_sleep = false});
    const ObjectId guard = add_kinematic(world, box(8, 16), at(0, -16));
    run(world, 10);
    for (const Transform& pose : {mirrored_at(0, -16), at(0, -16)}) {
        world.set_transform(guard, pose);
        run(world, 1);
        EXPECT_EQ(*world.transform(guard), pose);
        EXPECT_EQ(spin(world, guard), 0);
        EXPECT_LT(length(speed(world, crate)), 1);
    }
    run(world, 30);
    EXPECT_NEAR(position(world, crate).x, 23.9, 0.2);
}

TEST(Mirroring, ARigidBodyKeepsItUntilTheNextStep) {
    World world = weightless_world();
    const ObjectId body = add_rigid(world, {}, {});
    ASSERT_TRUE(world.add_shape(body, {ball(2), at(10, 20)}));
    world.set_transform(body, {{-3, 0}, {0, 2}, {}});
    EXPECT_EQ(*world.transform(body), mirrored_at(0, 0));
    EXPECT_EQ(objects_at(world, {-10, 20}), Objects{body});

    run(world, 1);
    EXPECT_EQ(*world.transform(body), (Transform{{-1, 0}, {0, -1}, {}}));
    EXPECT_EQ(objects_at(world, {-10, -20}), Objects{body});
    EXPECT_EQ(objects_at(world, {-10, 20}), Objects{});
}

}  // namespace
}  // namespace graze::test

#include <functional>

#include "support/fixtures.hpp"

namespace graze::test {
namespace {

/// A weightless ball that drifts too slowly to stay awake.
class SleepTimer : public ::testing::Test {
protected:
    /// Gives up at 100.
    int steps_until_asleep(const std::function<void()>& before_each = [] {}) {
        int steps = 0;
        do {
            before_each();
            run(world, 1);
        } while (++steps < 100 && !*world.is_sleeping(body));
        return steps;
    }

    World world = weightless_world();
    ObjectId body = add_rigid(world, ball(5), {}, {1, 0});
};

TEST_F(SleepTimer, ItRunsOnWhileAGameWritesSmallVelocities) {
    EXPECT_NEAR(steps_until_asleep([&] { world.set_velocity(body, {speed(world, body) * 0.95F}); }), 30, 1);
}

TEST_F(SleepTimer, ItRunsOnWhileAGameAppliesADragForce) {
    EXPECT_NEAR(steps_until_asleep([&] { world.apply_force(body, {speed(world, body) * -3}); }), 30, 1);
}

TEST_F(SleepTimer, APushTooWeakToCountWakesForOneStep) {
    steps_until_asleep();
    world.apply_impulse(body, {{0.5F, 0}});
    EXPECT_FALSE(*world.is_sleeping(body));
    EXPECT_EQ(steps_until_asleep(), 1);
}

TEST_F(SleepTimer, AWeakPullThatStartsToMoveASleeperRestartsIt) {
    steps_until_asleep();
    world.set_constant_force(body, {{0, 30}});
    EXPECT_EQ(steps_until_asleep(), 100);
}

TEST_F(SleepTimer, OneStepAtSpeedRestartsIt) {
    steps_until_asleep();
    world.set_velocity(body, {{3, 0}});
    run(world, 1);
    world.set_velocity(body, {});
    EXPECT_NEAR(steps_until_asleep(), 30, 1);
}

TEST_F(SleepTimer, BeingEnabledAgainRestartsIt) {
    run(world, 20);
    world.set_enabled(body, false);
    world.set_enabled(body, true);
    EXPECT_NEAR(steps_until_asleep(), 30, 1);
}

TEST_F(SleepTimer, ABodyThatItPutsToSleepStaysInPlaceAndKeepsItsVelocity) {
    steps_until_asleep();
    const Vec2 place = position(world, body);
    run(world, 10);
    EXPECT_EQ(position(world, body), place);
    EXPECT_EQ(speed(world, body), (Vec2{1, 0}));
}

TEST(Suspend, ABodyHangsInTheAirAndFliesOnWhenItWakes) {
    World world = undamped_world();
    const Velocity velocity{{120, 0}, 3};
    const ObjectId body = *world.create_body({.shape = ball(5), .velocity = velocity});
    ASSERT_TRUE(world.suspend(body));
    run(world, 10);
    EXPECT_TRUE(*world.is_sleeping(body));
    EXPECT_EQ(*world.transform(body), Transform{});
    EXPECT_EQ(*world.velocity(body), velocity);

    world.set_sleeping(body, false);
    run(world, 1);
    EXPECT_TRUE(is_near(position(world, body), {2, gravity * tick * tick}));
}

TEST(Suspend, SleepAfterItStillClearsTheVelocity) {
    World world;
    const ObjectId body = add_rigid(world, ball(5), {}, {120, 0});
    world.suspend(body);
    world.set_sleeping(body, true);
    EXPECT_EQ(speed(world, body), Vec2{});
}

TEST(Suspend, OnlyRigidBodiesAreAffected) {
    World world;
    for (const ObjectId body : {add_fixed(world, ball(5), {}), add_kinematic(world, ball(5), {})}) {
        const std::uint64_t before = fingerprint(world);
        EXPECT_TRUE(world.suspend(body));
        EXPECT_EQ(fingerprint(world), before);
    }
}

}  // namespace
}  // namespace graze::test

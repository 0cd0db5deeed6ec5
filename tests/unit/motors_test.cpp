#include "support/fixtures.hpp"

namespace graze::test {
namespace {

/// Pins the body to the world's origin.
void add_motor(World& world, ObjectId body, PinSettings pin, float max_force = max_magnitude) {
    pin.motor_enabled = true;
    ASSERT_TRUE(world.create_joint({.body_a = add_fixed(world, {}, {}),
                                    .body_b = body,
                                    .anchor_b = -position(world, body),
                                    .pin = pin,
                                    .max_force = max_force}));
}

float spin_of_wheel(float inertia, const PinSettings& pin, int steps, float max_force = max_magnitude) {
    World world = weightless_world();
    const ObjectId wheel = add_rigid(world, ball(5), {}, {}, {.inertia = inertia});
    add_motor(world, wheel, pin, max_force);
    run(world, steps);
    return spin(world, wheel);
}

TEST(Motors, ALimitHoldsAgainstOne) {
    for (const bool throttles : {false, true}) {
        World world = weightless_world();
        const ObjectId flipper = add_rigid(world, box(50, 8), at(50, 0));
        add_motor(world, flipper,
                  {.limit_enabled = true,
                   .lower_angle = -0.5F,
                   .upper_angle = 0.5F,
                   .motor_speed = -20,
                   .motor_throttles = throttles});
        for (int i = 0; i < 120; ++i) {
            run(world, 1);
            ASSERT_GT(world.transform(flipper)->angle(), -0.55F) << throttles << ", step " << i;
        }
        EXPECT_NEAR(world.transform(flipper)->angle(), -0.5, 0.02) << throttles;
    }
}

TEST(Motors, OneStallsAgainstTheLevelAndItsPinHolds) {
    for (const bool throttles : {false, true}) {
        World world = weightless_world();
        const ObjectId arm = add_rigid(world, box(50, 8), at(50, 0));
        add_fixed(world, box(30, 30), at(80, 70));
        add_motor(world, arm, {.motor_speed = 2, .motor_throttles = throttles});
        run(world, 240);
        EXPECT_TRUE(is_near(*world.transform(arm) * Vec2{-50, 0}, {}, 2)) << throttles;
        EXPECT_NEAR(world.transform(arm)->angle(), 0.33, 0.05) << throttles;
    }
}

TEST(Motors, AThrottledOneBringsAFreeWheelToItsSpeedAtAnyInertia) {
    for (const float inertia : {1.0F, 1e3F, 1e6F, 1e9F}) {
        EXPECT_NEAR(spin_of_wheel(inertia, {.motor_speed = 3, .motor_throttles = true}, 30), 3, 0.02) << inertia;
    }
}

TEST(Motors, AThrottledOnePullsInProportionToAHugeTarget) {
    for (const float target : {3000.0F, 6000.0F, -6000.0F}) {
        EXPECT_NEAR(spin_of_wheel(1e5F, {.motor_speed = target, .motor_throttles = true}, 10) / target, 0.0016, 1e-4);
    }
}

TEST(Motors, AMaxForceTakesThePlaceOfTheThrottle) {
    EXPECT_NEAR(spin_of_wheel(1e5F, {.motor_speed = 6000, .motor_throttles = true}, 60, 2e5F), 2, 0.02);
}

}  // namespace
}  // namespace graze::test

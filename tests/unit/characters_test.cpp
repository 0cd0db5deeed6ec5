#include "graze/character.hpp"
#include "support/fixtures.hpp"

namespace graze::test {
namespace {

TEST(MotionTest, AHitIsDescribedInFullAndNothingChanges) {
    World world;
    const ObjectId wall = add_fixed(world, box(10, 100), at(70, 0));
    world.set_velocity(wall, {{0, 7}});
    const ObjectId body = add_kinematic(world, ball(10), at(999, 0));
    const std::uint64_t before = fingerprint(world);

    const MotionResult result = *world.test_motion(body, {{}, {100, 0}});

    EXPECT_EQ(result.collider.object, wall);
    EXPECT_TRUE(is_near(result.travel, {50, 0}, 0.1F));
    EXPECT_TRUE(is_near(result.travel + result.remainder, {100, 0}));
    EXPECT_TRUE(is_near(result.point, {60, 0}));
    EXPECT_TRUE(is_near(result.normal, {-1, 0}));
    EXPECT_EQ(result.collider_velocity, (Vec2{0, 7}));
    EXPECT_LE(result.fractions.safe, result.fractions.unsafe);
    EXPECT_EQ(fingerprint(world), before);
}

TEST(MotionTest, OnlyItsOwnMaskExceptionsAndTheFilterLetABodyThrough) {
    World world;
    const ObjectId body = add_kinematic(world, ball(5), {}, {0, 1});
    add_area(world, ball(5), at(20, 0));
    add_fixed(world, ball(5), at(40, 0), {2, all_layers});
    world.set_exception(add_fixed(world, ball(5), at(60, 0)), body, true);
    const ObjectId left_out = add_fixed(world, ball(5), at(80, 0));
    const ObjectId last = add_fixed(world, ball(5), at(100, 0), {1, 0});

    const auto accept = [&](ObjectId object, std::uint64_t) { return object != left_out; };
    EXPECT_EQ(world.test_motion(body, {.motion = {200, 0}, .accept = accept})->collider.object, last);
}

TEST(MotionTest, RecoveryRemovesMostOfAnOverlapAndIsAHitOnlyOnRequest) {
    World world;
    add_floor(world);
    const ObjectId body = add_kinematic(world, box(10, 10), {});
    const MotionResult quiet = *world.test_motion(body, {at(0, -6)});
    EXPECT_FALSE(quiet.hit);
    EXPECT_TRUE(is_near(quiet.travel, {0, -3.8F}, 0.3F));
    EXPECT_TRUE(world.test_motion(body, {.from = at(0, -6), .recovery_as_collision = true})->hit);
}

TEST(MotionTest, ALongMotionEndsWithinATenthOfAPixelOfAThinWall) {
    World world;
    add_fixed(world, line({0, -50}, {0, 50}), at(13005, 0));
    const ObjectId body = add_kinematic(world, box(5, 5), {});
    EXPECT_NEAR(world.test_motion(body, {{}, {20000, 0}})->travel.x, 13000, 0.1);
}

TEST(MotionTest, ABodyExactlyInLineWithAFaceSlidesPast) {
    World world;
    add_fixed(world, box(10, 10), at(100, 20));
    EXPECT_FALSE(world.test_motion(add_kinematic(world, box(10, 10), {}), {{}, {200, 0}})->hit);
}

TEST(MotionTest, AOneWayShapeLiftsOnlyFromWithinItsMargin) {
    World world;
    make_one_way(world, add_fixed(world, box(100, 10), at(0, 10)), 3);
    const ObjectId body = add_kinematic(world, box(5, 5), {});
    EXPECT_LT(world.test_motion(body, {at(0, -3), {0, 1}})->travel.y, -1.5F);
    EXPECT_EQ(world.test_motion(body, {at(0, -1), {0, 1}})->travel, (Vec2{0, 1}));
}

TEST(MotionTest, ASeparationRayIsSweptOnlyOnRequest) {
    World world;
    add_floor(world);
    const ObjectId body = add_kinematic(world, *Shape::separation_ray(20), {});
    EXPECT_EQ(world.test_motion(body, {at(0, -30), {0, 15}})->fractions.safe, 1);
    EXPECT_NEAR(world.test_motion(body, {at(0, -30), {0, 15}, 0.08F, true})->travel.y, 10, 0.2);
}

/// A character whose feet are at its origin, on a floor at y = 0. Each test runs with three shapes.
class Characters : public ::testing::TestWithParam<int> {
protected:
    void SetUp() override {
        const std::array shapes{box(8, 8), ball(8), *Shape::capsule(6, 16)};
        ASSERT_TRUE(world.add_shape(hero.body, {shapes[GetParam()], at(0, -8)}));
    }

    void drop_at(float x, float y) {
        world.set_transform(hero.body, at(x, y));
        run(world, 1);
        walk(0, 40);
        ASSERT_TRUE(hero.contacts.on_floor);
    }

    /// Returns how many of the frames ended on a floor.
    int walk(float pace, int frames) {
        int grounded = 0;
        for (int i = 0; i < frames; ++i) {
            hero.velocity = {pace, hero.velocity.y + gravity * tick};
            frame();
            grounded += hero.contacts.on_floor ? 1 : 0;
        }
        return grounded;
    }

    void frame() {
        if (world.exists(platform)) {
            shift(world, platform, platform_velocity * tick);
        }
        ASSERT_TRUE(move_and_slide(world, hero, tick, &hits));
        run(world, 1);
    }

    /// It starts at x = 0 and climbs to the right.
    void add_hill(float degrees) {
        const Vec2 top = Transform::at({}, -degrees * pi / 180).x * 2000;
        add_fixed(world, polygon({{0, 0}, top, {top.x, 0}}), {});
    }

    [[nodiscard]] Vec2 feet() const { return position(world, hero.body); }

    World world;
    ObjectId floor = add_floor(world);
    ObjectId platform;
    Vec2 platform_velocity;
    Character hero{add_kinematic(world, {}, {}, {2, 1})};
    std::vector<MotionResult> hits;
};

INSTANTIATE_TEST_SUITE_P(BoxBallAndCapsule, Characters, ::testing::Range(0, 3));

TEST_P(Characters, LandAndThenNeitherDriftNorLoseTheFloor) {
    drop_at(5, -60);
    EXPECT_EQ(walk(0, 100), 100);
    EXPECT_TRUE(is_near(feet(), {5, -0.05F}, 0.06F));
    EXPECT_EQ(hero.velocity, Vec2{});
    EXPECT_EQ(hero.contacts.floor, floor);
    EXPECT_TRUE(is_near(hero.contacts.floor_normal, {0, -1}));
}

TEST_P(Characters, KeepTheFloorWithNoGravityApplied) {
    drop_at(0, -1);
    hero.velocity = {120, 0};
    for (int i = 0; i < 30; ++i) {
        frame();
        ASSERT_TRUE(hero.contacts.on_floor);
    }
    EXPECT_NEAR(feet().x, 60, 0.01);
}

TEST_P(Characters, WalkIntoAWallAndReportFloorAndWall) {
    const ObjectId wall = add_fixed(world, box(10, 100), at(110, 0));
    drop_at(0, -1);
    EXPECT_EQ(walk(300, 40), 40);
    EXPECT_TRUE(hero.contacts.on_wall);
    EXPECT_TRUE(is_near(hero.contacts.wall_normal, {-1, 0}));
    EXPECT_TRUE(is_near(hero.velocity, {}));
    EXPECT_NEAR(world.bounds(hero.body)->max.x, 100, 0.2);
    EXPECT_TRUE(std::ranges::any_of(hits, [&](const MotionResult& hit) { return hit.collider.object == wall; }));
}

TEST_P(Characters, JumpAlongAWallUntilTheCeiling) {
    add_fixed(world, box(10, 100), at(20, 0));
    add_fixed(world, box(100, 10), at(0, -70));
    drop_at(0, -1);
    walk(200, 5);
    hero.velocity.y = -500;
    for (int i = 0; i < 10 && !hero.contacts.on_ceiling; ++i) {
        EXPECT_EQ(walk(200, 1), 0);
    }
    EXPECT_NEAR(feet().y, -44, 0.2);
    EXPECT_NEAR(hero.velocity.y, 0, 0.1);
}

TEST_P(Characters, AreTurnedAsideByASlopingCeilingOnlyIfTheySlideOnIt) {
    add_fixed(world, box(300, 5), Transform::at({0, -50}, -0.5F));
    for (const bool slides : {true, false}) {
        hero = {hero.body, {.slide_on_ceiling = slides}};
        drop_at(0, -1);
        hero.velocity = {0, -600};
        for (int i = 0; i < 8; ++i) {
            frame();
        }
        EXPECT_EQ(feet().x > 5, slides);
    }
}

TEST_P(Characters, StandStillOnASlopeUnlessToldToSlide) {
    add_hill(35);
    drop_at(300, -260);
    const Vec2 start = feet();
    EXPECT_EQ(walk(0, 200), 200);
    EXPECT_NEAR(start.x, 300, 0.01);
    EXPECT_TRUE(is_near(feet(), start, 0.1F));

    hero.settings.floor_stop_on_slope = false;
    walk(0, 100);
    EXPECT_LT(feet().x, 295);
}

TEST_P(Characters, CannotClimbASteepSlopeAndSlideOffIt) {
    add_hill(60);
    drop_at(-40, -1);
    EXPECT_EQ(walk(300, 60), 60);
    EXPECT_GT(feet().y, -0.5F);

    world.set_transform(hero.body, at(50, -130));
    run(world, 1);
    walk(100, 90);
    EXPECT_GT(feet().y, -0.5F);
}

TEST_P(Characters, ClimbAtFullSpeedOnlyWithConstantSpeed) {
    add_hill(30);
    for (const auto& [constant, distance] : {std::pair{false, 120 * std::sqrt(0.75F)}, {true, 120.0F}}) {
        hero.settings.floor_constant_speed = constant;
        drop_at(100, -90);
        const Vec2 start = feet();
        EXPECT_EQ(walk(120, 60), 60);
        EXPECT_NEAR(length(feet() - start), distance, 2);
    }
}

TEST_P(Characters, FollowADescentAsFarAsTheySnap) {
    add_hill(30);
    hero.settings.floor_snap_length = 4;
    drop_at(600, -380);
    EXPECT_EQ(walk(-300, 60), 60);
    EXPECT_NEAR(feet().x, 300, 1);

    hero.settings.floor_snap_length = 0;
    EXPECT_LT(walk(-300, 10), 3);
}

TEST_P(Characters, CrossTileSeamsAtFullSpeedFarFromTheOrigin) {
    for (int i = -2; i < 40; ++i) {
        add_fixed(world, box(8, 8), at(200000 + static_cast<float>(i) * 16, 8));
    }
    drop_at(200000, -5);
    EXPECT_EQ(walk(240, 120), 120);
    EXPECT_NEAR(feet().x, 200480, 1);
}

TEST_P(Characters, JumpThroughAOneWayPlatformAndLandOnIt) {
    make_one_way(world, add_fixed(world, box(50, 3), at(0, -47)));
    drop_at(0, -1);
    hero.velocity.y = -420;
    walk(0, 60);
    EXPECT_NEAR(feet().y, -50, 0.2);
}

TEST_P(Characters, RideAPlatformInEveryDirection) {
    platform = add_kinematic(world, box(50, 5), at(0, -495));
    drop_at(0, -505);
    for (const Vec2 velocity : {Vec2{120, 0}, {0, -120}, {-90, 90}, {0, 240}, {0, 0}}) {
        platform_velocity = velocity;
        EXPECT_EQ(walk(0, 30), 30);
    }
    EXPECT_TRUE(is_near(feet() - position(world, platform), {0, -5}, 0.2F));
}

TEST_P(Characters, TakeAConveyorsSpeedIntoAJumpUnlessItsLayerIsLeftOut) {
    world.set_velocity(floor, {{60, 0}});
    for (const auto& [layers, carried] : {std::pair{1U, 60.0F}, {2U, 0.0F}}) {
        hero = {hero.body, {.platform_layers = layers}};
        drop_at(0, -1);
        hero.velocity = {0, -300};
        frame();
        EXPECT_EQ(hero.velocity, (Vec2{carried, -300}));
    }
}

TEST_P(Characters, FallWhenTheirFloorIsDestroyed) {
    drop_at(0, -1);
    world.destroy(floor);
    EXPECT_EQ(walk(0, 10), 0);
}

TEST_P(Characters, StandOnWhateverIsAgainstTheirUp) {
    add_fixed(world, box(10, 500), at(110, 0));
    world.set_transform(hero.body, at(80, -100));
    hero.settings.up = {-5, 0};
    hero.velocity = {3000, -60};
    frame();
    EXPECT_TRUE(hero.contacts.on_floor);
    EXPECT_EQ(hero.velocity, (Vec2{0, -60}));
}

TEST_P(Characters, SlideAlongWallsWhenFloatingAndComeToRestInACorner) {
    add_fixed(world, box(10, 500), Transform::at({200, 0}, -0.5F));
    world.set_transform(hero.body, at(0, -20));
    hero.settings.floating = true;
    Vec2 last;
    for (int i = 0; i < 90; ++i) {
        last = feet();
        hero.velocity = {200, 200};
        frame();
    }
    EXPECT_TRUE(hero.contacts.on_wall);
    EXPECT_FALSE(hero.contacts.on_floor);
    EXPECT_GT(feet().x, 160);
    EXPECT_TRUE(is_near(feet(), last, 0.05F));
}

}  // namespace
}  // namespace graze::test

#include "support/dice.hpp"
#include "support/fixtures.hpp"

namespace graze::test {
namespace {

/// Of 16 px tiles, or of one outline with as many segments. Its top is at y = 0.
void add_seamed_floor(World& world, bool tiled) {
    std::vector<Vec2> ground;
    for (int column = -8; column <= 8; ++column) {
        ground.push_back({static_cast<float>(column) * 16, 0});
        add_fixed(world, tiled ? box(8, 8) : Shape{}, Transform::at(ground.back() + Vec2{0, 8}));
    }
    add_fixed(world, tiled ? Shape{} : outline(ground), {});
}

TEST(PushOut, EachStepRemovesFourFifthsOfTheDepthBeyondTheSlop) {
    World world = weightless_world();
    add_floor(world);
    const ObjectId body = add_rigid(world, ball(20), at(0, -20 + 10.3F));
    for (const float depth : {2.3F, 0.7F, 0.38F}) {
        run(world, 1);
        EXPECT_NEAR(position(world, body).y, -20 + depth, 0.01);
        EXPECT_EQ(speed(world, body), Vec2{});
    }
}

TEST(PushOut, ASettingBoundsItsSpeedInPixelsOfAnySize) {
    for (const float pixel : {1.0F, 0.01F}) {
        World world;
        world.set_settings({.gravity = {.strength = 0}, .pixel_size = pixel, .fastest_push_out = 60});
        add_floor(world);
        const ObjectId body = add_rigid(world, ball(20 * pixel), at(0, -10 * pixel));
        run(world, 5);
        EXPECT_NEAR(position(world, body).y / pixel, -15, 0.05);
    }
}

TEST(PushOut, ABodyStaysAwakeUntilASlowOneHasEnded) {
    World world;
    world.set_settings({.fastest_push_out = 10});
    add_floor(world);
    const ObjectId crate = add_rigid(world, box(32, 32), at(0, -2));
    run(world, 240);
    EXPECT_NEAR(position(world, crate).y, -32, 0.5);
    EXPECT_TRUE(*world.is_sleeping(crate));
}

TEST(PushOut, ACrateSunkIntoAFloorWithSeamsComesOutOnTop) {
    for (const bool tiled : {true, false}) {
        for (const float depth : {4.0F, 6.0F}) {
            for (int x = 0; x < 16; ++x) {
                World world;
                add_seamed_floor(world, tiled);
                const Vec2 start{static_cast<float>(x) + 0.25F, depth - 16};
                const ObjectId crate = add_rigid(world, box(16, 16), Transform::at(start));
                run(world, 40);
                EXPECT_NEAR(position(world, crate).y, -16, 0.6) << tiled << ", " << depth << " deep at " << x;
            }
        }
    }
}

TEST(PushOut, ACrateThatGrowsIntoTilesStaysOnThem) {
    World world;
    add_seamed_floor(world, true);
    const ObjectId crate = add_rigid(world, box(16, 16), at(3, -16));
    run(world, 10);
    world.set_shape(crate, 0, {box(16, 22)});
    run(world, 40);
    EXPECT_NEAR(position(world, crate).y, -22, 0.6);
}

TEST(PushOut, BodiesSpawnedOnOneSpotPartWithNoVelocity) {
    struct Case {
        Shape shape;
        std::size_t count;
        float reach;
    };
    Dice dice(3);
    for (const Case& loot : {Case{ball(8), 5, 50}, {box(10, 10), 10, 100}, {*Shape::capsule(8, 32), 50, 400}}) {
        World world = weightless_world();
        Objects bodies(loot.count);
        std::ranges::generate(bodies, [&] { return add_rigid(world, loot.shape, Transform::at(dice.within(0.5F))); });
        run(world, 120);
        float furthest = 0;
        for (const ObjectId body : bodies) {
            EXPECT_LT(length(speed(world, body)), 0.1F) << loot.count;
            furthest = std::max(furthest, length(position(world, body)));
        }
        EXPECT_GT(furthest, 12) << loot.count;
        EXPECT_LT(furthest, loot.reach) << loot.count;
    }
}

}  // namespace
}  // namespace graze::test

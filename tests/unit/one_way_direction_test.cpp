#include "support/dice.hpp"
#include "support/fixtures.hpp"

namespace graze::test {
namespace {

ShapeInstance one_way(const Shape& shape, Vec2 direction, const Transform& transform = {}) {
    return {.shape = shape, .transform = transform, .one_way = true, .one_way_direction = direction};
}

ObjectId add_gate(World& world, const ShapeInstance& instance, const Transform& transform = {}) {
    const ObjectId gate = add_fixed(world, instance.shape, transform);
    EXPECT_TRUE(world.set_shape(gate, 0, instance));
    return gate;
}

/// Whether a ball that heads for the origin along the unit vector `way` is stopped. Both kinds of body must agree.
bool stops(World& world, Vec2 way, float speed_of_ball = 300) {
    const ObjectId walker = add_kinematic(world, ball(2), Transform::at(way * -100));
    const bool stops_walker = world.test_motion(walker, {.from = Transform::at(way * -100), .motion = way * 200})->hit;
    EXPECT_TRUE(world.destroy(walker));
    const ObjectId thrown = add_rigid(world, ball(2), Transform::at(way * -100), way * speed_of_ball);
    run(world, 40);
    EXPECT_EQ(speed(world, thrown) != way * speed_of_ball, stops_walker);
    EXPECT_TRUE(world.destroy(thrown));
    return stops_walker;
}

Vec2 unit(float angle) {
    return {std::cos(angle), std::sin(angle)};
}

TEST(OneWayDirection, StopsWhatComesAlongItAtAnyAngleLengthAndSpeed) {
    Dice dice(12);
    for (int round = 0; round < 60; ++round) {
        const float angle = dice.between(-3, 3);
        const float turn = dice.between(-3, 3);
        const float size = std::array{1e-30F, 0.01F, 1.0F, 1e6F}.at(round % 4);
        const float speed_of_ball = round % 3 == 0 ? 9000 : 300;
        World world = weightless_world();
        add_gate(world, one_way(ball(20), unit(angle) * size), {unit(turn), {-unit(turn).y, unit(turn).x}, {}});
        EXPECT_TRUE(stops(world, unit(angle + turn + dice.between(-1.4F, 1.4F)), speed_of_ball)) << round;
        EXPECT_FALSE(stops(world, -unit(angle + turn + dice.between(-1.4F, 1.4F)), speed_of_ball)) << round;
    }
}

TEST(OneWayDirection, IsMirroredWithTheShapeAndWithTheBody) {
    const Transform mirror{{-1, 0}, {0, 1}, {}};
    for (const auto& [of_shape, of_body] : {std::pair(mirror, Transform{}), std::pair(Transform{}, mirror)}) {
        World world = weightless_world();
        add_gate(world, one_way(box(10, 10), {1, 0}, of_shape), of_body);
        EXPECT_TRUE(stops(world, {-1, 0}));
        EXPECT_FALSE(stops(world, {1, 0}));
    }
}

TEST(OneWayDirection, IsSkewedWithTheShapeSoThatTheSameSidesHold) {
    World world = weightless_world();
    add_gate(world, one_way(box(10, 10), {1, -1}, {{1, 0}, {-3, 1}, {}}));
    EXPECT_TRUE(stops(world, {1, 0}));
    EXPECT_FALSE(stops(world, {-1, 0}));
}

TEST(OneWayDirection, BelongsToEachUseOfASharedShape) {
    World world = undamped_world();
    const Shape plank = box(30, 4);
    add_gate(world, one_way(plank, {0, 1}), at(0, 0));
    add_gate(world, one_way(plank, {0, -1}), at(100, 0));
    const ObjectId held = add_rigid(world, ball(5), at(0, -30));
    const ObjectId dropped = add_rigid(world, ball(5), at(100, -30));
    run(world, 60);
    EXPECT_NEAR(position(world, held).y, -9, 0.6);
    EXPECT_GT(position(world, dropped).y, 100);
}

TEST(OneWayDirection, TurningItOverDropsASleeperAndARestoreBringsItBack) {
    World world = undamped_world();
    const ObjectId gate = add_gate(world, one_way(box(30, 4), {0, 1}));
    const ObjectId crate = add_rigid(world, box(5, 5), at(0, -9));
    run(world, 120);
    Snapshot before;
    world.save(before);
    ASSERT_TRUE(world.set_shape(gate, 0, one_way(world.shape(gate, 0)->shape, {0, -1})));
    run(world, 60);
    EXPECT_GT(position(world, crate).y, 100);

    ASSERT_TRUE(world.restore(before, Restore::everything));
    run(world, 60);
    EXPECT_NEAR(position(world, crate).y, -9, 0.6);
}

TEST(OneWayDirection, ZeroIsRefusedOnlyForAOneWayShape) {
    World world = weightless_world();
    const ObjectId gate = add_gate(world, one_way(box(10, 10), {1, 0}));
    EXPECT_TRUE(fails_with(world.set_shape(gate, 0, one_way(box(10, 10), {})), ErrorCode::out_of_range));
    EXPECT_EQ(world.shape(gate, 0)->one_way_direction, (Vec2{1, 0}));
    EXPECT_TRUE(world.set_shape(gate, 0, {.shape = box(10, 10), .one_way_direction = {}}));
}

}  // namespace
}  // namespace graze::test

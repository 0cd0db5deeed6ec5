// A shape's own filter and material, and reading a shape back.

#include "support/fixtures.hpp"

namespace graze::test {
namespace {

TEST(ShapeFilters, OneBodysShapesStopDetectAndAreFoundEachByItsOwn) {
    World world;
    const ObjectId level = add_fixed(world, box(20, 5), at(0, 5));
    ASSERT_TRUE(world.add_shape(level, {.shape = box(20, 5), .transform = at(100, 0), .filter = Filter{2, 0}}));
    const Objects cast{add_area(world, box(200, 2), at(0, 5), {0, 2}), level};
    const ObjectId stopped = add_rigid(world, ball(5), at(0, -20));
    const ObjectId passing = add_rigid(world, ball(5), at(100, -20));
    EXPECT_EQ(next_events(world, cast), Log{"+a0 b1!"});
    run(world, 40);
    EXPECT_NEAR(position(world, stopped).y, -5, 0.5);
    EXPECT_GT(position(world, passing).y, 100);
    EXPECT_EQ(objects_at(world, {100, 5}, {.mask = 1}), Objects{});
    EXPECT_EQ(objects_at(world, {100, 5}, {.mask = 2}), Objects{level});

    world.set_filter(level, {4, 0});
    EXPECT_EQ(objects_at(world, {100, 5}, {.mask = 2}), Objects{level});
    EXPECT_EQ(objects_at(world, {0, 5}, {.mask = 4}), Objects{level});
}

TEST(ShapeFilters, TheMotionTestGoesByEachShapesMask) {
    World world;
    add_fixed(world, box(5, 100), at(100, 0), {2, 0});
    const ObjectId hero = add_kinematic(world, ball(10), {});
    EXPECT_FALSE(world.test_motion(hero, {.motion = {200, 0}})->hit);
    ASSERT_TRUE(world.add_shape(hero, {.shape = ball(2), .filter = Filter{0, 2}}));
    const MotionResult motion = *world.test_motion(hero, {.motion = {200, 0}});
    EXPECT_EQ(motion.own_shape, 1U);
    EXPECT_NEAR(motion.travel.x, 93, 0.2);
}

TEST(ShapeFilters, AChangeWakesWhatTheShapeHeldUp) {
    World world;
    const ObjectId floor = add_floor(world);
    const ObjectId crate = add_rigid(world, box(5, 5), at(0, -5));
    run(world, 60);
    ShapeInstance instance = *world.shape(floor, 0);
    instance.filter = Filter{0, 0};
    world.set_shape(floor, 0, instance);
    run(world, 30);
    EXPECT_GT(position(world, crate).y, 50);
}

TEST(ShapeMaterials, IceAndRubberActWhereTheyLieOnOneBody) {
    World world = undamped_world();
    const ObjectId level = add_fixed(world, box(200, 5), at(0, 5));
    ASSERT_TRUE(world.add_shape(level, {.shape = box(200, 5), .transform = at(500, 0), .material = Material{0, 0}}));
    ASSERT_TRUE(world.add_shape(level, {.shape = box(200, 5), .transform = at(1000, 0), .material = Material{1, 1}}));
    const ObjectId on_stone = add_rigid(world, box(10, 5), at(0, -5), {100, 0});
    const ObjectId on_ice = add_rigid(world, box(10, 5), at(500, -5), {100, 0});
    const ObjectId on_rubber = add_rigid(world, ball(5), at(1000, -10), {0, 600});
    run(world, 20);
    EXPECT_NEAR(speed(world, on_stone).x, 0, 1);
    EXPECT_NEAR(speed(world, on_ice).x, 100, 1);
    EXPECT_LT(position(world, on_rubber).y, -100);
    EXPECT_FALSE(world.add_shape(level, {.shape = ball(1), .material = Material{not_a_number, 0}}));
}

TEST(Describe, GivesTheNumbersOfEachKind) {
    const auto numbers = [](const Shape& shape) {
        const ShapeDescription it = shape.describe();
        return std::tuple(it.kind, it.points, it.radius);
    };
    using Points = std::vector<Vec2>;
    EXPECT_EQ(numbers({}), std::tuple(ShapeKind::empty, Points{}, 0.0F));
    EXPECT_EQ(numbers(ball(3)), std::tuple(ShapeKind::circle, Points{{0, 0}}, 3.0F));
    EXPECT_EQ(numbers(*Shape::capsule(2, 10)), std::tuple(ShapeKind::capsule, Points{{0, -3}, {0, 3}}, 2.0F));
    EXPECT_EQ(numbers(box(2, 1)), std::tuple(ShapeKind::rectangle, Points{{-2, -1}, {2, -1}, {2, 1}, {-2, 1}}, 0.0F));
    EXPECT_EQ(numbers(line({1, 2}, {3, 4})), std::tuple(ShapeKind::segment, Points{{1, 2}, {3, 4}}, 0.0F));
    EXPECT_EQ(numbers(outline({{1, 2}, {3, 4}})), std::tuple(ShapeKind::concave, Points{{1, 2}, {3, 4}}, 0.0F));
    EXPECT_EQ(numbers(*Shape::world_boundary({0, -1}, -9)),
              std::tuple(ShapeKind::world_boundary, Points{{0, 9}, {0, -1}}, 0.0F));
    EXPECT_EQ(numbers(*Shape::separation_ray(8)), std::tuple(ShapeKind::separation_ray, Points{{0, 0}, {0, 8}}, 0.0F));
    EXPECT_EQ(polygon({{0, 0}, {9, 0}, {1, 1}, {0, 9}}).describe().points.size(), 3U);
}

}  // namespace
}  // namespace graze::test

/// Objects of many shapes, and shapes that are moved, turned or stretched within their object.

#include "api/inspect.hpp"
#include "support/dice.hpp"
#include "support/fixtures.hpp"

namespace graze::test {
namespace {

/// Blocks in a row along +x, from the body's origin.
ObjectId add_row(World& world, BodyMode mode, int count) {
    const ObjectId row = *world.create_body({.settings = {.mode = mode}});
    for (int i = 0; i < count; ++i) {
        EXPECT_TRUE(world.add_shape(row, {box(8, 8), at(16.0F * static_cast<float>(i), 0)}));
    }
    return row;
}

TEST(ManyShapes, TheMassFollowsAnEditBeforeAnyStep) {
    World world = weightless_world();
    const ObjectId ship = add_row(world, BodyMode::rigid, 21);
    run(world, 1);
    ASSERT_TRUE(world.set_shape_transform(ship, 20, at(320 + 21 * 5, 0)));

    EXPECT_TRUE(is_near(world.mass_properties(ship)->local_center, {165, 0}));
    EXPECT_NEAR(world.push_at(ship, {0, 1}, {175, 0})->angular, 10, 1e-3);
    const float inertia = world.mass_properties(ship)->inertia;
    world.apply_impulse(ship, {.angular = inertia});
    EXPECT_FLOAT_EQ(spin(world, ship), 1);
    run(world, 1);
    EXPECT_EQ(world.mass_properties(ship)->inertia, inertia);
}

TEST(ManyShapes, ANewMassScalesTheInertiaOfShapesThatWereJustEdited) {
    World world = weightless_world();
    const ObjectId ship = add_row(world, BodyMode::rigid, 21);
    const float inertia = world.mass_properties(ship)->inertia;
    set(world, ship, &BodySettings::mass, 4);
    world.apply_impulse(ship, {{8, 0}, 8 * inertia});
    EXPECT_EQ(speed(world, ship), (Vec2{2, 0}));
    EXPECT_FLOAT_EQ(spin(world, ship), 2);
}

TEST(ManyShapes, RemovingOneLeavesWhatRestsOnTheOthersAsleep) {
    World world;
    const ObjectId ground = add_row(world, BodyMode::fixed, 20);
    const ObjectId crate = add_rigid(world, box(4, 4), at(160, -12), {}, {.max_contacts = 1});
    run(world, 60);
    ASSERT_TRUE(world.remove_shape(ground, 2));
    run(world, 1);
    EXPECT_TRUE(*world.is_sleeping(crate));

    world.set_sleeping(crate, false);
    run(world, 1);
    EXPECT_EQ(contacts(world, crate).at(0).other.shape, 9U);
}

TEST(ManyShapes, RemovingOneMovesTheOverlapsOfLaterOnesDownAnIndex) {
    World world;
    const ObjectId bullets = add_area(world, ball(2), at(0, 0));
    for (const float x : {100.0F, 200.0F, 300.0F}) {
        EXPECT_TRUE(world.add_shape(bullets, {ball(2), at(x, 0)}));
    }
    const ObjectId ship = add_kinematic(world, box(60, 10), at(250, 0));
    EXPECT_EQ(next_events(world, {bullets, ship}), (Log{"+a2 b0!", "+a3 b0"}));
    world.remove_shape(bullets, 0);
    EXPECT_EQ(next_events(world, {bullets, ship}), (Log{"+a1 b0", "-a3 b0"}));
}

TEST(ManyShapes, MovingOneRefusesABadIndexOrTransformAndChangesNothing) {
    World world;
    const ObjectId ship = add_row(world, BodyMode::rigid, 2);
    const std::uint64_t before = fingerprint(world);
    EXPECT_TRUE(fails_with(world.set_shape_transform(ship, 2, {}), ErrorCode::out_of_range));
    EXPECT_TRUE(fails_with(world.set_shape_transform(ship, 0, at(not_a_number, 0)), ErrorCode::not_finite));
    EXPECT_TRUE(fails_with(world.set_shape_transform({}, 0, {}), ErrorCode::unknown_id));
    EXPECT_EQ(fingerprint(world), before);
}

TEST(ShapeOffsets, ATurnedShapeTumblesAsItDoesWhenItsBodyIsTurnedInstead) {
    const Transform pose = Transform::at({30, -60}, 0.6F);
    const auto end_of_fall = [&](const Transform& body_part, const Transform& shape_part) {
        World world;
        const ObjectId ground = *world.create_body({.transform = at(500, 0), .settings = {.mode = BodyMode::fixed}});
        EXPECT_TRUE(world.add_shape(ground, {box(50, 900), Transform::at({-500, 50}, 1.5707964F)}));
        const ObjectId crate = *world.create_body({.transform = body_part, .velocity = {{200, 900}}});
        EXPECT_TRUE(world.add_shape(crate, {box(20, 10), shape_part}));
        run(world, 25);
        return *world.transform(crate) * shape_part;
    };
    const Transform expected = end_of_fall(pose, {});
    const Transform actual = end_of_fall({}, pose);
    EXPECT_TRUE(is_near(actual.origin, expected.origin, 0.1F));
    EXPECT_TRUE(is_near(actual.x, expected.x));
    EXPECT_FALSE(is_near(expected.x, pose.x, 0.3F));
}

TEST(StretchedOutlines, CarryABallAsTheirScaleIsAnimated) {
    World world;
    const ObjectId bowl = add_fixed(world, outline({{-300, 0}, {-50, 100}, {50, 100}, {300, 0}}), {});
    const ObjectId body = add_rigid(world, ball(10), at(0, 90), {}, {.can_sleep = false});
    for (float scale = 1; scale > 0.5F; scale -= 1.0F / 256) {
        world.set_transform(bowl, {{1, 0}, {0, scale}, {}});
        run(world, 1);
        ASSERT_NEAR(position(world, body).y, 100 * scale - 10, 1);
        ASSERT_NEAR(world.intersect_ray({{30, -50}, {30, 200}})->position.y, 100 * scale, 1e-3);
    }
}

TEST(FineOutlines, CarryBodiesOnFewContactsAndRaysStillHitEachSegment) {
    const auto height_at = [](float x) { return 10 * std::sin(x * 0.004F); };
    std::vector<Vec2> points;
    for (float x = 0; x < 3000; x += 2) {
        points.push_back({x, height_at(x)});
    }
    World world = undamped_world();
    add_fixed(world, outline(points), {});
    const ObjectId barrel = add_rigid(world, ball(32), at(200, -25), {300, 0}, {.friction = 0});
    for (int step = 0; step < 400; ++step) {
        run(world, 1);
        const Vec2 place = position(world, barrel);
        ASSERT_NEAR(place.y, height_at(place.x) - 32, 0.6F) << step;
        ASSERT_LT(world.statistics().contact_pairs, 16U);
    }
    EXPECT_GT(position(world, barrel).x, 1500);
    for (const Vec2 point : std::span(points).first(100)) {
        EXPECT_NEAR(world.intersect_ray({{point.x, -15}, {point.x, 15}})->position.y, point.y, 1e-4);
    }
}

}  // namespace
}  // namespace graze::test

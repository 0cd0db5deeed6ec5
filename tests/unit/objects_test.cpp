#include "support/fixtures.hpp"

namespace graze::test {
namespace {

bool touch(const Shape& a, const Transform& at_a, const Shape& b, const Transform& at_b) {
    const bool forwards = *shapes_touch({a, at_a}, {b, at_b});
    EXPECT_EQ(forwards, *shapes_touch({b, at_b}, {a, at_a}));
    return forwards;
}

TEST(Shapes, ThoseThatTouchExactlyOverlap) {
    const std::vector<Shape> reaching_ten{ball(10), box(10, 10), *Shape::capsule(10, 40), line({-10, 0}, {10, 0}),
                                          polygon({{-10, 0}, {0, -5}, {10, 0}, {0, 5}})};
    for (const Shape& a : reaching_ten) {
        for (const Shape& b : reaching_ten) {
            EXPECT_TRUE(touch(a, at(64, 32), b, at(84, 32)));
            EXPECT_FALSE(touch(a, at(64, 32), b, at(84.02F, 32)));
        }
    }
}

TEST(Shapes, TheEmptyOneTouchesNothing) {
    EXPECT_FALSE(touch({}, {}, box(10, 10), {}));
}

TEST(Shapes, AStretchedCircleIsAnEllipse) {
    const Transform stretched{{4, 0}, {0, 1}, {}};
    EXPECT_TRUE(touch(ball(10), stretched, ball(1), at(40.8F, 0)));
    EXPECT_FALSE(touch(ball(10), stretched, ball(1), at(0, 11.2F)));
    EXPECT_FALSE(touch(ball(10), stretched, ball(1), at(32, 8)));
}

TEST(Shapes, ACapsuleIsNeverLowerThanItIsWide) {
    EXPECT_TRUE(touch(*Shape::capsule(10, 4), {}, ball(1), at(0, 10.5F)));
}

TEST(Shapes, AConvexOneIsTheHullOfPointsInAnyOrder) {
    const Shape square = polygon({{30, 10}, {10, -10}, {20, 0}, {10, 10}, {30, -10}, {30, 10}});
    EXPECT_TRUE(touch(square, {}, ball(0.5F), at(29, 0)));
    EXPECT_FALSE(touch(square, {}, ball(9), {}));
}

TEST(Shapes, AConcaveOneIsHollowAndNeverTouchesAnother) {
    const Shape frame = outline({{-20, -20}, {20, -20}, {20, 20}, {-20, 20}, {-20, -20}});
    EXPECT_FALSE(touch(frame, {}, ball(19), {}));
    EXPECT_TRUE(touch(frame, {}, ball(21), {}));
    EXPECT_FALSE(touch(frame, {}, frame, at(5, 5)));
}

TEST(Shapes, ABoundaryIsSolidWithoutLimit) {
    const Shape ground = *Shape::world_boundary({0, -1}, -100);
    EXPECT_TRUE(touch(ground, {}, ball(1), at(-1e9F, 1e9F)));
    EXPECT_FALSE(touch(ground, {}, ball(1), at(1e5F, 98)));
}

TEST(Shapes, ASeparationRayTouchesOnlyWhatItEntersFromOutside) {
    const Shape leg = *Shape::separation_ray(20);
    EXPECT_TRUE(touch(leg, at(0, -25), box(10, 10), {}));
    EXPECT_FALSE(touch(leg, {}, box(10, 10), {}));
}

TEST(Shapes, TheirSweptRegionsMeetWhateverTheTiming) {
    EXPECT_TRUE(*shapes_touch({ball(1), at(-10, 0), {100, 0}}, {ball(1), at(0, -90), {0, 100}}));
    EXPECT_FALSE(*shapes_touch({ball(1), at(-10, 0), {100, 0}}, {ball(1), at(0, -90), {0, 80}}));
}

TEST(Shapes, ContactsShowTheWayOutForTheFirst) {
    std::vector<PointPair> points(7);
    ASSERT_TRUE(*shapes_touch({box(5, 5), at(0, -13)}, {box(50, 10), {}}, &points));
    ASSERT_EQ(points.size(), 2U);
    for (const PointPair& pair : points) {
        EXPECT_TRUE(is_near(pair.on_other - pair.on_own, {0, -2}));
    }
    EXPECT_NEAR(std::abs(points[0].on_own.x - points[1].on_own.x), 10, 0.01);
}

TEST(Objects, AnIdIsRejectedEvenAfterItsSlotIsReused) {
    World world;
    const ObjectId old = add_rigid(world, ball(5), {});
    ASSERT_TRUE(world.destroy(old));
    const ObjectId fresh = add_rigid(world, ball(5), at(1, 2));

    EXPECT_FALSE(world.exists(old));
    EXPECT_TRUE(fails_with(world.set_transform(old, at(9, 9)), ErrorCode::unknown_id));
    EXPECT_EQ(position(world, fresh), (Vec2{1, 2}));
}

TEST(Objects, GettersReturnWhatWasSet) {
    World world;
    const Transform skewed{{-2, 0.5F}, {1, 3}, {7, 8}};
    const BodySettings settings{BodyMode::fixed, 3, 40, Vec2{1, 2}, -0.5F, 0.25F, 2, {1, true}, {2, false}, 4, 5};
    const ShapeInstance instance{box(1, 2), skewed, true, true, 3};
    const ObjectId body = *world.create_body({skewed, ball(1), {5, 6}, {{3, 4}, 1}, settings, 77});

    EXPECT_EQ(*world.add_shape(body, instance), 1U);
    EXPECT_EQ(*world.shape(body, 1), instance);
    EXPECT_EQ(*world.transform(body), skewed);
    EXPECT_EQ(*world.filter(body), (Filter{5, 6}));
    EXPECT_EQ(*world.velocity(body), (Velocity{{3, 4}, 1}));
    EXPECT_EQ(*world.body_settings(body), settings);
    EXPECT_EQ(*world.user_data(body), 77U);
}

TEST(Objects, BoundsFitTheEnabledShapes) {
    World world;
    const ObjectId area = add_area(world, {}, at(100, 50));
    EXPECT_EQ(*world.bounds(area), (Bounds{{100, 50}, {100, 50}}));

    ASSERT_TRUE(world.add_shape(area, {ball(5), at(-20, 0)}));
    ASSERT_TRUE(world.add_shape(area, {box(2, 8)}));
    ASSERT_TRUE(world.add_shape(area, {ball(500), {}, true}));
    EXPECT_TRUE(is_near(world.bounds(area)->min, {75, 42}));
    EXPECT_TRUE(is_near(world.bounds(area)->max, {102, 58}));
}

TEST(Objects, ADisabledOneKeepsItsValuesButTakesNoPart) {
    World world;
    const ObjectId body = add_rigid(world, ball(5), {}, {30, 0});
    ASSERT_TRUE(world.set_enabled(body, false));
    run(world, 5);
    EXPECT_EQ(objects_at(world, {}), Objects{});
    EXPECT_TRUE(world.body_events().empty());

    ASSERT_TRUE(world.set_enabled(body, true));
    EXPECT_EQ(objects_at(world, {}), Objects{body});
    EXPECT_EQ(speed(world, body), (Vec2{30, 0}));
}

TEST(Objects, OneMovedToAnotherWorldTakesItsValuesAndLeavesItsJoints) {
    World here;
    World there;
    const BodySettings settings{.mass = 3, .bounce = 0.5F};
    const ObjectId body = *here.create_body({at(5, 6), ball(4), {2, 4}, {{7, 0}, 1}, settings, 9});
    ASSERT_TRUE(here.add_shape(body, {box(1, 1), at(30, 0)}));
    here.set_constant_force(body, {{1, 2}, 3});
    const JointId joint = *here.create_joint({.body_a = body});

    const ObjectId moved = *here.move_to(there, body);

    EXPECT_FALSE(here.exists(body));
    EXPECT_FALSE(here.joint(joint));
    EXPECT_EQ(objects_at(there, {35, 6}), Objects{moved});
    EXPECT_EQ(*there.body_settings(moved), settings);
    EXPECT_EQ(*there.velocity(moved), (Velocity{{7, 0}, 1}));
    EXPECT_EQ(*there.constant_force(moved), (Push{{1, 2}, 3}));
    EXPECT_EQ(*there.filter(moved), (Filter{2, 4}));
    EXPECT_EQ(*there.user_data(moved), 9U);
}

TEST(Objects, SetPositionsKeepsEachBasisAndTheLastPositionOfARepeatedId) {
    World world;
    const ObjectId area = add_area(world, ball(1), {{2, 0}, {1, 3}, {}});
    const ObjectId wall = add_fixed(world, ball(1), {});
    const ObjectId lift = add_kinematic(world, ball(1), {});

    ASSERT_TRUE(
        world.set_positions(Objects{lift, area, wall, area}, std::vector<Vec2>{{1, 1}, {2, 2}, {3, 3}, {4, 4}}));

    EXPECT_EQ(*world.transform(area), (Transform{{2, 0}, {1, 3}, {4, 4}}));
    EXPECT_EQ(position(world, wall), (Vec2{3, 3}));
    EXPECT_EQ(position(world, lift), Vec2{});
    EXPECT_EQ(*world.target_transform(lift), at(1, 1));
}

TEST(Objects, AWorldThatIsMovedKeepsItsIdsAndSnapshots) {
    World first;
    const ObjectId body = add_rigid(first, ball(1), {});
    Snapshot snapshot;
    first.save(snapshot);
    World second = std::move(first);
    run(second, 3);

    EXPECT_TRUE(second.restore(snapshot));
    EXPECT_EQ(*second.transform(body), Transform{});
}

TEST(UserData, AChangeShowsInResultsAndOnlyAFullRestoreUndoesIt) {
    World world;
    const ObjectId body = add_rigid(world, ball(5), {});
    Snapshot snapshot;
    world.save(snapshot);
    ASSERT_TRUE(world.set_user_data(body, 9));
    run(world, 1);
    EXPECT_EQ(world.body_events()[0].user_data, 9U);
    EXPECT_EQ(world.intersect_ray({{-20, 0}, {}})->shape.user_data, 9U);
    world.restore(snapshot, Restore::motion);
    EXPECT_EQ(*world.user_data(body), 9U);
    world.restore(snapshot);
    EXPECT_EQ(*world.user_data(body), 0U);
}

TEST(Units, APuckInMetresStaysAwakeAndStopsAtAWall) {
    World world;
    WorldSettings settings = WorldSettings::for_pixel_size(0.01F);
    EXPECT_FLOAT_EQ(settings.gravity.strength, 9.8F);
    settings.gravity.strength = settings.linear_damp = 0;
    ASSERT_TRUE(world.set_settings(settings));
    add_fixed(world, box(0.1F, 1), at(2.1F, 0));
    const ObjectId puck = add_rigid(world, ball(0.04F), {}, {1.5F, 0});
    run(world, 60);
    EXPECT_NEAR(position(world, puck).x, 1.5, 0.01);
    run(world, 60);
    EXPECT_NEAR(position(world, puck).x, 1.96, 0.005);
}

}  // namespace
}  // namespace graze::test

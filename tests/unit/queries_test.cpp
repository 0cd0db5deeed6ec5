#include "support/fixtures.hpp"

namespace graze::test {
namespace {

using Obstacles = std::vector<Obstacle>;

TEST(PointQueries, ARectangleOwnsItsLeftAndTopEdgesOnly) {
    World world;
    const Objects tile{add_fixed(world, box(8, 8), at(8, 8))};
    EXPECT_EQ(objects_at(world, {0, 0}), tile);
    EXPECT_EQ(objects_at(world, {16, 8}), Objects{});
    EXPECT_EQ(objects_at(world, {8, 16}), Objects{});
}

TEST(PointQueries, EachPartOfTheFilterLeavesItsOwnOut) {
    World world;
    const ObjectId first = add_fixed(world, ball(5), {}, {1, 0});
    const ObjectId second = *world.create_body({.shape = ball(5), .filter = {2, 0}, .user_data = 7});
    const ObjectId area = add_area(world, ball(5), {}, {}, {.monitorable = false});

    EXPECT_EQ(objects_at(world, {}), (Objects{first, second}));
    EXPECT_EQ(objects_at(world, {}, {.mask = 2}), Objects{second});
    EXPECT_EQ(objects_at(world, {}, {.bodies = false, .areas = true}), Objects{area});
    EXPECT_EQ(objects_at(world, {}, {.accept = [](ObjectId, std::uint64_t data) { return data != 7; }}),
              Objects{first});
}

TEST(PointQueries, ThereIsNoCapOnResults) {
    World world;
    Objects all(3000);
    std::ranges::generate(all, [&] { return add_fixed(world, ball(5), {}); });
    EXPECT_EQ(objects_at(world, {}), all);
}

TEST(PointQueries, AFilterMayQueryTheWorldItself) {
    World world;
    const Objects both{add_fixed(world, ball(5), {}), add_fixed(world, ball(6), {})};
    const auto has_company = [&](ObjectId, std::uint64_t) { return objects_at(world, {}).size() == 2; };
    EXPECT_EQ(objects_at(world, {}, {.accept = has_company}), both);
}

TEST(RestInfo, FindsACornerThatTouchesWhereACapsulesSideMeetsItsCap) {
    World world;
    add_fixed(world, *Shape::capsule(10, 80), {});
    const Vec2 corner{9.9F, 30.2F};
    const Transform turned = Transform::at({}, -0.7F);

    const RestInfo info = *world.rest_info({box(8, 8), Transform::at(corner + turned * Vec2{8, 8}, -0.7F)});

    ASSERT_TRUE(info.hit);
    EXPECT_TRUE(is_near(info.point, {9.998F, 30.202F}));
}

TEST(Rays, TheNearestHitIsDescribedInFull) {
    World world;
    add_fixed(world, ball(10), at(300, 0));
    const ObjectId wall = *world.create_body({.settings = {.mode = BodyMode::fixed}, .user_data = 5});
    ASSERT_TRUE(world.add_shape(wall, {ball(1), at(0, 50)}));
    ASSERT_TRUE(world.add_shape(wall, {box(10, 10), at(110, 0)}));

    const RayHit hit = *world.intersect_ray({{0, 0}, {400, 0}});

    EXPECT_EQ(hit.shape, (ShapeRef{wall, 5, 1}));
    EXPECT_TRUE(is_near(hit.position, {100, 0}));
    EXPECT_EQ(hit.normal, (Vec2{-1, 0}));
    EXPECT_FLOAT_EQ(hit.fraction, 0.25F);
}

TEST(Rays, OneThatEndsOnASurfaceOrRunsAlongASeamHits) {
    World world;
    add_fixed(world, box(8, 8), at(-8, 8));
    add_fixed(world, box(8, 8), at(8, 8));
    EXPECT_TRUE(world.intersect_ray({{4, -30}, {4, 0}})->hit);
    EXPECT_TRUE(is_near(world.intersect_ray({{0, -30}, {0, 50}})->normal, {0, -1}));
}

TEST(Rays, TheSolidAtTheStartIsSkippedUnlessAskedFor) {
    World world;
    const ObjectId around = add_fixed(world, ball(10), {});
    const ObjectId beyond = add_fixed(world, ball(10), at(50, 0));
    EXPECT_EQ(world.intersect_ray({{1, 0}, {99, 0}})->shape.object, beyond);
    EXPECT_FALSE(world.intersect_ray({{1, 0}, {1, 0}})->hit);

    const RayHit inside = *world.intersect_ray({{1, 0}, {1, 0}, true});
    EXPECT_EQ(inside.shape.object, around);
    EXPECT_EQ(inside.position, (Vec2{1, 0}));
    EXPECT_EQ(inside.normal, Vec2{});
}

TEST(Rays, ALongOneIsGoodToATwentiethOfAPixel) {
    World world;
    add_fixed(world, ball(1), at(20000, 0));
    EXPECT_TRUE(is_near(world.intersect_ray({{0, 0.6F}, {20010, 0.6F}})->position, {19999.2F, 0.6F}, 0.05F));
}

TEST(Rays, NeitherTheyNorPointsHitASeparationRay) {
    World world;
    add_fixed(world, *Shape::separation_ray(20), {});
    EXPECT_FALSE(world.intersect_ray({{-5, 10}, {5, 10}})->hit);
    EXPECT_EQ(objects_at(world, {0, 10}), Objects{});
}

TEST(ShapeQueries, AMarginHasRoundCorners) {
    World world;
    add_fixed(world, box(10, 10), at(24, 24));
    EXPECT_FALSE(world.rest_info({.shape = box(10, 10), .margin = 5.6F})->hit);
    EXPECT_TRUE(world.rest_info({.shape = box(10, 10), .margin = 5.7F})->hit);
}

TEST(ShapeQueries, ACastIsClearAtSafeAndOverlapsAtUnsafeHoweverSlightTheGraze) {
    World world;
    add_fixed(world, ball(10), at(500, 0));
    for (const float y : {0.0F, 9.0F, 14.9F, 14.999F}) {
        const CastResult cast = *world.cast_shape({ball(5), at(0, y), {1000, 0}});
        EXPECT_FALSE(world.rest_info({ball(5), at(1000 * cast.safe, y)})->hit) << y;
        EXPECT_TRUE(world.rest_info({ball(5), at(1000 * cast.unsafe, y)})->hit) << y;
    }
}

TEST(ShapeQueries, ACastIgnoresWhatItStartsIn) {
    World world;
    add_fixed(world, ball(10), {});
    add_fixed(world, box(10, 10), at(65, 0));
    EXPECT_NEAR(world.cast_shape({ball(5), {}, {100, 0}})->safe, 0.5, 0.001);
    EXPECT_EQ(world.cast_shape({ball(5), {}, {-100, 0}})->unsafe, 1);
}

TEST(ShapeQueries, ContactsComeDeepestFirst) {
    World world;
    add_fixed(world, ball(10), at(-19, 0));
    const ObjectId deep = add_fixed(world, ball(10), at(0, 15));
    world.set_velocity(deep, {{3, 0}, 2});
    std::vector<PointPair> points;
    ASSERT_TRUE(world.collide_shape({ball(10)}, {}, points));
    const RestInfo rest = *world.rest_info({ball(10)});

    ASSERT_EQ(points.size(), 2U);
    EXPECT_TRUE(is_near(points[0].on_other - points[0].on_own, {0, -5}));
    EXPECT_TRUE(is_near(points[1].on_other - points[1].on_own, {1, 0}));
    EXPECT_EQ(rest.shape.object, deep);
    EXPECT_TRUE(is_near(rest.point, {0, 5}));
    EXPECT_TRUE(is_near(rest.normal, {0, -1}));
    EXPECT_TRUE(is_near(rest.velocity, {23, 0}));
}

TEST(ShapeQueries, TheContactOfAHugeCircleIsOnTheSmallShapeThatItMeets) {
    World world;
    add_fixed(world, box(1, 1), {});
    EXPECT_TRUE(is_near(world.rest_info({ball(5000), at(1.5F, -5000)})->point, {1, -1}));
}

Obstacles sorted_obstacles(const Explanation& explanation) {
    Obstacles obstacles = explanation.obstacles;
    std::ranges::sort(obstacles);
    return obstacles;
}

TEST(ShapeQueries, ANegativeMarginShrinksTheShape) {
    World world;
    add_fixed(world, box(8, 50), at(108, 0));
    const Shape chamfered = polygon({{-8, -8}, {8, -8}, {8, 7.9F}, {7.9F, 8}, {-8, 8}});
    for (const Shape& shape : {box(8, 8), ball(8), chamfered}) {
        EXPECT_NEAR(world.cast_shape({shape, {}, {100, 0}, -3})->safe, 0.95, 0.0005);
        EXPECT_NEAR(world.cast_shape({shape, {}, {200, 0}, -50})->safe, 0.5, 0.015);
    }
}

TEST(Explain, ASoundPairHasNoObstaclesNearOrFar) {
    World world;
    const ObjectId floor = add_floor(world);
    const Explanation why = *world.explain(add_rigid(world, ball(5), at(0, -100)), floor);
    EXPECT_FALSE(why.overlapping);
    EXPECT_TRUE(why.a_scans_b);
    EXPECT_EQ(why.obstacles, Obstacles{});
    EXPECT_EQ(why.text, "A is stopped by B when they meet.\nTheir shapes do not overlap now.");
}

TEST(Explain, ItGivesNoAdviceOnAFixedBodysMask) {
    World world;
    const ObjectId floor = add_floor(world);
    const Explanation why = *world.explain(add_kinematic(world, ball(5), {}, {2, 1}), floor);
    EXPECT_EQ(why.obstacles, Obstacles{Obstacle::b_mask_misses_a});
    EXPECT_EQ(why.text, "A is stopped by B when they meet.\nTheir shapes overlap now.");
}

TEST(Explain, TheTextNamesTheObjectsAndTheLayers) {
    World world;
    const ObjectId hitbox = add_area(world, ball(5), {}, {0, 4});
    const ObjectId player = add_kinematic(world, ball(5), {});
    const Explanation why = *world.explain(hitbox, player, {"Hitbox", "Player", {"player", "", "enemies"}});

    EXPECT_TRUE(why.overlapping);
    EXPECT_FALSE(why.a_scans_b);
    EXPECT_EQ(sorted_obstacles(why), (Obstacles{Obstacle::a_mask_misses_b, Obstacle::body_cannot_scan_area}));
    for (const char* words : {"Hitbox", "Player", "layer 1 (player)", "layer 3 (enemies)"}) {
        EXPECT_NE(why.text.find(words), std::string::npos) << why.text;
    }
}

TEST(Explain, EachObstacleIsJudgedAlone) {
    World here;
    World there;
    const ObjectId a = add_area(here, {}, {}, {}, {.monitors_areas = false});
    const ObjectId b = add_area(there, ball(5), {}, {1, 2}, {.monitorable = false});
    EXPECT_EQ(sorted_obstacles(*here.explain(a, b, {}, &there)),
              (Obstacles{Obstacle::different_spaces, Obstacle::a_has_no_shapes, Obstacle::b_mask_misses_a,
                         Obstacle::a_not_monitoring, Obstacle::b_not_monitorable}));
}

TEST(Explain, AJointIsAnExceptionBetweenItsBodies) {
    World world;
    const ObjectId a = add_fixed(world, ball(5), {});
    const ObjectId b = add_fixed(world, ball(5), {});
    ASSERT_TRUE(world.create_joint({.body_a = a, .body_b = b}));
    EXPECT_EQ(sorted_obstacles(*world.explain(a, b)), (Obstacles{Obstacle::exception, Obstacle::both_static}));
}

TEST(Rays, AllHitsComeNearestFirstAndAMissIsFalse) {
    World world;
    const Objects row{add_fixed(world, ball(5), at(50, 0)), add_fixed(world, box(5, 5), at(20, 0)),
                      add_fixed(world, outline({{80, -9}, {80, 9}, {90, -9}}), {})};
    std::vector<RayHit> hits;
    ASSERT_TRUE(world.cast_ray_all({{}, {100, 0}}, {}, hits));
    ASSERT_EQ(hits.size(), 3U);
    EXPECT_EQ((Objects{hits[1].shape.object, hits[0].shape.object, hits[2].shape.object}), row);
    EXPECT_TRUE(is_near(hits[2].position, {80, 0}));
    ASSERT_TRUE(world.cast_ray_all({{}, {100, 0}}, {.max_results = 1}, hits));
    ASSERT_EQ(hits.size(), 1U);
    EXPECT_EQ(hits[0].position, world.cast_ray({{}, {100, 0}}).value_or(RayHit{}).position);
    EXPECT_FALSE(world.cast_ray({{}, {0, 100}}));
}

TEST(BoundsQueries, FindShapesByTheirExactBounds) {
    World world;
    const ObjectId moving = add_rigid(world, ball(10), {}, {3000, 0});
    std::vector<ShapeRef> found;
    ASSERT_TRUE(world.intersect_bounds({{9, 9}, {20, 20}}, {}, found));
    EXPECT_EQ(found, std::vector{ShapeRef{moving}});
    run(world, 1);
    const Bounds now = *world.bounds(moving);
    ASSERT_TRUE(world.intersect_bounds({{now.max.x + 0.1F, -20}, {500, 20}}, {}, found));
    EXPECT_TRUE(found.empty());
}

}  // namespace
}  // namespace graze::test

#include "support/dice.hpp"
#include "support/fixtures.hpp"

namespace graze::test {
namespace {

Vec2 total_impulse(const World& world, ObjectId body) {
    Vec2 total;
    for (const ContactPoint& point : contacts(world, body)) {
        total += point.impulse;
    }
    return total;
}

TEST(Masks, OnlyTheBodyThatScansTheOtherIsPushed) {
    World world = weightless_world();
    const ObjectId truck = *world.create_body({{}, ball(10), {1, 0}, {{100, 0}}, {.max_contacts = 1}});
    const ObjectId cone = *world.create_body({at(50, 0), ball(10), {2, 1}, {}, {.mass = 1000}});
    std::size_t reports = 0;
    for (int i = 0; i < 60; ++i) {
        run(world, 1);
        reports += contacts(world, truck).size();
    }
    EXPECT_EQ(speed(world, truck), (Vec2{100, 0}));
    EXPECT_GT(position(world, cone).x, position(world, truck).x + 19);
    EXPECT_GT(reports, 0U);
}

TEST(Pairs, AnExceptionOnEitherBodyPartsThemUntilBothAreRemoved) {
    World world;
    const ObjectId floor = add_floor(world);
    const ObjectId crate = add_rigid(world, box(10, 10), at(0, -10));
    run(world, 5);
    world.set_exception(floor, crate, true);
    world.set_exception(crate, floor, true);
    world.set_exception(crate, floor, false);
    run(world, 8);
    EXPECT_GT(position(world, crate).y, -2);

    world.set_exception(floor, crate, false);
    run(world, 60);
    EXPECT_NEAR(position(world, crate).y, -10, 0.6);
}

TEST(Pairs, AnExceptionDoesNotPassToTheBodyThatReusesTheSlot) {
    World world;
    const ObjectId floor = add_floor(world);
    const ObjectId ghost = add_rigid(world, ball(10), {});
    world.set_exception(floor, ghost, true);
    world.destroy(ghost);
    run(world, 1);
    const ObjectId crate = add_rigid(world, box(10, 10), at(0, -10));
    run(world, 30);
    EXPECT_NEAR(position(world, crate).y, -10, 0.6);
}

TEST(Pairs, FrictionIsTheLowerUnlessOneIsRough) {
    for (const auto& [floor_friction, friction] : {std::pair{0.1F, 0.1F}, {0.9F, 0.3F}, {-0.6F, 0.6F}}) {
        World world = undamped_world();
        set(world, add_floor(world), &BodySettings::friction, floor_friction);
        const ObjectId puck = add_rigid(world, box(20, 4), at(0, -4), {600, 0}, {.friction = 0.3F});
        run(world, 30);
        EXPECT_NEAR(speed(world, puck).x, 600 - friction * gravity / 2, 10);
    }
}

TEST(Pairs, BouncesAddUpAndAWeightlessBodyBouncesAtAnySpeed) {
    struct Case {
        float wall_bounce, approach, rebound;
    };
    for (const Case hit : {Case{0.25F, 400, 300}, {0.9F, 400, 400}, {-0.8F, 400, 0}, {0.5F, 25, 25}}) {
        World world = weightless_world();
        set(world, add_floor(world), &BodySettings::bounce, hit.wall_bounce);
        const ObjectId body = add_rigid(world, ball(5), at(0, -9), {0, hit.approach}, {.bounce = 0.5F});
        run(world, 30);
        EXPECT_NEAR(speed(world, body).y, -hit.rebound, 2);
    }
}

TEST(Pairs, AHitConservesMomentum) {
    World world = weightless_world();
    const ObjectId light = add_rigid(world, box(8, 5), at(0, 3), {300, 0}, {.bounce = 0.3F});
    const ObjectId heavy = add_rigid(world, ball(10), at(60, -4), {-50, 10}, {.mass = 4});
    run(world, 30);
    EXPECT_LT(speed(world, light).x, 200);
    EXPECT_TRUE(is_near(speed(world, light) + speed(world, heavy) * 4, {100, 40}, 0.05F));
}

TEST(Pairs, PushingOutOfAnOverlapLeavesNoVelocity) {
    World world = weightless_world();
    add_floor(world);
    const ObjectId crate = add_rigid(world, box(10, 10), at(0, -2));
    run(world, 90);
    EXPECT_NEAR(position(world, crate).y, -10, 0.6);
    EXPECT_LT(length(speed(world, crate)), 0.1F);
}

TEST(Pairs, ABodyAtRestIsSlightlyInsideWhereQueriesFindIt) {
    World world;
    const ObjectId floor = add_floor(world);
    for (const Shape& shape : {ball(10), box(10, 10), *Shape::capsule(10, 20)}) {
        const ObjectId body = add_rigid(world, shape, at(0, -43));
        run(world, 90);
        EXPECT_TRUE(world.explain(body, floor)->overlapping);
        EXPECT_NEAR(position(world, body).y, -9.7, 0.3);
        world.destroy(body);
    }
}

TEST(Pairs, AConveyorCarriesItsLoadAndStaysInPlace) {
    World world;
    const ObjectId belt = add_floor(world);
    world.set_velocity(belt, {{80, 0}});
    const ObjectId crate = add_rigid(world, box(10, 10), at(0, -10));
    run(world, 60);
    EXPECT_NEAR(speed(world, crate).x, 80, 1);
    EXPECT_EQ(position(world, belt), (Vec2{0, 50}));
}

TEST(ContactReports, ARestingBodyListsItsWeightEveryStepAndKeepsTheListAsleep) {
    World world = undamped_world();
    const ObjectId floor = add_floor(world);
    const ObjectId crate = add_rigid(world, box(10, 10), at(0, -10), {}, {.mass = 3, .max_contacts = 8});
    for (int i = 0; i < 90; ++i) {
        run(world, 1);
        ASSERT_EQ(contacts(world, crate).size(), 2U) << "step " << i;
    }
    EXPECT_TRUE(*world.is_sleeping(crate));
    EXPECT_TRUE(is_near(total_impulse(world, crate), {0, -3 * gravity * tick}, 0.5F));
    EXPECT_EQ(contacts(world, crate)[0].other.object, floor);
    EXPECT_TRUE(is_near(contacts(world, crate)[0].normal, {0, -1}));
    EXPECT_NEAR(contacts(world, crate)[0].other_position.y, 0, 0.01);
}

TEST(ContactReports, ABounceIsListedInTheStepAfterArrivalWithTheSpeedBeforeIt) {
    World world = weightless_world();
    const ObjectId floor = add_floor(world);
    set(world, floor, &BodySettings::max_contacts, 1);
    const ObjectId body = add_rigid(world, ball(5), at(0, -10), {0, 600}, {.bounce = 1, .max_contacts = 1});
    run(world, 1);
    EXPECT_NEAR(position(world, body).y, -2.5, 0.01);
    EXPECT_TRUE(contacts(world, body).empty());
    run(world, 1);

    ASSERT_EQ(contacts(world, body).size(), 1U);
    EXPECT_TRUE(is_near(contacts(world, body)[0].own_velocity, {0, 600}));
    EXPECT_TRUE(is_near(total_impulse(world, body), speed(world, body) - Vec2{0, 600}, 1));
    run(world, 2);
    EXPECT_TRUE(is_near(speed(world, body), {0, -600}, 5));
    EXPECT_TRUE(contacts(world, body).empty());
}

TEST(ContactReports, AKinematicBodyListsTheDeepestOfTheFixedOnesThatItOverlaps) {
    World world;
    add_fixed(world, ball(10), at(-19, 0));
    const ObjectId deep = add_fixed(world, ball(10), at(12, 0));
    const ObjectId probe = add_kinematic(world, ball(10), {});
    set(world, probe, &BodySettings::max_contacts, 1);
    run(world, 3);

    ASSERT_EQ(contacts(world, probe).size(), 1U);
    EXPECT_EQ(contacts(world, probe)[0].other.object, deep);
    EXPECT_EQ(total_impulse(world, probe), Vec2{});
}

TEST(ContactReports, PositionsForDrawingAreWhereAwakeBodiesTouch) {
    World world;
    add_floor(world);
    add_rigid(world, ball(10), at(70, -10));
    run(world, 2);
    std::vector<Vec2> points;
    world.contact_positions(points);

    ASSERT_FALSE(points.empty());
    EXPECT_TRUE(is_near(points[0], {70, 0}, 0.6F));
    EXPECT_EQ(world.statistics().contact_pairs, 1U);
}

TEST(FastBodies, NoShapeTunnelsThroughAThinFixedWallAtAnySpeedAngleOrSpin) {
    Dice dice(1);
    for (const Shape& wall : {box(0.5F, 9000), line({0, -9000}, {0, 9000}), outline({{0, -9000}, {0, 1}, {0, 9000}})}) {
        for (const Shape& bullet : {ball(1), box(4, 1), *Shape::capsule(1, 8)}) {
            for (int shot = 0; shot < 100; ++shot) {
                World world = weightless_world();
                add_fixed(world, wall, {});
                const Velocity velocity{{dice.between(500, shot % 2 == 0 ? 4000 : 30000), 0}, dice.between(-50, 50)};
                const Transform start = Transform::at({-40, 0}, dice.between(-pi, pi));
                const ObjectId body = *world.create_body({start, bullet, {}, velocity});
                run(world, 20);
                EXPECT_LT(position(world, body).x, 0) << "shot " << shot;
            }
        }
    }
}

TEST(FastBodies, TwoContinuousOnesMeetHeadOn) {
    World world = weightless_world();
    const ObjectId left = add_rigid(world, ball(2), at(-333, 0), {12000, 0}, {.bounce = 0.5F, .continuous = true});
    const ObjectId right = add_rigid(world, ball(2), at(333, 0), {-12000, 0}, {.bounce = 0.5F, .continuous = true});
    run(world, 4);
    EXPECT_TRUE(is_near(speed(world, left), {-12000, 0}, 120));
    EXPECT_TRUE(is_near(speed(world, right), {12000, 0}, 120));
}

TEST(FastBodies, ANearMissIsNeitherDeflectedNorReported) {
    World world = weightless_world();
    add_fixed(world, box(10, 10), at(250, 15.2F));
    add_fixed(world, ball(10), at(420, -15.2F));
    const ObjectId body = add_rigid(world, ball(5), {}, {6000, 0}, {.max_contacts = 1, .continuous = true});
    for (int i = 0; i < 6; ++i) {
        run(world, 1);
        EXPECT_TRUE(contacts(world, body).empty());
    }
    EXPECT_EQ(speed(world, body), (Vec2{6000, 0}));
}

TEST(OneWay, ABodyRisesThroughUnreportedAndLandsOnTop) {
    World world = undamped_world();
    make_one_way(world, add_fixed(world, box(100, 5), at(0, 5)));
    const ObjectId body = add_rigid(world, box(8, 8), at(0, 40), {0, -450}, {.max_contacts = 2});
    while (speed(world, body).y < 0) {
        run(world, 1);
        ASSERT_TRUE(contacts(world, body).empty());
    }
    run(world, 60);
    EXPECT_NEAR(position(world, body).y, -8, 0.6);
}

TEST(OneWay, TheSolidSideTurnsWithTheShapeAndHoldsAtAnySpeed) {
    World world = weightless_world();
    make_one_way(world, add_fixed(world, box(100, 1), {{0, -1}, {1, 0}, {}}));
    const ObjectId stopped = add_rigid(world, ball(3), at(-130, -50), {9000, 0});
    const ObjectId passing = add_rigid(world, ball(3), at(130, 50), {-9000, 0});
    run(world, 3);
    EXPECT_NEAR(position(world, stopped).x, -4, 0.6);
    EXPECT_EQ(speed(world, passing), (Vec2{-9000, 0}));
}

TEST(Seams, ABoxSlidesOverTilesAndOutlinesAsOverOneSurface) {
    for (const bool tiled : {true, false}) {
        World world = undamped_world();
        std::vector<Vec2> ground;
        for (int i = -2; i < 60; ++i) {
            ground.push_back({static_cast<float>(i) * 16, 0});
            add_fixed(world, tiled ? box(8, 8) : Shape{}, Transform::at(ground.back() + Vec2{0, 8}));
        }
        add_fixed(world, tiled ? Shape{} : outline(ground), {});
        const ObjectId crate = add_rigid(world, box(7, 7), at(0, -7), {400, 0}, {.friction = 0});
        run(world, 120);
        EXPECT_TRUE(is_near(speed(world, crate), {400, 0}, 0.5F)) << tiled;
        EXPECT_NEAR(spin(world, crate), 0, 0.01);
    }
}

TEST(Seams, AFaceAgainstANeighbourThatIsNotSolidStillStops) {
    World world = weightless_world();
    add_fixed(world, box(8, 8), at(-16, 0), {2, 0});
    add_fixed(world, box(8, 8), {});
    const ObjectId body = add_rigid(world, box(3, 3), at(-60, 0), {200, 0});
    run(world, 40);
    EXPECT_NEAR(position(world, body).x, -11, 0.6);
}

void expect_pyramid_to_stand(World& world, int rows, Vec2 base, float size) {
    add_fixed(world, box(100 * size, size), Transform::at(base + Vec2{0, size}));
    ObjectId top;
    Vec2 start;
    for (int row = 0; row < rows; ++row) {
        for (int column = row; column < rows; ++column) {
            start = base + Vec2{static_cast<float>(2 * column - row), static_cast<float>(-2 * row - 1)} * size;
            top = add_rigid(world, box(size, size), Transform::at(start));
        }
    }
    run(world, 240);
    EXPECT_TRUE(*world.is_sleeping(top));
    EXPECT_TRUE(is_near(position(world, top), start, 0.05F * size * static_cast<float>(rows)));
}

TEST(Stability, APyramidOfTwentyRowsStandsAndSleeps) {
    World world;
    expect_pyramid_to_stand(world, 20, {}, 16);
}

TEST(Stability, APyramidStandsAndSleepsFarFromTheOrigin) {
    World world;
    expect_pyramid_to_stand(world, 6, {200000, -200000}, 16);
}

TEST(Stability, APyramidStandsAndSleepsInAWorldMeasuredInMetres) {
    World world;
    world.set_settings({.gravity = {.strength = 9.8F}, .sleep_linear_speed = 0.02F, .pixel_size = 0.01F});
    expect_pyramid_to_stand(world, 6, {}, 0.16F);
}

TEST(Stability, ATowerOfTwelveStandsAndSleeps) {
    World world;
    add_floor(world);
    ObjectId top;
    for (int i = 0; i < 12; ++i) {
        top = add_rigid(world, box(16, 16), at(0, -16 - 32 * static_cast<float>(i)));
    }
    run(world, 300);
    EXPECT_TRUE(*world.is_sleeping(top));
    EXPECT_TRUE(is_near(position(world, top), {0, -368}, 8));
}

TEST(Stability, ABoxCarriesThirtyTimesItsMass) {
    World world;
    add_floor(world);
    add_rigid(world, box(16, 16), at(0, -16));
    const ObjectId load = add_rigid(world, box(16, 16), at(0, -48), {}, {.mass = 30});
    run(world, 240);
    EXPECT_TRUE(*world.is_sleeping(load));
    EXPECT_TRUE(is_near(position(world, load), {0, -48}, 3));
}

}  // namespace
}  // namespace graze::test

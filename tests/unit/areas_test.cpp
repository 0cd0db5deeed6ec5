#include "support/fixtures.hpp"

namespace graze::test {
namespace {

/// Area a, with the fixed body b inside it and already reported.
class Occupied : public ::testing::Test {
protected:
    void SetUp() override { ASSERT_EQ(next(), Log{"+a0 b0!"}); }
    Log next() { return next_events(world, {area, body}); }

    World world;
    ObjectId area = add_area(world, box(20, 20), {});
    ObjectId body = *world.create_body({.shape = ball(5), .settings = {.mode = BodyMode::fixed}, .user_data = 42});
};

TEST(Masks, AnAreaDetectsByItsOwnMaskAloneOnEachOfThe32Layers) {
    for (std::uint32_t bit = 1; bit != 0; bit <<= 1) {
        World world;
        const Objects cast{add_area(world, ball(5), {}, {0, bit}), add_fixed(world, ball(5), {}, {bit, 0}),
                           add_fixed(world, ball(5), {}, {~bit, all_layers})};
        EXPECT_EQ(next_events(world, cast), Log{"+a0 b0!"});
    }
}

TEST(Areas, AnUnmonitorableOneIsUnseenButStillSees) {
    World world;
    const Objects cast{add_area(world, ball(5), {}, {}, {.monitorable = false}), add_area(world, ball(5), {})};
    EXPECT_EQ(next_events(world, cast), Log{"+a0 b0!"});
    EXPECT_TRUE(world.area_events()[0].visitor_is_area);

    set(world, cast[0], &AreaSettings::monitorable, true);
    EXPECT_EQ(next_events(world, cast), Log{"+b0 a0!"});
}

TEST(Areas, ASettingHidesFixedBodiesAndNoOthersFromAnUnmonitorableOne) {
    World world;
    const Objects cast{add_area(world, ball(5), {}, {}, {.monitorable = false}), add_fixed(world, ball(5), {}),
                       add_kinematic(world, ball(5), {})};
    EXPECT_EQ(next_events(world, cast), (Log{"+a0 b0!", "+a0 c0!"}));

    set(world, &WorldSettings::unmonitorable_areas_see_fixed, false);
    Objects found;
    ASSERT_TRUE(world.area_overlaps(cast[0], found));
    EXPECT_EQ(found, Objects{cast[2]});
    EXPECT_FALSE(world.explain(cast[0], cast[1])->a_scans_b);
    EXPECT_EQ(next_events(world, cast), Log{"-a0 b0!"});

    set(world, &WorldSettings::unmonitorable_areas_see_fixed, true);
    EXPECT_EQ(next_events(world, cast), Log{"+a0 b0!"});
}

TEST_F(Occupied, AHiddenFixedBodyEntersOnceItIsKinematicOrTheAreaIsMonitorable) {
    set(world, &WorldSettings::unmonitorable_areas_see_fixed, false);
    set(world, area, &AreaSettings::monitorable, false);
    EXPECT_EQ(next(), Log{"-a0 b0!"});
    set(world, body, &BodySettings::mode, BodyMode::kinematic);
    EXPECT_EQ(next(), Log{"+a0 b0!"});
    set(world, body, &BodySettings::mode, BodyMode::fixed);
    EXPECT_EQ(next(), Log{"-a0 b0!"});
    set(world, area, &AreaSettings::monitorable, true);
    EXPECT_EQ(next(), Log{"+a0 b0!"});
}

TEST(Areas, OneNeverDetectsItself) {
    World world;
    const ObjectId area = add_area(world, ball(5), {});
    ASSERT_TRUE(world.add_shape(area, {ball(6)}));
    EXPECT_EQ(next_events(world, {area}), Log{});
}

TEST(Areas, AKinematicBodyIsSampledAtItsTargetAndARigidOneWhereItStands) {
    World world = weightless_world();
    const Objects cast{add_area(world, box(20, 200), {}), add_kinematic(world, ball(5), at(-50, -100)),
                       add_rigid(world, ball(5), at(-50, 100), {50 / tick, 0})};
    shift(world, cast[1], {50, 0});

    EXPECT_EQ(next_events(world, cast), Log{"+a0 b0!"});
    EXPECT_EQ(next_events(world, cast), Log{"+a0 c0!"});
}

TEST(Areas, ASleeperIsDetectedAndLeftAsleep) {
    World world;
    const Objects cast{add_area(world, ball(10), at(100, 0)), add_rigid(world, ball(5), {})};
    world.set_sleeping(cast[1], true);
    run(world, 1);
    shift(world, cast[0], {-100, 0});

    EXPECT_EQ(next_events(world, cast), Log{"+a0 b0!"});
    EXPECT_TRUE(*world.is_sleeping(cast[1]));
}

TEST(Areas, AStepOfNoLengthStillSamples) {
    World world;
    const Objects cast{add_area(world, ball(10), {}), add_rigid(world, ball(5), {}, {100, 0})};
    ASSERT_TRUE(world.step(0));
    EXPECT_EQ(events(world, cast), Log{"+a0 b0!"});
    EXPECT_EQ(position(world, cast[1]), Vec2{});
}

TEST_F(Occupied, ChangesThatCancelAreSilent) {
    shift(world, body, {500, 0});
    shift(world, body, {-500, 0});
    world.set_filter(area, {1, 0});
    world.set_filter(area, {1, 3});
    world.set_enabled(body, false);
    world.set_enabled(body, true);
    set(world, body, &BodySettings::mode, BodyMode::kinematic);
    EXPECT_EQ(next(), Log{});
}

TEST_F(Occupied, ADestroyedVisitorExitsUnderItsOldIdAndUserData) {
    world.destroy(body);
    add_fixed(world, ball(5), {});
    EXPECT_EQ(next(), (Log{"+a0 c0!", "-a0 b0!"}));
    EXPECT_EQ(world.area_events().back().visitor, (ShapeRef{body, 42, 0}));
}

TEST_F(Occupied, ADestroyedAreaGetsNoExitsButItsWatcherDoes) {
    const Objects cast{area, body, add_area(world, ball(1), at(18, 18))};
    run(world, 1);
    world.destroy(area);
    EXPECT_EQ(next_events(world, cast), Log{"-c0 a0!"});
}

TEST_F(Occupied, AnAreaThatIsDisabledAndEnabledFindsItsVisitorsAfresh) {
    world.set_enabled(area, false);
    world.set_enabled(area, true);
    EXPECT_EQ(next(), Log{"+a0 b0!"});
}

TEST_F(Occupied, SwitchingMonitoringForgetsThatKindWithNoExits) {
    set(world, area, &AreaSettings::monitors_areas, false);
    EXPECT_EQ(next(), Log{});
    set(world, area, &AreaSettings::monitors_bodies, false);
    EXPECT_EQ(next(), Log{});
    set(world, area, &AreaSettings::monitors_bodies, true);
    EXPECT_EQ(next(), Log{"+a0 b0!"});
}

TEST_F(Occupied, PassingFromOneShapeToTheNextIsNoExitOfTheObject) {
    ASSERT_TRUE(world.add_shape(area, {box(20, 20), at(100, 0)}));
    shift(world, body, {100, 0});
    EXPECT_EQ(next(), (Log{"+a1 b0", "-a0 b0"}));
    shift(world, body, {100, 0});
    EXPECT_EQ(next(), Log{"-a1 b0!"});
}

TEST_F(Occupied, RemovingAShapeRenumbersTheOverlapsOfLaterOnes) {
    ASSERT_TRUE(world.add_shape(body, {ball(5)}));
    world.set_shape(body, 0, {ball(5), {}, true});
    EXPECT_EQ(next(), (Log{"+a0 b1", "-a0 b0"}));
    world.remove_shape(body, 0);
    EXPECT_EQ(next(), (Log{"+a0 b0", "-a0 b1"}));
}

TEST_F(Occupied, UpdatingEventsBringsTheExitOfADestroyedVisitorForward) {
    EXPECT_EQ(next(), Log{});
    world.destroy(body);
    world.update_area_events();
    EXPECT_EQ(events(world, {area, body}), Log{"-a0 b0!"});
    EXPECT_EQ(next(), Log{});
}

TEST_F(Occupied, UpdatingEventsGivesNoExitForAVisitorThatIsBack) {
    run(world, 1);
    world.set_enabled(body, false);
    world.set_enabled(body, true);
    world.update_area_events();
    EXPECT_EQ(events(world, {area, body}), Log{});
    EXPECT_EQ(next(), Log{});
}

TEST_F(Occupied, UpdatingEventsDropsTheEnterOfAVisitorThatHasGone) {
    world.destroy(body);
    world.update_area_events();
    EXPECT_EQ(events(world, {area, body}), Log{});
    EXPECT_EQ(next(), Log{});
}

TEST_F(Occupied, UpdatingEventsDropsThoseOfAnAreaThatHasGone) {
    world.destroy(area);
    world.update_area_events();
    EXPECT_EQ(events(world, {area, body}), Log{});
}

TEST_F(Occupied, EventsStayValidWhileTheGameEdits) {
    const std::span<const AreaEvent> held = world.area_events();
    const AreaEvent expected = held[0];
    world.destroy(area);
    for (int i = 0; i < 1000; ++i) {
        add_area(world, ball(1), {});
    }
    EXPECT_EQ(held[0], expected);
}

TEST_F(Occupied, OverlapsNowFollowEditsAndLeaveEventsAlone) {
    ASSERT_TRUE(world.add_shape(body, {ball(6)}));
    const ObjectId newcomer = add_fixed(world, ball(5), {});
    Objects found;
    ASSERT_TRUE(world.area_overlaps(area, found));
    EXPECT_EQ(found, (Objects{body, newcomer}));

    world.destroy(newcomer);
    EXPECT_EQ(next(), Log{"+a0 b1"});
}

TEST(SweptAreas, WhatIsCrossedEntersNearestFirstAndExitsAStepLater) {
    World world;
    const Objects cast{add_area(world, ball(2), {}, {}, {.continuous = true}), add_fixed(world, box(1, 9), at(700, 0)),
                       add_fixed(world, box(1, 9), at(300, 0)), add_fixed(world, box(5, 9), at(1000, 0)),
                       add_fixed(world, box(1, 9), at(500, 12))};
    run(world, 1);
    shift(world, cast[0], {1000, 0});

    EXPECT_EQ(next_events(world, cast), (Log{"+a0 c0!", "+a0 b0!", "+a0 d0!"}));
    Log exits = next_events(world, cast);
    std::ranges::sort(exits);
    EXPECT_EQ(exits, (Log{"-a0 b0!", "-a0 c0!"}));
}

TEST(SweptAreas, NothingIsSweptBeforeTheFirstStepOrAcrossBeingDisabled) {
    World world;
    const Objects cast{add_area(world, ball(2), {}, {}, {.continuous = true}), add_fixed(world, box(1, 9), at(50, 0))};
    shift(world, cast[0], {100, 0});
    EXPECT_EQ(next_events(world, cast), Log{});

    world.set_enabled(cast[0], false);
    shift(world, cast[0], {-100, 0});
    world.set_enabled(cast[0], true);
    EXPECT_EQ(next_events(world, cast), Log{});
}

TEST(SweptAreas, NothingIsSweptAcrossHavingNoEnabledShape) {
    World world;
    const Objects cast{add_area(world, ball(2), {}, {}, {.continuous = true}), add_fixed(world, box(1, 9), at(50, 0))};
    run(world, 1);
    world.set_shape(cast[0], 0, {.shape = ball(2), .disabled = true});
    shift(world, cast[0], {100, 0});
    run(world, 3);
    world.set_shape(cast[0], 0, {.shape = ball(2)});
    EXPECT_EQ(next_events(world, cast), Log{});
}

TEST(SweptAreas, APlainAreaJumpsOverWhatLiesBetween) {
    World world;
    const Objects cast{add_area(world, ball(2), {}), add_fixed(world, box(1, 9), at(50, 0))};
    run(world, 1);
    shift(world, cast[0], {100, 0});
    EXPECT_EQ(next_events(world, cast), Log{});
}

ObjectId add_field(World& world, const AreaOverrides& overrides, const Transform& transform = {}) {
    return add_area(world, ball(500), transform, {}, {.monitors_bodies = false, .overrides = overrides});
}

TEST(Overrides, EachModeMixesWithHigherAndLowerAreasAndTheWorld) {
    const std::vector<std::pair<Override, float>> totals{{Override::disabled, 1101},
                                                         {Override::combine, 1111},
                                                         {Override::combine_replace, 11},
                                                         {Override::replace, 10},
                                                         {Override::replace_combine, 1110}};
    for (const auto& [mode, total] : totals) {
        World world;
        world.set_settings({.gravity = {.strength = 1000}, .linear_damp = 1000, .angular_damp = 1000});
        const auto add = [&](std::int32_t priority, Override how, float value) {
            add_field(world, {priority, how, {.strength = value}, how, value, how, value});
        };
        add(-5, Override::combine, 100);
        add(7, Override::combine, 1);
        add(0, mode, 10);
        const ObjectId body = add_rigid(world, ball(1), {});
        run(world, 2);

        EXPECT_EQ(world.environment(body)->gravity, (Vec2{0, total}));
        EXPECT_EQ(world.environment(body)->linear_damp, total);
        EXPECT_EQ(world.environment(body)->angular_damp, total);
    }
}

TEST(Overrides, OneStartsAndEndsInTheStepAfterTheOneThatSamplesIt) {
    World world = weightless_world();
    const ObjectId body = add_rigid(world, ball(1), {});
    ASSERT_TRUE(world.add_shape(body, {ball(2)}));
    const ObjectId wind = add_field(world, {.gravity_mode = Override::combine, .gravity = {{2, 0}, 30}});
    run(world, 1);
    EXPECT_EQ(speed(world, body), Vec2{});
    run(world, 1);
    EXPECT_TRUE(is_near(speed(world, body), {1, 0}, 1e-5F));

    shift(world, wind, {2000, 0});
    run(world, 3);
    EXPECT_TRUE(is_near(speed(world, body), {2, 0}, 1e-5F));
}

TEST(Overrides, OneEndsAtOnceWhenItsAreaIsDestroyed) {
    World world = weightless_world();
    const ObjectId body = add_rigid(world, ball(1), {});
    const ObjectId wind = add_field(world, {.gravity_mode = Override::combine, .gravity = {{2, 0}, 30}});
    run(world, 2);
    world.destroy(wind);
    run(world, 1);
    EXPECT_TRUE(is_near(speed(world, body), {1, 0}, 1e-5F));
}

TEST(Overrides, OfTwoWithOnePriorityTheLastEnteredWins) {
    for (const bool older_is_last : {false, true}) {
        World world;
        const ObjectId body = add_rigid(world, ball(1), {});
        const ObjectId older =
            add_field(world, {.gravity_mode = Override::replace, .gravity = {{1, 0}, 5}}, at(2000, 0));
        const ObjectId newer =
            add_field(world, {.gravity_mode = Override::replace, .gravity = {{1, 0}, 7}}, at(2000, 0));
        for (const ObjectId field : older_is_last ? Objects{newer, older} : Objects{older, newer}) {
            world.set_transform(field, {});
            run(world, 3);
        }
        for (int i = 0; i < 3; ++i) {
            run(world, 1);
            EXPECT_EQ(world.environment(body)->gravity.x, older_is_last ? 5 : 7);
        }
    }
}

TEST(Overrides, PointGravityPullsToAPointOfTheAreaAndFallsWithTheSquare) {
    World world = weightless_world();
    add_field(world, {.gravity_mode = Override::replace, .gravity = {{10, 0}, 400, true, 50}}, {{0, 1}, {-1, 0}, {}});
    const ObjectId outer = add_rigid(world, ball(1), at(100, 10));
    const ObjectId central = add_rigid(world, ball(1), at(0, 10));
    run(world, 2);

    EXPECT_TRUE(is_near(world.environment(outer)->gravity, {-100, 0}));
    EXPECT_EQ(world.environment(central)->gravity, Vec2{});
}

TEST(Overrides, AKinematicBodyIsToldTheGravityWhereItGoes) {
    World world;
    add_field(world, {.gravity_mode = Override::replace, .gravity = {{1, 0}, 5}});
    const ObjectId walker = add_kinematic(world, ball(1), at(1000, 0));
    run(world, 1);
    EXPECT_EQ(world.environment(walker)->gravity, (Vec2{0, gravity}));

    shift(world, walker, {-1000, 0});
    run(world, 1);
    EXPECT_EQ(world.environment(walker)->gravity, (Vec2{5, 0}));
}

}  // namespace
}  // namespace graze::test

#include "support/dice.hpp"
#include "support/fixtures.hpp"
#include "support/swarms.hpp"

namespace graze::test {
namespace {

/// With the nearest neighbour, as a share of the diameter.
float mean_overlap(const Places& places, float radius) {
    float sum = 0;
    for (const Vec2& own : places) {
        float nearest = 4 * radius * radius;
        for (const Vec2& other : places) {
            nearest = &other != &own ? lesser(length_squared(other - own), nearest) : nearest;
        }
        sum += 1 - std::sqrt(nearest) / (2 * radius);
    }
    return sum / static_cast<float>(places.size());
}

void expect_calm(World& world, SwarmId crowd, float seconds = tick) {
    constexpr int steps = 20;
    Places before = places_of(world, crowd);
    float moved = 0;
    for (int step = 0; step < steps; ++step) {
        world.step(seconds);
        const Places after = places_of(world, crowd);
        for (std::size_t member = 0; member < after.size(); ++member) {
            moved += length(after[member] - before[member]);
        }
        before = after;
    }
    EXPECT_LT(moved / steps / static_cast<float>(before.size()), 0.2F);
    EXPECT_LT(mean_overlap(before, world.crowd_settings(crowd)->radius), 0.15F);
}

int steps_until_all_arrive(World& world, SwarmId crowd, std::size_t count, int most = 1500) {
    int steps = 0;
    for (std::size_t arrived = 0; arrived < count && steps < most; ++steps) {
        world.step(tick);
        arrived += world.arrivals(crowd).size();
    }
    return steps;
}

TEST(Crowds, AJamIsCalmAtAnySizeSpeedAndTickRate) {
    struct Jam {
        int count;
        float radius, speed, rate;
    };
    for (const Jam jam : {Jam{2, 8, 80, 60}, Jam{3, 8, 250, 60}, Jam{7, 8, 80, 60}, Jam{200, 8, 80, 30},
                          Jam{100, 8, 80, 120}, Jam{100, 8, 1200, 60}, Jam{150, 32, 600, 60}, Jam{150, 3, 80, 60}}) {
        SCOPED_TRACE(testing::Message() << jam.count << " of radius " << jam.radius << " at " << jam.speed);
        World world;
        const SwarmId crowd = add_crowd(world, {.radius = jam.radius, .speed = jam.speed, .target = Vec2{}},
                                        sunflower(jam.count, 2.5F * jam.radius));
        for (int step = 0; step < static_cast<int>(8 * jam.rate); ++step) {
            world.step(1 / jam.rate);
        }
        expect_calm(world, crowd, 1 / jam.rate);
        EXPECT_LT(furthest_from(places_of(world, crowd), {}),
                  1.4F * jam.radius * std::sqrt(static_cast<float>(jam.count)));
    }
}

TEST(Crowds, AJamThatIsSteeredIntoACornerIsCalm) {
    World world;
    add_fixed(world, outline({{0, 900}, {0, 0}, {900, 0}}), {});
    const SwarmId crowd = add_crowd(world, {}, block({50, 50}, 12, 12));
    world.set_velocities(crowd, ids_of(world, crowd), Places(144, {-150, -100}));
    run(world, 400);
    expect_calm(world, crowd);
}

TEST(Crowds, MembersMadeOnOneSpotComeApart) {
    for (const int count : {2, 20, 400}) {
        World world;
        const SwarmId crowd = add_crowd(world, {}, Places(static_cast<std::size_t>(count), {300, -70}));
        run(world, 200);
        expect_calm(world, crowd);
    }
}

TEST(Crowds, TwoBlocksThatMeetHeadOnPassEachOther) {
    for (const int side : {1, 8}) {
        World world;
        const SwarmId crowd = add_crowd(world, {}, block({-300, 0}, side, side));
        const Ids eastward = ids_of(world, crowd);
        ASSERT_TRUE(world.spawn(crowd, block({100, 0}, side, side)));
        world.set_velocities(crowd, ids_of(world, crowd), Places(2 * eastward.size(), {-80, 0}));
        world.set_velocities(crowd, eastward, Places(eastward.size(), {80, 0}));
        run(world, 450);
        for (const MemberId id : eastward) {
            EXPECT_GT(world.member(crowd, id)->position.x, 100);
        }
    }
}

TEST(Crowds, ThoseThatStandMakeWayAndAreNotCarriedAlong) {
    World world;
    const Places ranks = block({0, -64}, 8, 8, 16);
    const SwarmId crowd = add_crowd(world, {}, ranks);
    const Ids standers = ids_of(world, crowd);
    world.stop(crowd, standers);
    const MemberId walker = *world.spawn(crowd, Places{{-100, 0}});
    world.send(crowd, {&walker, 1}, {300, 0});

    EXPECT_LT(steps_until_all_arrive(world, crowd, 1), 360);
    EXPECT_TRUE(is_near(world.member(crowd, walker)->position, {300, 0}, 0.1F));
    for (std::size_t place = 0; place < ranks.size(); ++place) {
        EXPECT_TRUE(is_near(world.member(crowd, standers[place])->position, ranks[place], 48));
    }
}

TEST(Crowds, TheLighterGivesMore) {
    World world;
    const SwarmId light = add_crowd(world, {.weight = 1}, {{-2, 0}});
    const SwarmId heavy = add_crowd(world, {.weight = 3}, {{2, 0}});
    run(world, 60);
    EXPECT_TRUE(is_near(places_of(world, light)[0], {-11, 0}));
    EXPECT_TRUE(is_near(places_of(world, heavy)[0], {5, 0}));
}

TEST(Crowds, AllOfAnOrderGatherAtThePointAtAnySpeedAndFromBehindAWall) {
    for (const float speed : {80.0F, 160.0F, 400.0F, 2000.0F}) {
        World world;
        add_fixed(world, box(8, 150), at(-250, 0));
        const SwarmId crowd = add_crowd(world, {.speed = speed}, block({-500, -90}, 10, 10));
        world.send(crowd, ids_of(world, crowd), {});
        EXPECT_LT(steps_until_all_arrive(world, crowd, 100), 1500) << speed;
        EXPECT_LT(furthest_from(places_of(world, crowd), {}), 200) << speed;
    }
}

TEST(Crowds, ThoseThatHaveArrivedInADeadEndAreNotCrushed) {
    World world;
    add_fixed(world, outline({{-900, -32}, {12, -32}, {12, 32}, {-900, 32}}), {});
    const SwarmId crowd = add_crowd(world, {.speed = 120}, block({-700, -18}, 30, 3));
    world.send(crowd, ids_of(world, crowd), {});
    EXPECT_LT(steps_until_all_arrive(world, crowd, 90), 1500);
    expect_calm(world, crowd);
}

TEST(Crowds, OneSentIntoAMovableBodyArrivesAtItsEdge) {
    World world;
    add_kinematic(world, ball(40), {});
    const SwarmId crowd = add_crowd(world, {}, {{-100, 30}});
    world.send(crowd, ids_of(world, crowd), {});
    EXPECT_LT(steps_until_all_arrive(world, crowd, 1), 60);
}

TEST(Crowds, ADoorThatIsJustWideEnoughDoesNotJamForGood) {
    for (int round = 0; round < 8; ++round) {
        World world;
        add_fixed(world, box(8, 400), at(8, -400));
        add_fixed(world, box(8, 400), at(8, 432));
        const auto shift = static_cast<float>(round);
        const float radius = 12 + shift / 3;
        const SwarmId crowd = add_crowd(world, {.radius = radius, .path_cell = 16, .target = Vec2{600, 20 * shift}},
                                        block({-200, 13 * shift - 100}, 4, 5, 2.3F * radius));
        run(world, 2400);
        EXPECT_GT(std::ranges::min(places_of(world, crowd), {}, &Vec2::x).x, 16) << round;
    }
}

TEST(Crowds, AHeavyOneWadesIntoAJamOfLightOnes) {
    World world;
    add_crowd(world, {.target = Vec2{}}, sunflower(200, 9));
    const SwarmId boss = add_crowd(world, {.radius = 32, .weight = 50, .target = Vec2{}}, {{200, 0}});
    run(world, 900);
    EXPECT_LT(length(places_of(world, boss)[0]), 80);
}

TEST(Crowds, ASlideAlongTilesHasNoBumpsAndLosesNoSpeed) {
    World world;
    for (const Vec2 tile : block({0, 16}, 40, 1, 32)) {
        add_fixed(world, box(16, 16), Transform::at(tile));
    }
    const SwarmId crowd = add_crowd(world, {}, {{0, -8}});
    world.set_velocities(crowd, ids_of(world, crowd), Places{{240, 100}});
    for (int step = 1; step <= 200; ++step) {
        world.step(tick);
        ASSERT_TRUE(is_near(places_of(world, crowd)[0], {4 * static_cast<float>(step), -8}));
    }
}

TEST(Crowds, NothingTakesAMemberOutOfAPenOfAnyShape) {
    Dice dice(3);
    for (int round = 0; round < 12; ++round) {
        World world;
        const Vec2 middle = dice.within(round % 3 == 0 ? 200000 : 100);
        const Transform pen = Transform::at(middle, dice.between(-3, 3));
        const std::array<Shape, 4> sides{line({-120, 100}, {120, 100}), polygon({{-120, 100}, {120, 100}, {0, 100.2F}}),
                                         outline({{-120, 100}, {0, 100}, {120, 100}}),
                                         *Shape::world_boundary({0, -1}, -100)};
        for (std::size_t side = 0; side < 4; ++side) {
            add_fixed(world, sides[(side + round) % 4], pen * Transform::at({}, static_cast<float>(side) * pi / 2));
        }
        const CrowdSettings settings{.radius = dice.between(1, 12),
                                     .speed = dice.between(50, 3000),
                                     .path_cell = 0,
                                     .target = middle + dice.within(900)};
        const SwarmId crowd = add_crowd(world, settings, block(middle - Vec2{45, 45}, 10, 10, 10));
        for (int step = 0; step < 40; ++step) {
            if (step % 8 == 7) {
                const Vec2 from = middle + dice.within(100);
                world.push(crowd, ids_of(world, crowd), from, dice.between(100, 100000));
            }
            world.step(round % 2 == 0 ? tick : 0.1F);
            for (const Vec2 place : places_of(world, crowd)) {
                ASSERT_LT(extent_of(unrotated(pen.x, place - middle)), 100.2F - settings.radius) << round;
            }
        }
    }
}

TEST(Crowds, AThinBodySweepsMembersBeforeItAtAnySpeedButNotWhenTeleported) {
    for (const float stride : {1.0F, 5.0F, 40.0F, 120.0F, 1000.0F}) {
        World world;
        const ObjectId blade = add_kinematic(world, line({0, -500}, {0, 500}), at(-20, 0));
        const SwarmId crowd = add_crowd(world, {}, block({0, -50}, 4, 6));
        world.step(tick);
        while (position(world, blade).x < 200) {
            shift(world, blade, {stride, 0});
            world.step(tick);
        }
        for (const Vec2 place : places_of(world, crowd)) {
            EXPECT_EQ(place.x > position(world, blade).x, stride < 1000) << stride;
        }
    }
}

TEST(Crowds, ATurningBladeDoesNotPassThroughAMember) {
    World world;
    const ObjectId blade = add_kinematic(world, line({-400, 0}, {400, 0}), {});
    const SwarmId crowd = add_crowd(world, {.radius = 4}, {{100, 30}, {-60, -20}});
    for (int step = 0; step < 8; ++step) {
        const Transform turned = Transform::at({}, 0.2F * static_cast<float>(step));
        world.set_transform(blade, turned);
        world.step(tick);
        const Places places = places_of(world, crowd);
        ASSERT_GT(cross(turned.x, places[0]), 0) << step;
        ASSERT_LT(cross(turned.x, places[1]), 0) << step;
    }
}

TEST(Crowds, OneThatIsBuiltOverGetsOutOnItsOwnSideOfAFence) {
    World world;
    const SwarmId crowd = add_crowd(world, {}, block({-40, -40}, 5, 5, 20));
    add_fixed(world, line({49, -500}, {49, 500}), {});
    const ObjectId house = add_fixed(world, {}, {});
    for (const Vec2 room : block({-32, -32}, 3, 3, 32)) {
        ASSERT_TRUE(world.add_shape(house, {box(16, 16), Transform::at(room)}));
    }
    run(world, 120);
    for (const Vec2 place : places_of(world, crowd)) {
        EXPECT_GT(extent_of(place), 50);
        EXPECT_LT(place.x, 49);
    }
}

TEST(Crowds, ChaseEndsAnOrderAndADisabledCrowdWaits) {
    World world;
    const SwarmId crowd = add_crowd(world, {.speed = 60, .target = Vec2{-1000, 0}}, {{}});
    world.stop(crowd, ids_of(world, crowd));
    run(world, 10);
    world.chase(crowd, ids_of(world, crowd));
    run(world, 10);
    world.set_swarm_enabled(crowd, false);
    run(world, 10);
    const MemberState member = *world.member(crowd, ids_of(world, crowd)[0]);
    EXPECT_TRUE(is_near(member.position, {-10, 0}));
    EXPECT_EQ(member.heading, (Vec2{-1, 0}));
}

TEST(Limits, AFullCrowdRefusesMoreAndStillSteps) {
    World world;
    const SwarmId crowd = add_crowd(world, {}, Places(max_members));
    EXPECT_TRUE(fails_with(world.spawn(crowd, Places(1)), ErrorCode::limit_reached));
    EXPECT_TRUE(world.step(tick));
    EXPECT_EQ(*world.member_count(crowd), max_members);
    for (std::uint32_t swarms = 1; swarms < max_swarms; ++swarms) {
        ASSERT_TRUE(world.create_bullets({}));
    }
    EXPECT_TRUE(fails_with(world.create_crowd({}), ErrorCode::limit_reached));
}

}  // namespace
}  // namespace graze::test

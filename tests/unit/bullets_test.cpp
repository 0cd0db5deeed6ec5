#include "support/dice.hpp"
#include "support/fixtures.hpp"
#include "support/swarm_calls.hpp"

namespace graze::test {
namespace {

std::vector<BulletHit> hits_in(World& world, SwarmId bullets, int steps, float seconds = tick) {
    std::vector<BulletHit> hits;
    for (int step = 0; step < steps; ++step) {
        world.step(seconds);
        hits.insert(hits.end(), world.bullet_hits(bullets).begin(), world.bullet_hits(bullets).end());
    }
    return hits;
}

TEST(Bullets, NoneLeavesARoomOfTilesOrLosesSpeedInIt) {
    Dice dice(1);
    World world;
    for (const Vec2 tile : block({-112, -112}, 8, 8, 32)) {
        if (extent_of(tile) > 100) {
            add_fixed(world, box(16, 16), Transform::at(tile));
        }
    }
    const SwarmId bullets = *world.create_bullets({.lifetime = 0, .bounces = UINT32_MAX});
    for (int bullet = 0; bullet < 100; ++bullet) {
        const Vec2 from = dice.within(80);
        fire_one(world, bullets, from, dice.within(bullet % 2 == 0 ? 400 : 50000));
    }
    for (const BulletHit& hit : hits_in(world, bullets, 40)) {
        ASSERT_NEAR(extent_of(hit.position), 92, 0.01);
        ASSERT_NEAR(extent_of(hit.normal), 1, 0.001) << "a seam gave a slanted normal";
    }
    EXPECT_EQ(*world.member_count(bullets), 100U);
}

TEST(Bullets, AFastBodyHitsABulletThatItWouldJumpOver) {
    World world;
    const ObjectId runner = add_kinematic(world, ball(5), at(-50, 0));
    const SwarmId bullets = *world.create_bullets({.lifetime = 0});
    fire_one(world, bullets, {}, {});
    world.step(tick);
    shift(world, runner, {100, 0});
    const std::vector<BulletHit> hits = hits_in(world, bullets, 1);
    ASSERT_EQ(hits.size(), 1U);
    EXPECT_EQ(hits[0].shape.object, runner);
    EXPECT_TRUE(is_near(hits[0].normal, {1, 0}));
}

TEST(Bullets, AMovingWallBatsABulletAwayOnce) {
    World world;
    const ObjectId bat = add_kinematic(world, box(1, 50), at(-30, 0));
    set(world, bat, &BodySettings::is_wall, true);
    const SwarmId bullets = *world.create_bullets({.bounces = 5});
    const MemberId id = fire_one(world, bullets, {}, {-60, 0});
    std::size_t hits = 0;
    for (int step = 0; step < 20; ++step) {
        shift(world, bat, {10, 0});
        hits += hits_in(world, bullets, 1).size();
    }
    const MemberState bullet = *world.member(bullets, id);
    EXPECT_EQ(hits, 1U);
    EXPECT_TRUE(is_near(bullet.position - bullet.last_position, {21, 0}));
}

TEST(Bullets, OneFiredAwayFromAWallThatItTouchesUsesOneBounce) {
    World world;
    add_floor(world);
    const SwarmId bullets = *world.create_bullets({.bounces = 1});
    const MemberId id = fire_one(world, bullets, {0, -1}, {0, -30});
    EXPECT_EQ(hits_in(world, bullets, 60).size(), 1U);
    EXPECT_TRUE(is_near(world.member(bullets, id)->position, {0, -31}));
}

TEST(Bullets, FlightAndRangeDoNotDependOnTheTickRate) {
    for (const int rate : {10, 30, 60, 240}) {
        World world;
        add_fixed(world, line({106, -900}, {106, 900}), {});
        const SwarmId bullets = *world.create_bullets({.lifetime = 1.01F, .gravity = {0, 300}});
        const MemberId id = fire_one(world, bullets, {}, {100, 0});
        const float seconds = 1 / static_cast<float>(rate);
        EXPECT_TRUE(hits_in(world, bullets, rate, seconds).empty());
        EXPECT_TRUE(is_near(world.member(bullets, id)->position, {100, 150}));
        EXPECT_TRUE(hits_in(world, bullets, rate, seconds).empty()) << rate;
        EXPECT_EQ(*world.member_count(bullets), 0U);
    }
}

TEST(Bullets, OneThatBouncesUnderGravityKeepsItsHeight) {
    for (const int rate : {30, 60, 120}) {
        World world;
        add_floor(world);
        const SwarmId bullets = *world.create_bullets({.lifetime = 0, .bounces = 99, .gravity = {0, 980}});
        const MemberId id = fire_one(world, bullets, {0, -104}, {});
        float top = 0;
        for (int step = 0; step < 10 * rate; ++step) {
            world.step(1 / static_cast<float>(rate));
            top = step > 8 * rate ? lesser(world.member(bullets, id)->position.y, top) : 0;
        }
        EXPECT_NEAR(top, -104, 2) << rate;
    }
}

TEST(Bullets, BrakingStopsABulletAndDoesNotTurnItRound) {
    World world;
    const SwarmId bullets = *world.create_bullets({.acceleration = -200});
    const MemberId id = fire_one(world, bullets, {}, {0, 100});
    run(world, 90);
    EXPECT_TRUE(is_near(world.member(bullets, id)->position, {0, 25}));
    EXPECT_TRUE(is_near(world.member(bullets, id)->heading, {0, 1}));
}

TEST(Bullets, WhatOneHasPiercedIsRememberedWhileOthersComeAndGo) {
    World world;
    add_crowd(world, {.radius = 100, .filter = {1, 0}}, {{}, {10, 0}});
    const SwarmId bullets = *world.create_bullets({.lifetime = 0, .pierce = 5});
    fire_one(world, bullets, {}, {});
    for (int round = 0; round < 20; ++round) {
        const MemberId passing = fire_one(world, bullets, {}, {});
        EXPECT_EQ(hits_in(world, bullets, 2).size(), round == 0 ? 4U : 2U);
        world.remove_members(bullets, {&passing, 1});
    }
}

TEST(Swarms, RestoringMotionKeepsThePresentSwarmsAndGivesThemTheSavedMembers) {
    World world;
    const SwarmId kept = add_crowd(world, {}, {{1, 2}, {50, 2}});
    const SwarmId ended = add_crowd(world, {}, {{90, 0}});
    const Ids saved = ids_of(world, kept);
    world.set_rows(kept, saved, 3);
    Snapshot snapshot;
    world.save(snapshot);
    world.clear_members(kept);
    world.set_crowd_settings(kept, {.speed = 5});
    world.destroy_swarm(ended);
    const SwarmId later = add_crowd(world, {}, {{}});
    const MemberId undone = ids_of(world, later)[0];

    ASSERT_TRUE(world.restore(snapshot, Restore::motion));
    EXPECT_EQ(ids_of(world, kept), saved);
    EXPECT_EQ(world.member(kept, saved[1])->row, 3U);
    EXPECT_EQ(world.crowd_settings(kept)->speed, 5);
    EXPECT_TRUE(fails_with(world.member_count(ended), ErrorCode::unknown_id));
    EXPECT_EQ(*world.member_count(later), 0U);
    EXPECT_EQ(*world.spawn(later, Places(1)), undone);

    ASSERT_TRUE(world.restore(snapshot));
    EXPECT_EQ(*world.member_count(ended), 1U);
    EXPECT_TRUE(fails_with(world.member_count(later), ErrorCode::unknown_id));
}

TEST(Swarms, BadInputIsRefusedAndChangesNothing) {
    World world;
    const SwarmId crowd = add_crowd(world, {}, {{}, {40, 0}});
    const SwarmId bullets = *world.create_bullets({});
    const Ids ids = ids_of(world, crowd);
    const Places spoilt{{1, 1}, {not_a_number, 0}};
    const std::uint64_t before = fingerprint(world);
    Ids found;
    for (const Status& status :
         {Status(world.spawn(crowd, spoilt)), Status(world.fire(bullets, Places(2), spoilt)),
          world.set_velocities(crowd, ids, spoilt), world.send(crowd, ids, spoilt[1]),
          world.push(crowd, ids, {}, infinity), world.set_colors(crowd, ids, {not_a_number}),
          world.set_crowd_settings(crowd, {.target = spoilt[1]}),
          world.set_bullet_settings(bullets, {.gravity = spoilt[1]}), world.find_nearest(crowd, spoilt, 1, 0, found),
          world.find_in_circle(crowd, {}, infinity, found)}) {
        EXPECT_TRUE(fails_with(status, ErrorCode::not_finite));
    }
    for (const Status& status :
         {Status(world.create_crowd({.radius = 0})), world.set_crowd_settings(crowd, {.weight = 0}),
          world.set_crowd_settings(crowd, {.path_cell = -1}), world.set_bullet_settings(bullets, {.pierce = 0}),
          world.find_in_circle(crowd, {}, -1, found), world.pick_members(crowd, {}, Places(2), found)}) {
        EXPECT_TRUE(fails_with(status, ErrorCode::out_of_range));
    }
    EXPECT_TRUE(fails_with(world.fire(bullets, Places(2), Places(1)), ErrorCode::size_mismatch));
    EXPECT_TRUE(fails_with(world.stop(bullets, ids), ErrorCode::wrong_kind));
    EXPECT_TRUE(fails_with(world.clear_members({}), ErrorCode::unknown_id));
    EXPECT_EQ(fingerprint(world), before);
}

TEST(Swarms, RandomCallsKeepTheStateSoundAndGiveTheSameBitsWithoutSimd) {
    for (std::uint64_t seed = 1; seed <= 30; ++seed) {
        SwarmCalls wide(Dice(seed), {.threads = 1});
        SwarmCalls plain(Dice(seed), {Simd::scalar, 1});
        for (int call = 0; call < 120; ++call) {
            wide.call();
            plain.call();
        }
        EXPECT_EQ(wide.history(), plain.history()) << seed;
    }
}

}  // namespace
}  // namespace graze::test

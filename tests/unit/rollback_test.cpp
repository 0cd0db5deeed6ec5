#include <random>

#include "support/fixtures.hpp"
#include "support/scenes.hpp"

namespace graze::test {
namespace {

Snapshot saved(const World& world) {
    Snapshot snapshot;
    world.save(snapshot);
    return snapshot;
}

std::uint64_t play(const Scene& scene, World& world, Game& game, std::uint32_t frames) {
    for (std::uint32_t i = 0; i < frames; ++i) {
        scene.play_frame(world, game);
    }
    return game.digest.value();
}

TEST(Rewind, EachSceneReplaysAlikeFromRandomFramesAndEndsAsIfNeverRewound) {
    Dice dice(3);
    for (const Scene& scene : scenes) {
        World world;
        Game game;
        Snapshot snapshot;
        scene.build(world, game);
        while (game.frame < scene.frames) {
            world.save(snapshot);
            const Game saved_game = game;
            const std::uint32_t frames = 1 + dice.below(scene.frames - game.frame);
            const std::uint64_t first = play(scene, world, game, frames);
            play(scene, world, game, dice.below(3));

            ASSERT_TRUE(world.restore(snapshot));
            game = saved_game;
            ASSERT_EQ(play(scene, world, game, frames), first) << scene.name << " from frame " << saved_game.frame;
        }
        EXPECT_EQ(game.digest.value(), scene.hash({})) << scene.name;
    }
}

TEST(Snapshots, RestoringEverythingUndoesCreationAndDestructionIdsIncluded) {
    World world;
    const ObjectId old = add_rigid(world, ball(5), {});
    const JointId joint = *world.create_joint({.body_a = old});
    const Snapshot snapshot = saved(world);
    const std::uint64_t hash = world.hash();
    world.destroy(old);
    world.set_settings({.linear_damp = 5});
    const ObjectId fresh = add_area(world, ball(5), {});
    run(world, 2);

    ASSERT_TRUE(world.restore(snapshot));

    EXPECT_EQ(world.hash(), hash);
    EXPECT_EQ(world.settings(), WorldSettings{});
    EXPECT_EQ(objects_at(world, {}, {.areas = true}), Objects{old});
    EXPECT_TRUE(world.joint(joint));
    world.destroy(old);
    EXPECT_EQ(add_area(world, ball(5), {}), fresh);
}

TEST(Snapshots, RestoringMotionLeavesCreationDestructionAndSettingsAlone) {
    World world;
    const ObjectId kept = add_rigid(world, ball(5), {}, {60, 0});
    const ObjectId lost = add_rigid(world, ball(5), at(100, 0));
    const Snapshot snapshot = saved(world);
    world.destroy(lost);
    world.set_filter(kept, {4, 4});
    world.set_shape(kept, 0, {ball(50)});
    run(world, 10);
    const ObjectId fresh = add_rigid(world, ball(5), at(300, 0));

    ASSERT_TRUE(world.restore(snapshot, Restore::motion));

    EXPECT_EQ(speed(world, kept), (Vec2{60, 0}));
    EXPECT_EQ(objects_at(world, {0, -49}, {.mask = 4}), Objects{kept});
    EXPECT_EQ(objects_at(world, {300, 0}), Objects{fresh});
    EXPECT_FALSE(world.exists(lost));
}

class EitherRestore : public ::testing::TestWithParam<Restore> {};

INSTANTIATE_TEST_SUITE_P(Snapshots, EitherRestore, ::testing::Values(Restore::everything, Restore::motion));

TEST_P(EitherRestore, ReplaysContactsJointsAndSleepAlikeAnyNumberOfTimes) {
    World world;
    Dice dice(1);
    add_floor(world);
    Objects crates(40);
    for (std::size_t i = 0; i < crates.size(); ++i) {
        const Vec2 place = grid_place(static_cast<int>(i), 10, 23) + dice.within(1) - Vec2{0, 12};
        crates[i] = add_rigid(world, box(10, 10), Transform::at(place), {}, {.max_contacts = 2});
    }
    ASSERT_TRUE(world.create_joint({.body_a = crates[38], .body_b = crates[39], .anchor_a = {23, 0}}));
    add_area(world, ball(40), at(100, -100));
    const auto digest_of_steps = [&] {
        Digest digest;
        for (int i = 0; i < 80; ++i) {
            world.apply_impulse(crates[0], {{i == 60 ? 300.0F : 0.0F, 0}});
            run(world, 1);
            digest.add_step(world);
        }
        return digest.value();
    };
    run(world, 12);
    const Snapshot snapshot = saved(world);
    const std::uint64_t first = digest_of_steps();
    for (int i = 0; i < 2; ++i) {
        ASSERT_TRUE(world.restore(snapshot, GetParam()));
        EXPECT_EQ(digest_of_steps(), first);
    }
}

TEST_P(EitherRestore, GivesTheEventsThatLeadBackToTheSavedOverlaps) {
    World world;
    const Objects cast{add_area(world, ball(5), {}), add_fixed(world, ball(5), {}),
                       add_fixed(world, ball(5), at(50, 0))};
    run(world, 1);
    const Snapshot snapshot = saved(world);
    shift(world, cast[0], {50, 0});
    run(world, 1);

    ASSERT_TRUE(world.restore(snapshot, GetParam()));
    EXPECT_EQ(events(world, cast), (Log{"+a0 b0!", "-a0 c0!"}));
    EXPECT_EQ(next_events(world, cast), Log{});
}

TEST_P(EitherRestore, BringsBackPendingForcesAndTargetsAndListsTheBodiesThatChanged) {
    World world = weightless_world();
    const ObjectId body = add_rigid(world, ball(5), {});
    const ObjectId lift = add_kinematic(world, ball(5), at(100, 0));
    world.apply_force(body, {{600, 0}});
    shift(world, lift, {0, 3});
    const Snapshot snapshot = saved(world);
    run(world, 5);

    ASSERT_TRUE(world.restore(snapshot, GetParam()));
    ASSERT_EQ(world.body_events().size(), 1U);
    EXPECT_EQ(world.body_events()[0].body, body);
    run(world, 1);
    EXPECT_TRUE(is_near(speed(world, body), {10, 0}));
    EXPECT_TRUE(is_near(speed(world, lift), {0, 180}));
}

TEST_P(EitherRestore, BringsBackASuspendedBodyWithItsVelocity) {
    World world = weightless_world();
    const ObjectId body = add_rigid(world, ball(5), {}, {60, 0});
    world.suspend(body);
    const Snapshot snapshot = saved(world);
    world.set_velocity(body, {{0, 90}});
    run(world, 5);

    ASSERT_TRUE(world.restore(snapshot, GetParam()));
    EXPECT_TRUE(*world.is_sleeping(body));
    world.set_sleeping(body, false);
    run(world, 1);
    EXPECT_TRUE(is_near(position(world, body), {1, 0}));
}

TEST_P(EitherRestore, ReplaysAThrottledMotorAMirroredBodyAndTiedFieldsAlike) {
    World world;
    const ObjectId wheel = add_rigid(world, ball(5), at(0, 900), {}, {.inertia = 1e5F});
    ASSERT_TRUE(world.create_joint({.body_a = wheel,
                                    .anchor_b = {0, 900},
                                    .pin = {.motor_enabled = true, .motor_speed = 30, .motor_throttles = true}}));
    const ObjectId body = add_rigid(world, polygon({{0, 0}, {9, 0}, {0, 5}}), {});
    const auto add_field = [&](Vec2 direction, const Transform& place) {
        return add_area(world, ball(200), place, {}, {.overrides = {0, Override::replace, {direction, 50}}});
    };
    const ObjectId last_entered = add_field({1, 0}, at(900, 0));
    add_field({0, 1}, {});
    run(world, 3);
    world.set_transform(last_entered, {});
    run(world, 3);
    world.set_transform(body, {{-1, 0}, {0, 1}, {}});
    const Snapshot snapshot = saved(world);
    run(world, 10);
    const std::uint64_t first = world.hash();
    world.set_transform(last_entered, at(900, 0));
    run(world, 3);

    ASSERT_TRUE(world.restore(snapshot, GetParam()));
    run(world, 10);
    EXPECT_EQ(world.hash(), first);
}

TEST_P(EitherRestore, OnlyAFullOneUndoesTheSettingsAndOverlapsFollowThem) {
    World world;
    const Objects cast{add_area(world, ball(5), {}, {}, {.monitorable = false}), add_fixed(world, ball(5), {})};
    JointDef def{.body_a = add_rigid(world, {}, {})};
    const JointId joint = *world.create_joint(def);
    run(world, 1);
    const Snapshot snapshot = saved(world);
    const WorldSettings changed{.slowest_bounce = 5, .fastest_push_out = 70, .unmonitorable_areas_see_fixed = false};
    def.pin.motor_throttles = true;
    ASSERT_TRUE(world.set_settings(changed) && world.set_joint(joint, def));
    ASSERT_EQ(next_events(world, cast), Log{"-a0 b0!"});

    ASSERT_TRUE(world.restore(snapshot, GetParam()));
    const bool undone = GetParam() == Restore::everything;
    EXPECT_EQ(world.settings(), undone ? WorldSettings{} : changed);
    EXPECT_NE(world.joint(joint)->pin.motor_throttles, undone);
    EXPECT_EQ(events(world, cast), Log{"+a0 b0!"});
    EXPECT_EQ(next_events(world, cast), undone ? Log{} : Log{"-a0 b0!"});
}

TEST_P(EitherRestore, RefusesAnEmptySnapshotAndAnotherWorlds) {
    World world;
    const ObjectId body = add_rigid(world, ball(5), {});
    EXPECT_FALSE(world.restore({}, GetParam()));
    EXPECT_FALSE(world.restore(saved(World()), GetParam()));
    EXPECT_TRUE(world.exists(body));
}

TEST(Snapshots, ThoseOfAbandonedFuturesCanBeRestoredInAnyOrder) {
    World world;
    add_floor(world);
    std::mt19937 dice(3);
    std::vector<std::pair<Snapshot, std::vector<std::uint8_t>>> saved;
    for (int turn = 0; turn < 150; ++turn) {
        add_rigid(world, ball(5), at(static_cast<float>(dice() % 200), -30));
        run(world, 3);
        world.save(saved.emplace_back(Snapshot{}, world.to_bytes()).first);
        if (dice() % 3 == 0) {
            const auto& [snapshot, bytes] = saved[dice() % saved.size()];
            ASSERT_TRUE(world.restore(snapshot));
            ASSERT_EQ(world.to_bytes(), bytes) << "turn " << turn;
        }
    }
}

TEST(Snapshots, SavingAgainLeavesACopyAsItWas) {
    World world;
    const ObjectId body = add_rigid(world, ball(5), {});
    Snapshot snapshot;
    EXPECT_EQ(snapshot.bytes(), 0U);
    world.save(snapshot);
    const Snapshot copy = snapshot;
    run(world, 5);
    world.save(snapshot);

    ASSERT_TRUE(world.restore(copy));
    EXPECT_EQ(position(world, body), Vec2{});
    EXPECT_GT(copy.bytes(), 0U);
}

TEST(Hash, TellsStatesApartAndIgnoresUserData) {
    const auto hash_of = [](const BodyDef& def) {
        World world;
        EXPECT_TRUE(world.create_body(def));
        return world.hash();
    };
    EXPECT_EQ(hash_of({.shape = ball(5)}), hash_of({.shape = ball(5), .user_data = 9}));
    EXPECT_NE(hash_of({}), hash_of({.transform = at(1e-6F, 0)}));
    EXPECT_NE(hash_of({}), hash_of({.velocity = {{}, 1e-6F}}));
}

}  // namespace
}  // namespace graze::test

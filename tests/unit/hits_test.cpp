#include "support/fixtures.hpp"

namespace graze::test {
namespace {

bool lists(const World& world, ObjectId body, ObjectId other) {
    return std::ranges::any_of(contacts(world, body),
                               [&](const ContactPoint& point) { return point.other.object == other; });
}

TEST(Hits, ASlowBodyIsNeitherStoppedNorReportedAcrossAGap) {
    World world = weightless_world();
    add_floor(world);
    const ObjectId body = add_rigid(world, ball(5), at(0, -5.9F), {0, 6}, {.max_contacts = 1});
    run(world, 8);
    EXPECT_EQ(speed(world, body), (Vec2{0, 6}));
    EXPECT_TRUE(contacts(world, body).empty());
    run(world, 4);
    EXPECT_TRUE(is_near(speed(world, body), {}));
}

TEST(Hits, OneTakesThePlaceOfARestingContactInAFullList) {
    for (const auto& [shape, places] : {std::pair{ball(16), 1U}, {box(16, 16), 2U}}) {
        for (const float bounce : {0.0F, 0.5F}) {
            World world;
            const ObjectId floor = add_floor(world);
            const ObjectId wall = add_fixed(world, box(20, 100), at(151, -101));
            const ObjectId body = add_rigid(world, shape, at(0, -16), {300, 0},
                                            {.friction = 0, .bounce = bounce, .max_contacts = places});
            run(world, 10);
            ASSERT_EQ(contacts(world, body).size(), places);
            ASSERT_TRUE(lists(world, body, floor));
            for (int i = 0; i < 60 && speed(world, body).x > 100; ++i) {
                run(world, 1);
            }
            EXPECT_TRUE(lists(world, body, wall)) << places << " places, bounce " << bounce;
        }
    }
}

TEST(Hits, RestingContactsDoNotTakeTurnsInAFullList) {
    World world;
    const ObjectId left = add_fixed(world, box(8, 8), at(-12, 8));
    add_fixed(world, box(8, 8), at(12, 8));
    const ObjectId plank = add_rigid(world, box(16, 4), at(0, -4), {}, {.max_contacts = 1, .can_sleep = false});
    run(world, 10);
    const bool lists_left = lists(world, plank, left);
    for (int i = 0; i < 60; ++i) {
        run(world, 1);
        ASSERT_EQ(contacts(world, plank).size(), 1U);
        ASSERT_EQ(lists(world, plank, left), lists_left) << "step " << i;
    }
}

TEST(Hits, ABulletListsTheWallAndNotWhatStandsBehindIt) {
    for (const bool continuous : {false, true}) {
        for (int lane = 0; lane < 40; ++lane) {
            World world = weightless_world();
            const ObjectId enemy = add_kinematic(world, box(10, 20), at(214.1F, 0));
            const ObjectId wall = add_fixed(world, box(2, 100), at(202, 0));
            const ObjectId bullet = add_rigid(world, ball(3), at(-0.85F * static_cast<float>(lane), 0), {2000, 0},
                                              {.max_contacts = 4, .continuous = continuous});
            bool heard_wall = false;
            for (int i = 0; i < 12; ++i) {
                run(world, 1);
                heard_wall = heard_wall || lists(world, bullet, wall);
                ASSERT_FALSE(lists(world, bullet, enemy)) << "lane " << lane;
            }
            EXPECT_TRUE(heard_wall) << "lane " << lane;
        }
    }
}

TEST(Hits, ABodyUnderGravityBouncesOnlyFromTheSlowestBounceOn) {
    struct Case {
        float slowest_bounce, approach;
        bool bounces;
    };
    for (const Case hit : {Case{30, 25, false}, {30, 35, true}, {0, 25, true}, {100, 90, false}}) {
        World world = undamped_world();
        set(world, &WorldSettings::slowest_bounce, hit.slowest_bounce);
        add_floor(world);
        const ObjectId body = add_rigid(world, ball(5), at(0, -4.9F), {0, hit.approach}, {.bounce = 1});
        run(world, 1);
        EXPECT_NEAR(speed(world, body).y, hit.bounces ? -hit.approach : 0, 0.1) << hit.slowest_bounce;
    }
}

}  // namespace
}  // namespace graze::test

// The C++ snippets of docs/library.md and docs/layers-and-areas.md, with checks of what those pages say they do.

#include <gtest/gtest.h>

#include <graze/graze.hpp>
#include <iostream>
#include <vector>

namespace {

constexpr float tick = 1.0F / 60;

class Manual : public ::testing::Test {
protected:
    graze::World world;

    const graze::ObjectId floor = *world.create_body({
        .transform = graze::Transform::at({0, 110}),
        .shape = *graze::Shape::rectangle({500, 10}),
        .settings = {.mode = graze::BodyMode::fixed},
    });
    const graze::ObjectId crate = *world.create_body({
        .shape = *graze::Shape::rectangle({10, 10}),
        .settings = {.mass = 2, .bounce = 0.2F, .max_contacts = 4},
        .user_data = 42,
    });
};

TEST_F(Manual, AnErrorNamesItsCall) {
    ::testing::internal::CaptureStderr();
    const graze::Result<graze::Shape> wheel = graze::Shape::circle(-1);
    if (!wheel) {
        std::cerr << wheel.error().message() << '\n';
    }
    EXPECT_EQ(::testing::internal::GetCapturedStderr().find("circle: "), 0U);
}

TEST_F(Manual, TheCrateIsDrawnUntilItSleepsOnTheFloor) {
    graze::Transform drawn;
    const auto draw = [&](std::uint64_t, const graze::Transform& transform) { drawn = transform; };
    for (int frame = 0; frame < 120; ++frame) {
        world.step(tick);
        for (const graze::BodyEvent& event : world.body_events()) {
            draw(event.user_data, *world.transform(event.body));
        }
    }
    EXPECT_NEAR(drawn.origin.y, 90, 0.6);
    EXPECT_TRUE(world.body_events().empty());
}

TEST_F(Manual, ARayLeavesTheCrateOut) {
    graze::Vec2 landing;
    const auto land_at = [&](graze::Vec2 place) { landing = place; };
    const graze::QueryFilter not_the_crate{
        .accept = [](graze::ObjectId, std::uint64_t user_data) { return user_data != 42; },
    };
    if (const auto ground = world.cast_ray({.from = {0, -50}, .to = {0, 500}}, not_the_crate)) {
        land_at(ground->position);
    }
    EXPECT_NEAR(landing.y, 100, 0.01);
}

TEST_F(Manual, TheHandlerPrintsAnErrorThatNobodyLooksAt) {
    ::testing::internal::CaptureStderr();
    graze::set_error_handler([](const graze::Error& error) { std::cerr << error.message() << '\n'; });
    world.step(-1);
    graze::set_error_handler(nullptr);
    EXPECT_EQ(::testing::internal::GetCapturedStderr().find("step: "), 0U);
}

TEST_F(Manual, TheIceHasItsOwnFriction) {
    // clang-format off
    const graze::Result<std::uint32_t> ice = world.add_shape(floor, {
        .shape = *graze::Shape::rectangle({100, 10}),
        .transform = graze::Transform::at({600, 0}),
        .material = graze::Material{.friction = 0},
    });
    // clang-format on
    EXPECT_EQ(world.shape(floor, *ice)->material, (graze::Material{0, 0}));
}

TEST_F(Manual, GravityInMetres) {
    world.set_settings(graze::WorldSettings::for_pixel_size(0.01F));
    EXPECT_FLOAT_EQ(world.settings().gravity.strength, 9.8F);
}

TEST_F(Manual, TheCrateThudsOnce) {
    std::vector<float> thuds;
    const auto play_thud = [&](graze::Vec2, float impulse) { thuds.push_back(impulse); };
    world.set_settings({.all_contact_events = true});
    for (int frame = 0; frame < 90; ++frame) {
        world.step(tick);
        for (const graze::ContactEvent& event : world.contact_events()) {
            if (event.began && event.speed > 100) {
                play_thud(event.position, event.impulse);
            }
        }
    }
    EXPECT_EQ(thuds.size(), 1U);
}

TEST_F(Manual, TheRopeCatchesTheCrate) {
    const graze::JointId rope = *world.create_joint({
        .kind = graze::JointKind::rope,
        .body_b = crate,
        .anchor_a = {0, -40},
        .rope = {.max_length = 60},
        .break_force = 50'000,
    });
    for (int frame = 0; frame < 60; ++frame) {
        world.step(tick);
    }
    EXPECT_NEAR(world.joint_status(rope)->force.y, -2 * 980, 20);
}

TEST_F(Manual, TheHeroLandsAndJumps) {
    graze::Character hero{.body = *world.create_body({
                              .transform = graze::Transform::at({-200, 80}),
                              .shape = *graze::Shape::capsule(8, 32),
                              .settings = {.mode = graze::BodyMode::kinematic},
                          })};
    for (int frame = 0; frame < 30; ++frame) {
        const float input = 1;
        const bool jump_pressed = frame == 29;

        hero.velocity = {200 * input, hero.velocity.y + 980 * tick};
        if (hero.contacts.on_floor && jump_pressed) {
            hero.velocity.y = -400;
        }
        graze::move_and_slide(world, hero, tick);
        world.step(tick);
    }
    EXPECT_EQ(hero.velocity, (graze::Vec2{200, -400}));
}

TEST_F(Manual, TheCrateHangsFromItsPin) {
    const graze::JointId hook = *world.create_joint({.body_a = crate, .anchor_a = {0, -10}, .anchor_b = {0, -10}});
    for (int frame = 0; frame < 30; ++frame) {
        world.step(tick);
    }
    EXPECT_NEAR(world.transform(world.joint(hook)->body_a)->origin.y, 0, 0.5);
}

TEST_F(Manual, ARestoreUndoesAStep) {
    const std::uint64_t hash = world.hash();
    graze::Snapshot snapshot;
    world.save(snapshot);
    world.step(tick);
    world.restore(snapshot);
    EXPECT_EQ(world.hash(), hash);
}

TEST_F(Manual, ASweptBulletHitsTheCrateFirstAndABlastFindsItAtOnce) {
    const graze::ObjectId bullet = *world.create_area({
        .transform = graze::Transform::at({-100, 0}),
        .shape = *graze::Shape::circle(2),
        .filter = {.layer = 0, .mask = 1},
        .settings = {.continuous = true},
    });
    world.step(tick);
    world.set_positions(std::vector{bullet}, std::vector<graze::Vec2>{{100, 0}});
    world.step(tick);

    std::vector<std::uint64_t> damaged;
    const auto damage = [&](std::uint64_t user_data) { damaged.push_back(user_data); };
    for (const graze::AreaEvent& event : world.area_events()) {
        if (event.entered && event.whole_object && world.exists(event.area.object)) {
            damage(event.visitor.user_data);
            world.destroy(event.area.object);
        }
    }
    EXPECT_EQ(damaged, std::vector<std::uint64_t>{42});

    const graze::ObjectId blast = *world.create_area({.shape = *graze::Shape::circle(50)});
    std::vector<graze::ObjectId> caught;
    world.area_overlaps(blast, caught);
    EXPECT_EQ(caught, std::vector{crate});
}

}  // namespace

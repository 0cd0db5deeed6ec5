#include "support/dice.hpp"
#include "support/fixtures.hpp"

namespace graze::test {
namespace {

using Events = std::vector<ContactEvent>;

Events heard_in(World& world, int steps, float seconds = tick) {
    Events heard;
    for (int step = 0; step < steps; ++step) {
        world.step(seconds);
        heard.insert(heard.end(), world.contact_events().begin(), world.contact_events().end());
    }
    return heard;
}

TEST(ContactEvents, AHitComesOnceWithItsSpeedAndImpulseFromAnyDistanceAndAtAnySpeed) {
    Dice dice(4);
    for (int attempt = 0; attempt < 200; ++attempt) {
        World world = weightless_world();
        const ObjectId floor = add_floor(world);
        const float fall = dice.between(100, 4000);
        const Shape shape = attempt % 2 == 0 ? ball(10) : box(10, 10);
        add_rigid(world, shape, at(7, dice.between(-90, -11)), {0, fall}, {.mass = 3, .contact_events = true});
        const Events heard = heard_in(world, 200, attempt % 3 == 0 ? 1.0F / 144 : tick);
        ASSERT_EQ(heard.size(), 1U) << attempt;
        EXPECT_TRUE(heard[0].began);
        EXPECT_TRUE(is_near(heard[0].position, {7, 0}, 2.6F));
        EXPECT_TRUE(is_near(heard[0].normal, {0, heard[0].a.object == floor ? -1.0F : 1.0F}));
        EXPECT_NEAR(heard[0].speed, fall, fall / 100) << attempt;
        EXPECT_NEAR(heard[0].impulse, 3 * fall, fall / 20) << attempt;
    }
}

TEST(ContactEvents, AStackDoesNotFlickerAndSleepEndsNothing) {
    World world;
    set(world, &WorldSettings::all_contact_events, true);
    add_floor(world);
    ObjectId top;
    for (int i = 0; i < 8; ++i) {
        top = add_rigid(world, box(15, 10), at(0, -10 - 20 * static_cast<float>(i)));
    }
    EXPECT_EQ(heard_in(world, 300).size(), 8U);
    ASSERT_TRUE(*world.is_sleeping(top));
    world.set_sleeping(top, false);
    EXPECT_EQ(heard_in(world, 60), Events{});
}

TEST(ContactEvents, EachWayToPartEndsTheContactOnce) {
    using Parting = void (*)(World&, ObjectId);
    for (const Parting part : std::initializer_list<Parting>{
             [](World&world, ObjectId body) { world.destroy(body); },
             [](World&world, ObjectId body) { world.set_enabled(body, false); },
             [](World&world, ObjectId body) { world.remove_shape(body, 0); },
             [](World&world, ObjectId body) {
                 world.set_filter(body, {0, 0});
             },
             [](World&world, ObjectId body) { world.set_transform(body, at(0, -900)); },
             [](World&world, ObjectId body) {
                 world.set_velocity(body, {{0, -900}});
             },
         }) {
        World world;
        add_floor(world);
        const ObjectId body = add_rigid(world, box(10, 10), at(0, -10), {}, {.contact_events = true});
        const Events began = heard_in(world, 60);
        ASSERT_EQ(began.size(), 1U);
        part(world, body);
        EXPECT_EQ(heard_in(world, 20), (Events{{began[0].a, began[0].b}}));
    }
}

TEST(ContactEvents, OnlyBodiesThatAskAreListedAndAReplayListsThemAgain) {
    World world;
    add_floor(world);
    add_rigid(world, ball(10), at(-100, -30));
    const ObjectId asker = add_rigid(world, ball(10), at(0, -30), {}, {.bounce = 0.6F, .contact_events = true});
    run(world, 14);
    Snapshot snapshot;
    world.save(snapshot);
    const Events first = heard_in(world, 60);
    ASSERT_GT(first.size(), 2U);
    for (const ContactEvent& event : first) {
        EXPECT_TRUE(event.a.object == asker || event.b.object == asker);
    }
    world.restore(snapshot);
    EXPECT_EQ(heard_in(world, 60), first);
}

}  // namespace
}  // namespace graze::test

/// Thousands of things in one area, in reach of one query, or behind one wall.

#include "api/inspect.hpp"
#include "support/dice.hpp"
#include "support/fixtures.hpp"

namespace graze::test {
namespace {

Objects add_crowd(World& world, Dice& dice, std::size_t count) {
    Objects crowd(count);
    std::ranges::generate(crowd, [&] { return add_kinematic(world, ball(2), Transform::at(dice.within(400))); });
    return crowd;
}

/// Enters less exits.
int net_entries(const World& world) {
    int count = 0;
    for (const AreaEvent& event : world.area_events()) {
        count += event.entered ? 1 : -1;
    }
    return count;
}

TEST(CrowdedAreas, KeepCountAsVisitorsComeGoAndAreRolledBack) {
    Dice dice(1);
    World world;
    const ObjectId zone = add_area(world, box(300, 300), {});
    Objects crowd = add_crowd(world, dice, 1500);
    int inside = 0;
    for (int round = 0; round < 12; ++round) {
        for (int edit = 0; edit < 600; ++edit) {
            ObjectId& member = dice.among(crowd);
            if (dice.one_in(4)) {
                world.destroy(std::exchange(member, add_crowd(world, dice, 1)[0]));
            } else {
                world.set_enabled(member, !dice.one_in(3));
                world.set_transform(member, Transform::at(dice.within(400)));
            }
        }
        ASSERT_EQ(validate(world), nullptr);
        Snapshot edited;
        world.save(edited);
        const std::uint64_t hash = world.hash();
        for (const bool rolls_back : {true, false}) {
            run(world, 1);
            inside += net_entries(world);
            Objects expected;
            world.area_overlaps(zone, expected);
            ASSERT_EQ(inside, static_cast<int>(expected.size()));
            if (rolls_back) {
                world.restore(edited);
                inside += net_entries(world);
                ASSERT_EQ(world.hash(), hash);
            }
        }
    }
    EXPECT_GT(inside, 300);
}

TEST(CappedQueries, GiveTheFirstOfWhatAnUncappedOneGives) {
    Dice dice(2);
    World world;
    for (const ObjectId member : add_crowd(world, dice, 800)) {
        for (std::uint32_t more = dice.one_in(100) ? 200 : dice.below(2); more > 0; --more) {
            EXPECT_TRUE(world.add_shape(member, {ball(150), Transform::at(dice.within(100))}));
        }
    }
    const auto has_odd_index = [](ObjectId object, std::uint64_t) { return object.index % 2 == 1; };
    for (const std::uint32_t cap : {0U, 1U, 2U, 7U, 32U, 5000U}) {
        const Vec2 point = dice.within(200);
        const auto ask = [&](std::uint32_t most) {
            std::array<std::vector<ShapeRef>, 2> found;
            const QueryFilter filter{.accept = has_odd_index, .max_results = most};
            world.intersect_point(point, filter, found[0]);
            world.intersect_shape({ball(200), Transform::at(point)}, filter, found[1]);
            return found;
        };
        auto expected = ask(UINT32_MAX);
        for (std::vector<ShapeRef>& all : expected) {
            ASSERT_GT(all.size(), 7U);
            all.resize(std::min<std::size_t>(all.size(), cap));
        }
        EXPECT_EQ(ask(cap), expected) << cap;
    }
}

World cave_of_tiles() {
    World world = weightless_world();
    const Shape tile = box(8, 8);
    for (float x = -640; x <= 640; x += 16) {
        for (float y = -640; y <= 640; y += 16) {
            if (std::max(std::abs(x), std::abs(y)) > 100) {
                add_fixed(world, tile, at(x, y));
            }
        }
    }
    return world;
}

TEST(Caves, StopFastDebrisAtAnyAngleWithFewContacts) {
    World world = cave_of_tiles();
    Dice dice(3);
    for (int chip = 0; chip < 100; ++chip) {
        const Vec2 velocity = Transform::at({}, dice.between(0, 7)).x * (chip % 2 == 0 ? 30000 : 9000);
        const ObjectId body =
            add_rigid(world, chip % 3 == 0 ? box(3, 2) : ball(3), Transform::at(dice.within(90)), velocity);
        for (int step = 0; step < 3; ++step) {
            run(world, 1);
            ASSERT_LT(std::max(std::abs(position(world, body).x), std::abs(position(world, body).y)), 105) << chip;
            ASSERT_LT(world.statistics().contact_pairs, 150U) << chip;
        }
        world.destroy(body);
    }
}

TEST(Caves, AWallThatABodyIsBuriedInDoesNotHideTheNext) {
    World world = weightless_world();
    add_fixed(world, box(1, 1), at(10, 0));
    add_fixed(world, box(4, 400), at(400, 0));
    const ObjectId body = add_rigid(world, ball(30), at(0, 0), {60000, 0});
    world.set_exception(body, add_fixed(world, box(1, 1), at(100, 0)), true);
    run(world, 2);
    EXPECT_LT(position(world, body).x, 400);
}

}  // namespace
}  // namespace graze::test

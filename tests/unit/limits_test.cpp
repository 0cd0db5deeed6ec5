#include "support/fixtures.hpp"
#include "support/heap.hpp"
#include "support/scenes.hpp"

namespace graze::test {
namespace {

/// A ball that falls through an area onto a floor, far from any crowd.
struct Bystander {
    explicit Bystander(World& in) : world(in) { add_fixed(world, box(100, 50), at(9000, 50)); }

    void expect_unharmed_by(int steps, ErrorCode outcome) {
        bool entered = false;
        for (int i = 0; i < steps; ++i) {
            EXPECT_EQ(world.step(tick).error().code, outcome);
            entered = entered || std::ranges::any_of(world.area_events(), [&](const AreaEvent& event) {
                          return event.area.object == area && event.visitor.object == body;
                      });
        }
        EXPECT_TRUE(entered);
        EXPECT_TRUE(is_near(position(world, body), {9000, -10}, 0.6F));
    }

    World& world;
    ObjectId body = add_rigid(world, ball(10), at(9000, -18), {0, 600});
    ObjectId area = add_area(world, box(50, 1), at(9000, -5));
};

void expect_crowd_to_be_survived(ObjectId (*add)(World&, const Shape&)) {
    World world;
    const Shape shape = ball(10);
    Objects crowd(50000);
    std::ranges::generate(crowd, [&] { return add(world, shape); });
    Bystander(world).expect_unharmed_by(3, ErrorCode::limit_reached);

    for (const ObjectId object : crowd) {
        ASSERT_TRUE(is_finite(*world.transform(object)));
        ASSERT_TRUE(world.destroy(object));
    }
    EXPECT_TRUE(world.step(tick));
}

TEST(Limits, FiftyThousandBodiesOnOneSpotGiveAnErrorAndHarmNoBystander) {
    expect_crowd_to_be_survived([](World& world, const Shape& shape) { return add_rigid(world, shape, {}); });
}

TEST(Limits, FiftyThousandAreasOnOneSpotGiveAnErrorAndHarmNoBystander) {
    expect_crowd_to_be_survived([](World& world, const Shape& shape) { return add_area(world, shape, {}); });
}

TEST(Limits, FiftyThousandOnOneSpotThatIgnoreEachOtherAreNoCrowd) {
    World world;
    const Shape shape = ball(10);
    for (int i = 0; i < 25000; ++i) {
        add_area(world, shape, {}, {2, 1});
        ASSERT_TRUE(world.create_body({.shape = shape, .filter = {2, 1}}));
    }
    Bystander(world).expect_unharmed_by(3, ErrorCode::none);
}

TEST(Limits, AMillionOverlapsAreAllReported) {
    World world;
    const Shape shape = ball(10);
    for (int i = 0; i < 1001; ++i) {
        add_area(world, shape, {});
    }
    run(world, 1);
    EXPECT_EQ(world.area_events().size(), 1001000U);
}

TEST(Limits, TooManyVerticesAreRefused) {
    const std::vector<Vec2> points(max_vertices + 2);
    EXPECT_TRUE(fails_with(Shape::convex(points), ErrorCode::limit_reached));
    EXPECT_TRUE(fails_with(Shape::concave(points), ErrorCode::limit_reached));
}

TEST(Limits, AShapeOfAHundredThousandVerticesCarriesABox) {
    std::vector<Vec2> ring(100000);
    for (std::size_t i = 0; i < ring.size(); ++i) {
        ring[i] = Transform::at({}, 2 * pi * static_cast<float>(i) / 100000).x * 5000;
    }
    for (const Shape& planet : {polygon(ring), outline(ring)}) {
        World world;
        add_fixed(world, planet, at(0, 5000));
        const ObjectId crate = add_rigid(world, box(10, 10), at(0, -20));
        run(world, 60);
        EXPECT_TRUE(is_near(position(world, crate), {0, -10}, 1));
    }
}

TEST(Limits, TooManyObjectsAreRefused) {
    World world;
    Result<ObjectId> last = world.create_area({});
    for (std::uint32_t count = 1; count <= max_objects && last; ++count) {
        const ObjectId before = *last;
        last = world.create_area({});
        ASSERT_TRUE(count < max_objects ? last.ok() : world.exists(before));
    }
    EXPECT_TRUE(fails_with(last, ErrorCode::limit_reached));
}

TEST(Limits, ABodyAtTheGreatestSpeedStaysWithinTheGreatestCoordinate) {
    World world = weightless_world();
    const ObjectId body = add_rigid(world, box(5, 5), at(max_magnitude, 0), {max_magnitude, -max_magnitude});
    world.set_constant_force(body, {{max_magnitude, 0}, max_magnitude});
    Bystander(world).expect_unharmed_by(200, ErrorCode::none);
    EXPECT_TRUE(is_finite(*world.transform(body)));
    EXPECT_TRUE(is_finite(speed(world, body)));
}

TEST(Limits, ABodyThatSwingsAboutADistantCentreStaysWithinTheGreatestCoordinate) {
    World world = weightless_world();
    const BodySettings settings{.center_of_mass = Vec2{max_magnitude, 0}};
    const ObjectId body = *world.create_body({.velocity = {{}, pi / tick}, .settings = settings});
    run(world, 1);
    EXPECT_EQ(position(world, body).x, max_magnitude);
}

/// Replaces one body or area in each step, with its own new shape and perhaps a joint and an exception.
void churn(World& world, Game& game, int steps) {
    for (int i = 0; i < steps; ++i) {
        const ObjectId other = game.dice.among(game.objects);
        ObjectId& object = game.dice.among(game.objects);
        const Transform pose = Transform::at(game.dice.within(40) - Vec2{0, 50});
        const Filter filter{game.dice.bits() | 1, game.dice.bits()};
        world.destroy(object);
        object = i % 2 == 0 ? add_area(world, ball(15), pose, filter)
                            : *world.create_body({pose, box(6, 6), filter, {}, {.max_contacts = 2}});
        if (i % 4 == 1) {
            static_cast<void>(world.create_joint({.kind = JointKind::spring, .body_a = object, .body_b = other}));
            world.set_exception(game.objects[0], object, true);
        }
        run(world, 1);
    }
}

TEST(Memory, AHundredThousandStepsOfChurnHoldItFlat) {
    const std::size_t at_start = bytes_in_use();
    World world;
    Game game;
    add_floor(world);
    game.objects.resize(16);
    churn(world, game, 10000);
    const std::size_t settled = bytes_in_use() - at_start;
    churn(world, game, 90000);

    // An array may yet double for a rare busy step, but a leak of one byte a step shows.
    EXPECT_LT(bytes_in_use() - at_start, settled + 80000);
}

TEST(Memory, ASteadyRingOfSnapshotsAllocatesNothing) {
#ifndef NDEBUG
    GTEST_SKIP() << "With assertions, each save is checked against a whole copy, which allocates.";
#endif
    World world;
    add_floor(world);
    for (int i = 0; i < 300; ++i) {
        add_rigid(world, box(5, 5), Transform::at(grid_place(i, 300, 12) - Vec2{0, 5}), {}, {.can_sleep = i % 3 == 0});
    }
    std::array<Snapshot, 8> ring;
    std::size_t before = 0;
    for (std::size_t tick = 0; tick < 200; ++tick) {
        before = tick == 150 ? allocations_so_far() : before;
        if (tick % 10 == 9) {
            ASSERT_TRUE(world.restore(ring[(tick - 4) % ring.size()]));
        }
        run(world, 1);
        world.save(ring[tick % ring.size()]);
    }
    EXPECT_EQ(allocations_so_far(), before);
}

TEST(Memory, ASteadyStepAllocatesNothing) {
#ifndef NDEBUG
    GTEST_SKIP() << "With assertions, each step ends by validating the state, which allocates.";
#endif
    for (const int threads : {1, 2}) {
        World world({.threads = threads});
        Objects movers;
        std::array<std::vector<Vec2>, 2> places;
        add_floor(world);
        add_area(world, box(5000, 60), {}, {0, 1});
        for (int i = 0; i < 6000; ++i) {
            const Vec2 place = grid_place(i, 400, 12) - Vec2{0, 5};
            if (i < 1200) {
                add_rigid(world, box(5, 5), Transform::at(place), {}, {.max_contacts = 2, .can_sleep = false});
            }
            movers.push_back(add_area(world, ball(2), {}));
            places[0].push_back(place);
            places[1].push_back(place - Vec2{0, 40});
        }
        std::vector<Vec2> rim;
        rim.reserve(64);
        for (int i = 0; i < 64; ++i) {
            rim.push_back(Transform::at({}, static_cast<float>(i) * pi / 32) * Vec2{30, 0});
        }
        add_rigid(world, polygon(rim), at(-3000, -30), {-100, 0});
        std::size_t before = 0;
        for (int i = 0; i < 80; ++i) {
            before = i == 60 ? allocations_so_far() : before;
            world.set_positions(movers, places[i % 2]);
            run(world, 1);
        }
        EXPECT_EQ(allocations_so_far(), before) << threads << " threads";
        EXPECT_GT(world.area_events().size(), 1000U);
    }
}

}  // namespace
}  // namespace graze::test

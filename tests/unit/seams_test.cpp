/// Bodies that fall onto the seam between two tiles.

#include "support/dice.hpp"
#include "support/fixtures.hpp"

namespace graze::test {
namespace {

TEST(Seams, ABodyThatLandsOnOneWithACornerOrATipEndsOnTop) {
    const Transform squashed{{1, 0}, {0, 0.5F}, {}};
    const std::array<ShapeInstance, 7> shapes{
        {{box(8, 8)}, {box(12, 3)}, {box(4, 4)}, {box(10, 1.5F)}, {box(2, 2)}, {ball(1.5F)}, {ball(6), squashed}}};
    World world;
    const Shape tile = box(8, 8);
    for (float x = -1592; x < 1600; x += 16) {
        add_fixed(world, tile, at(x, 8));
    }
    Dice dice(1);
    Objects bodies;
    for (std::size_t i = 0; i < 600; ++i) {
        const Vec2 place{dice.between(-8, 8), dice.between(-250, -50)};
        const Vec2 velocity = i % 3 == 0 ? Vec2{dice.between(-300, 300), dice.between(0, 1500)} : Vec2{};
        bodies.push_back(*world.create_body({Transform::at(place, dice.between(0, 7)), {}, {0, 1}, {velocity}}));
        ASSERT_TRUE(world.add_shape(bodies.back(), shapes[i % shapes.size()]));
    }
    run(world, 150);
    EXPECT_EQ(std::ranges::count_if(bodies, [&](ObjectId body) { return position(world, body).y > -1; }), 0);
}

}  // namespace
}  // namespace graze::test

/// Circles and capsules that a transform stretches.

#include <numbers>

#include "collide/placed.hpp"
#include "collide/separation.hpp"
#include "support/dice.hpp"
#include "support/fixtures.hpp"

namespace graze::test {
namespace {

/// How far the piece reaches along the angle, from its definition.
double reach_at(const Piece& piece, double angle) {
    const auto along = [&](Vec2 v) { return v.x * std::cos(angle) + v.y * std::sin(angle); };
    double reach = along(piece.vertices[0]);
    for (const Vec2 vertex : std::span(piece.vertices, piece.count)) {
        reach = std::max(along(vertex), reach);
    }
    return reach + piece.radius + std::hypot(along(piece.oval().x), along(piece.oval().y));
}

/// The widest gap along any direction, by a scan that narrows about its best.
double scanned_distance(const Piece& a, const Piece& b) {
    const auto gap = [&](double angle) { return -reach_at(a, angle) - reach_at(b, angle + std::numbers::pi); };
    double best = 0;
    for (double step = std::numbers::pi / 360, count = 360; step > 1e-8; step /= 4, count = 4) {
        const double middle = best;
        for (double turn = -count; turn <= count; ++turn) {
            best = gap(middle + turn * step) > gap(best) ? middle + turn * step : best;
        }
    }
    return gap(best);
}

Transform any_stretch(Dice& dice) {
    const Transform turn = Transform::at({}, dice.between(0, 7));
    const Vec2 scale{dice.between(0.3F, 3), dice.between(0.1F, 1)};
    return turn * Transform{{scale.x, 0}, {dice.between(-0.5F, 0.5F), dice.one_in(2) ? scale.y : -scale.y}, {}};
}

Shape any_round_shape(Dice& dice) {
    const float radius = dice.between(2, 40);
    return dice.one_in(2) ? ball(radius) : *Shape::capsule(radius, radius * dice.between(2, 8));
}

TEST(Ovals, HaveTheTrueDistanceFromEveryConvexShape) {
    Dice dice(1);
    const std::array others{box(30, 8), line({-40, 0}, {40, 0}), polygon({{0, 0}, {60, 5}, {55, 12}})};
    for (int round = 0; round < 400; ++round) {
        const Shape round_shape = any_round_shape(dice);
        const QueryShape first(round_shape, any_stretch(dice));
        const Shape other_shape = dice.one_in(2) ? any_round_shape(dice) : dice.among(others);
        const QueryShape second(other_shape, dice.one_in(4) ? Transform{} : any_stretch(dice));
        const Mover own = first.mover({}, 0);
        const Mover other = second.mover({}, 0);
        PlacedPiece a(own.geometry->piece, own.pose);
        a.sweep(dice.one_in(4) ? dice.within(50) : Vec2{});

        const PlacedPiece far(other.geometry->piece, {normalized(dice.within(1)) * 1200, other.pose.rotation});
        const Separation from_afar = separation(*a, *far, {}, Corners::exact);
        ASSERT_NEAR(from_afar.distance, scanned_distance(*a, *far), 0.005) << round;
        for (const float gap : {20.0F, 0.1F, -0.05F}) {
            const Pose pose{(*far).vertices[0] - rotated(other.pose.rotation, other.geometry->piece.vertices[0]) -
                                from_afar.normal * (from_afar.distance - gap),
                            other.pose.rotation};
            const PlacedPiece b(other.geometry->piece, pose);
            ASSERT_NEAR(separation(*a, *b, {}, Corners::exact).distance, scanned_distance(*a, *b), 0.002)
                << round << " at " << gap;
        }
    }
}

/// Twice as wide as it is high.
constexpr Transform squashed{{1, 0}, {0, 0.5F}, {}};

TEST(Ovals, StopACharacterAtTheirTrueRimWhetherEitherIsACircleOrAnEllipse) {
    for (const auto& [own, other, width, height] : {std::tuple(squashed, squashed, 40.0F, 20.0F),
                                                    {squashed, Transform{}, 40, 30},
                                                    {Transform{}, squashed, 40, 30}}) {
        World world;
        add_fixed(world, ball(20), other);
        const ObjectId walker = add_kinematic(world, ball(20), at(0, -500) * own);
        const MotionResult across = *world.test_motion(walker, {at(-100, 0) * own, {100, 0}});
        const MotionResult down = *world.test_motion(walker, {at(0, -100) * own, {0, 100}});
        EXPECT_NEAR(across.travel.x, 100 - width, 0.01);
        EXPECT_NEAR(down.travel.y, 100 - height, 0.01);
        EXPECT_TRUE(is_near(across.point, {-20, 0}));
        EXPECT_TRUE(is_near(down.point, other * Vec2{0, -20}));
        EXPECT_TRUE(is_near(down.normal, {0, -1}));
    }
}

TEST(Ovals, TwoThatLieInLineOnEachOtherPartAcrossTheirThinSides) {
    const QueryShape flat(ball(16), {{4, 0}, {0, 0.25F}, {}});
    const Piece& piece = flat.mover({}, 0).geometry->piece;
    EXPECT_NEAR(separation(piece, piece, {3, 0}, Corners::exact).distance, -8, 0.01);
}

TEST(Ovals, AnEggRollsOntoItsSideAndSleeps) {
    World world;
    add_floor(world);
    const ObjectId egg = *world.create_body({.transform = Transform::at({0, -30}, 1.2F)});
    EXPECT_TRUE(world.add_shape(egg, {ball(20), squashed}));
    run(world, 1200);
    EXPECT_NEAR(position(world, egg).y, -10, 0.4);
    EXPECT_TRUE(*world.is_sleeping(egg));
}

}  // namespace
}  // namespace graze::test

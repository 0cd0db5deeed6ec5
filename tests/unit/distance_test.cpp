#include "support/catalog.hpp"
#include "support/fixtures.hpp"

namespace graze::test {
namespace {

TEST(Distance, IsTheOraclesForShapesThatAreApartAndItsPointsLieOnThem) {
    const Catalog catalog(2, 60);
    Dice dice(8);
    for (int attempt = 0; attempt < 3000; ++attempt) {
        const Catalog::Entry& own = catalog.any(dice, 1'000'000);
        const Catalog::Entry& other = catalog.any(dice, 30);
        const Transform here = Transform::at(dice.within(90), dice.between(-3, 3));
        const Transform there = Transform::at(dice.within(90), dice.between(-3, 3));
        const Region own_region = placed(own.region, Map(here));
        const Region other_region = placed(other.region, Map(there));
        const double expected = gap(own_region, other_region);
        const ShapeDistance found = *distance_between(own.shape, here, other.shape, there);
        if (expected > 0.01) {
            ASSERT_NEAR(found.distance, expected, 0.01) << attempt;
            ASSERT_NEAR(length(found.points.on_own - found.points.on_other), expected, 0.01) << attempt;
            ASSERT_NEAR(gap(own_region, point_region(found.points.on_own)), 0, 0.01) << attempt;
            ASSERT_NEAR(gap(other_region, point_region(found.points.on_other)), 0, 0.01) << attempt;
        } else {
            ASSERT_LT(found.distance, 0.02) << attempt;
        }
    }
}

TEST(Distance, IsTheDepthOfAnOverlapAndFollowsAStretch) {
    EXPECT_NEAR(distance_between(box(10, 10), {}, ball(5), at(12, 0))->distance, -3, 1e-3);
    EXPECT_NEAR(distance_between(ball(5), {{4, 0}, {0, 1}, {}}, ball(5), at(40, 0))->distance, 15, 1e-2);
    EXPECT_FALSE(distance_between({}, {}, ball(5), {}));
    EXPECT_FALSE(distance_between(ball(5), at(not_a_number, 0), ball(5), {}));
}

}  // namespace
}  // namespace graze::test

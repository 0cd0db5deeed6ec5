// Searches and hits against brute force, on seeded scenes.

#include <map>
#include <set>

#include "graze/picker.hpp"
#include "support/dice.hpp"
#include "support/fixtures.hpp"
#include "support/swarms.hpp"

namespace graze::test {
namespace {

/// A tie within this may go either way.
constexpr float doubt = 0.02F;

Places scattered(Dice& dice, std::size_t count, Vec2 half_size) {
    Places places(count);
    std::ranges::generate(places, [&] {
        return Vec2{dice.between(-half_size.x, half_size.x), dice.between(-half_size.y, half_size.y)};
    });
    return places;
}

/// A crowd that has been spawned into, stepped, knocked about and thinned, in a square or a long strip.
struct Churned {
    explicit Churned(std::uint64_t seed) : dice(seed), half_size(seed % 3 == 0 ? Vec2{20000, 30} : Vec2{500, 500}) {
        crowd = *world.create_crowd({.radius = radius, .speed = 200, .filter = {2, 2}, .target = Vec2{}});
    }

    void churn() {
        EXPECT_TRUE(world.spawn(crowd, scattered(dice, dice.below(600), half_size)));
        Ids some = ids_of(world, crowd);
        std::erase_if(some, [&](MemberId) { return !dice.one_in(3); });
        world.push(crowd, some, {}, dice.one_in(4) ? 9000 : 0);
        run(world, static_cast<int>(dice.below(3)));
        world.remove_members(crowd, some);
        EXPECT_TRUE(world.spawn(crowd, scattered(dice, dice.below(20), half_size)));
        EXPECT_STREQ(validate(world), nullptr);
        ids = ids_of(world, crowd);
        places = places_of(world, crowd);
    }

    Vec2 point() { return scattered(dice, 1, half_size)[0]; }

    /// `gap(centre)` is negative for those that should be found.
    template <class Gap>
    void expect_found(const Ids& found, const Gap& gap) const {
        Ids expected;
        for (std::size_t member = 0; member < ids.size(); ++member) {
            const float distance = gap(places[member]);
            if (std::abs(distance) < doubt ? std::ranges::binary_search(found, ids[member]) : distance < 0) {
                expected.push_back(ids[member]);
            }
        }
        EXPECT_EQ(found, expected);
    }

    Dice dice;
    Vec2 half_size;
    float radius = dice.between(2, 14);
    World world;
    SwarmId crowd;
    Ids ids;
    Places places;
};

TEST(SwarmOracle, CirclesRectanglesAndShapesFindWhatBruteForceDoes) {
    for (std::uint64_t seed = 1; seed <= 9; ++seed) {
        Churned it(seed);
        const ObjectId zone = add_area(it.world, *Shape::capsule(30, 260), {});
        Ids found;
        for (int round = 0; round < 24; ++round) {
            if (round % 4 == 0) {
                it.churn();
            }
            const Vec2 point = it.point();
            const float reach = it.dice.between(0, round % 5 == 0 ? 3000 : 100);
            it.world.find_in_circle(it.crowd, point, reach, found);
            it.expect_found(found, [&](Vec2 at) { return length(at - point) - reach - it.radius; });
            const Bounds rect{point, point + Vec2{reach, 40}};
            it.world.find_in_rect(it.crowd, {rect.max, rect.min}, found);
            it.expect_found(found,
                            [&](Vec2 at) { return length(at - lesser(greater(at, rect.min), rect.max)) - it.radius; });
            const Transform placement = Transform::at(point, it.dice.between(-3, 3));
            it.world.set_transform(zone, placement);
            it.world.find_touching(it.crowd, {zone, 5}, found);
            it.expect_found(found, [&](Vec2 at) {
                const Vec2 local = unrotated(placement.x, at - point);
                return length(local - Vec2{0, clamped(local.y, -100, 100)}) - 35 - it.radius;
            });
        }
    }
}

TEST(SwarmOracle, TheNearestInSightIsThatOfBruteForce) {
    for (std::uint64_t seed = 1; seed <= 6; ++seed) {
        Churned it(seed);
        for (const Vec2 place : scattered(it.dice, 60, it.half_size)) {
            add_fixed(it.world, box(40, 3), Transform::at(place, place.x));
        }
        for (const std::uint32_t blockers : {0U, 1U, 1U}) {
            it.churn();
            const Places points = scattered(it.dice, 20, it.half_size);
            const float reach = it.dice.between(10, 600);
            Ids found;
            it.world.find_nearest(it.crowd, points, reach, blockers, found);
            for (std::size_t point = 0; point < points.size(); ++point) {
                std::pair best{infinity, no_member};
                for (std::size_t member = 0; member < it.ids.size(); ++member) {
                    const std::pair own{length_squared(it.places[member] - points[point]), it.ids[member]};
                    if (own.first <= reach * reach && own < best &&
                        !it.world.intersect_ray({points[point], it.places[member]}, {.mask = blockers})->hit) {
                        best = own;
                    }
                }
                EXPECT_EQ(found[point], best.second);
            }
        }
    }
}

TEST(SwarmOracle, PicksAreThoseOfAPickerAndDrawingIsTheirReverse) {
    const Places arrow{{-20, 0}, {0, -60}, {20, 0}, {0, -20}};
    for (std::uint64_t seed = 1; seed <= 4; ++seed) {
        Churned it(seed);
        it.churn();
        it.churn();
        EXPECT_TRUE(it.world.spawn(it.crowd, block({-300, 0}, 30, 20, 20)));
        const Ids ids = ids_of(it.world, it.crowd);
        Picker picker;
        const OutlineId outline = *picker.add_outline(arrow);
        for (const MemberId id : ids) {
            picker.add_unit(id, outline, it.world.member(it.crowd, id)->position);
        }
        Ids found;
        for (const Vec2 point : scattered(it.dice, 30, {300, 30})) {
            it.world.pick_members(it.crowd, point, arrow, found);
            EXPECT_EQ(found, picker.pick_all(point));
            const Bounds rect{point, point + it.dice.within(80)};
            it.world.pick_members_in(it.crowd, rect, arrow, found);
            EXPECT_EQ(found, picker.pick_rect(rect));
        }
        const Bounds everywhere{{-1e6F, -1e6F}, {1e6F, 1e6F}};
        std::vector<MemberState> drawn;
        it.world.members_to_draw(it.crowd, everywhere, drawn);
        std::ranges::reverse(drawn);
        EXPECT_TRUE(std::ranges::equal(drawn, picker.pick_rect(everywhere), {}, &MemberState::id));
    }
}

/// How near the origin a point comes on its way.
float closest_approach(Vec2 from, Vec2 to) {
    const Vec2 way = to - from;
    return length(from + way * clamped(-dot(from, way) / greater(length_squared(way), 1e-9F), 0, 1));
}

TEST(SwarmOracle, ABulletHitsOnceEachMemberThatItsSweepMeets) {
    for (std::uint64_t seed = 1; seed <= 6; ++seed) {
        Churned it(seed);
        it.churn();
        const SwarmId bullets = *it.world.create_bullets({.radius = 3, .mask = 2, .pierce = UINT32_MAX});
        EXPECT_TRUE(it.world.fire(bullets, scattered(it.dice, 25, it.half_size),
                                  scattered(it.dice, 25, Vec2{1, 1} * (seed % 2 == 0 ? 300 : 30000))));
        std::set<std::pair<MemberId, MemberId>> struck;
        for (int step = 0; step < 4; ++step) {
            it.world.step(tick);
            std::set<std::pair<MemberId, MemberId>> now;
            for (const BulletHit& hit : it.world.bullet_hits(bullets)) {
                EXPECT_TRUE(now.emplace(hit.bullet, hit.member).second);
            }
            std::vector<MemberState> walkers;
            it.world.members_to_draw(it.crowd, {{-1e6F, -1e6F}, {1e6F, 1e6F}}, walkers);
            for (const MemberId id : ids_of(it.world, bullets)) {
                const MemberState bullet = *it.world.member(bullets, id);
                for (const MemberState& walker : walkers) {
                    const float gap = closest_approach(bullet.last_position - walker.last_position,
                                                       bullet.position - walker.position) -
                                      it.radius - 3;
                    ASSERT_TRUE(std::abs(gap) < doubt ||
                                now.contains({id, walker.id}) == (gap < 0 && !struck.contains({id, walker.id})));
                }
            }
            struck.merge(now);
        }
        EXPECT_FALSE(struck.empty());
    }
}

TEST(SwarmOracle, ABulletStopsWhereACastOfItsCircleDoes) {
    Dice dice(5);
    World world;
    const std::array shapes{ball(20), box(30, 1), *Shape::capsule(8, 60), line({-40, 0}, {40, 9}),
                            outline({{-30, 0}, {0, 25}, {30, 0}})};
    for (const Vec2 place : scattered(dice, 150, {900, 900})) {
        const Shape& shape = dice.among(shapes);
        add_fixed(world, shape,
                  Transform::at(place, place.y) * Transform{{dice.one_in(3) ? 2.0F : 1.0F, 0}, {0, 1}, {}});
    }
    const SwarmId bullets = *world.create_bullets({.radius = 5});
    const Places starts = scattered(dice, 600, {900, 900});
    const Places velocities = scattered(dice, 600, {20000, 20000});
    const MemberId first = *world.fire(bullets, starts, velocities);
    world.step(tick);
    std::map<MemberId, Vec2> stops;
    for (const BulletHit& hit : world.bullet_hits(bullets)) {
        EXPECT_TRUE(stops.emplace(hit.bullet, hit.position).second);
    }
    std::vector<ShapeRef> inside;
    for (std::size_t place = 0; place < starts.size(); ++place) {
        const Vec2 motion = velocities[place] * tick;
        world.intersect_shape({ball(5), Transform::at(starts[place])}, {}, inside);
        const float fraction =
            inside.empty() ? world.cast_shape({ball(5), Transform::at(starts[place]), motion})->unsafe : 0;
        const MemberId id = first + static_cast<MemberId>(place);
        EXPECT_TRUE(is_near(stops.contains(id) ? stops[id] : world.member(bullets, id)->position,
                            starts[place] + motion * fraction, 0.5F));
    }
}

}  // namespace
}  // namespace graze::test

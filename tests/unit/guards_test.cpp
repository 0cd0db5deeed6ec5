// The guards that other tests rely on must themselves be able to fail.

#include <functional>

#include "api/engine.hpp"
#include "support/fixtures.hpp"

namespace graze::test {
namespace {

/// A world with each kind of link.
class Guards : public ::testing::Test {
protected:
    void SetUp() override {
        set(world, crate, &BodySettings::max_contacts, 2);
        world.set_exception(crate, bob, true);
        run(world, 3);
        ASSERT_STREQ(validate(world), nullptr);
    }

    void expect_caught(const std::string& rule, const std::function<void()>& fault) {
        const State sound = state;
        fault();
        const char* const broken = validate(world);
        EXPECT_EQ(broken != nullptr ? broken : "nothing", rule);
        state = sound;
    }

    [[nodiscard]] ColliderIndex collider_of(ObjectId object) const {
        return state.lists[state.objects[index_of(object)].colliders][0];
    }

    World world;
    State& state = detail::Engine::of(world).state;
    ObjectId floor = add_floor(world);
    ObjectId crate = add_rigid(world, box(10, 10), at(0, -10));
    ObjectId bob = add_rigid(world, ball(5), at(200, -100));
    ObjectId zone = add_area(world, ball(50), {});
    JointId pin = *world.create_joint({.body_a = bob, .anchor_b = {200, -100}});
    BodyIndex body = state.objects[index_of(crate)].body;
};

TEST_F(Guards, ValidateNamesEachBrokenLink) {
    const ContactIndex contact = state.lists[state.collider_contacts[collider_of(crate)]][0];
    expect_caught("parallel arrays are equally long", [&] { state.velocities.pop_back(); });
    expect_caught("an object's links exist", [&] { state.objects[index_of(crate)].colliders.size = 1000; });
    expect_caught("a contact's links exist", [&] { state.contacts[contact].collider_b = ColliderIndex{77}; });
    expect_caught("a slot is either free or in use", [&] { state.body_slots.release(body); });
    expect_caught("an overlap is listed on both sides", [&] { state.colliders[collider_of(crate)].watchers = {}; });
    expect_caught("overlaps are counted", [&] { ++state.overlap_count; });
    expect_caught("an exception is listed on both sides", [&] { state.bodies[body].exceptions = {}; });
    expect_caught("a collider has its filter", [&] { state.objects[index_of(crate)].filter.layer = 6; });
    expect_caught("a contact is in its place with both colliders", [&] { ++state.contacts[contact].place_a; });
    expect_caught("a body knows its contacts' colours", [&] { state.bodies[body].colours = 0; });
    expect_caught("the contacts of awake bodies are active", [&] { state.active_contacts.remove(contact); });
    expect_caught("a rigid body is active or asleep, and no other sleeps", [&] { state.active_bodies.remove(body); });
    expect_caught("a joint is listed by both bodies", [&] { state.bodies[BodyIndex::ground].joints = {}; });
    expect_caught("the index holds just the live colliders", [&] { state.colliders[collider_of(zone)].live = false; });
}

TEST_F(Guards, TheFingerprintSeesWhatTheHashDoesNot) {
    const std::uint64_t hash = world.hash();
    const auto expect_seen = [&](const char* what, const std::function<void()>& change) {
        const std::uint64_t before = fingerprint(world);
        change();
        EXPECT_NE(fingerprint(world), before) << what;
        EXPECT_EQ(world.hash(), hash) << what;
    };
    expect_seen("a filter", [&] { state.objects[index_of(crate)].filter.mask = 5; });
    expect_seen("a mass", [&] { state.bodies[body].settings.mass = 2; });
    expect_seen("a centre of mass", [&] { state.bodies[body].settings.center_of_mass = Vec2{}; });
    expect_seen("a world's setting", [&] { state.settings.gravity.is_point = true; });
    expect_seen("a joint's setting", [&] { state.joints[index_of(pin)].def.pin.softness = 1; });
    expect_seen("a one-way margin", [&] { state.collider_details[collider_of(floor)].one_way_margin = 3; });
}

TEST_F(Guards, TheFingerprintTellsShapesApart) {
    const auto with_spur = [](float spur) {
        World other;
        const std::array ends{Vec2{-9, -9}, Vec2{9, 9}, Vec2{}, Vec2{spur, 0}};
        add_area(other, *Shape::concave(ends), {});
        return fingerprint(other);
    };
    EXPECT_EQ(with_spur(1), with_spur(1));
    EXPECT_NE(with_spur(1), with_spur(2));
}

}  // namespace
}  // namespace graze::test

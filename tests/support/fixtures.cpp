#include "support/fixtures.hpp"

#include <algorithm>

namespace graze::test {

World undamped_world(float strength) {
    World world;
    world.set_settings({.gravity = {.strength = strength}, .linear_damp = 0, .angular_damp = 0});
    return world;
}

World weightless_world() {
    return undamped_world(0);
}

void run(World& world, int steps) {
    for (int i = 0; i < steps; ++i) {
        ASSERT_TRUE(world.step(tick));
    }
}

Vec2 speed(const World& world, ObjectId body) {
    return world.velocity(body)->linear;
}

float spin(const World& world, ObjectId body) {
    return world.velocity(body)->angular;
}

std::vector<ContactPoint> contacts(const World& world, ObjectId body) {
    std::vector<ContactPoint> points(*world.contact_count(body));
    for (std::uint32_t i = 0; i < points.size(); ++i) {
        points[i] = *world.contact(body, i);
    }
    return points;
}

Objects objects_at(const World& world, Vec2 point, const QueryFilter& filter) {
    std::vector<ShapeRef> found;
    EXPECT_TRUE(world.intersect_point(point, filter, found));
    Objects objects(found.size());
    std::ranges::transform(found, objects.begin(), &ShapeRef::object);
    return objects;
}

Log events(const World& world, const Objects& cast) {
    const auto name = [&](const ShapeRef& ref) {
        const auto letter = static_cast<char>('a' + (std::ranges::find(cast, ref.object) - cast.begin()));
        return letter + std::to_string(ref.shape);
    };
    Log log;
    for (const AreaEvent& event : world.area_events()) {
        std::string entry(1, event.entered ? '+' : '-');
        entry.append(name(event.area)).append(" ").append(name(event.visitor)).append(event.whole_object ? "!" : "");
        log.push_back(entry);
    }
    return log;
}

Log next_events(World& world, const Objects& cast) {
    run(world, 1);
    return events(world, cast);
}

::testing::AssertionResult is_near(Vec2 actual, Vec2 expected, float tolerance) {
    return ::testing::AssertionResult(length(actual - expected) <= tolerance)
           << "(" << actual.x << ", " << actual.y << ") against (" << expected.x << ", " << expected.y << ")";
}

::testing::AssertionResult fails_with(const Status& status, ErrorCode code) {
    const Error& error = status.error();
    return ::testing::AssertionResult(error.code == code && *error.call != 0 && *error.cause != 0)
           << "code " << static_cast<int>(error.code) << ", \"" << error.message() << '"';
}

void shift(World& world, ObjectId object, Vec2 motion) {
    Transform pose = *world.target_transform(object);
    pose.origin += motion;
    ASSERT_TRUE(world.set_transform(object, pose));
}

}  // namespace graze::test

#include <gmock/gmock.h>

#include "stored/world_v1.hpp"
#include "support/fixtures.hpp"
#include "support/hostile_bytes.hpp"
#include "support/museum.hpp"
#include "support/scenes.hpp"

namespace graze::test {
namespace {

using Bytes = std::vector<std::uint8_t>;

World loaded(std::span<const std::uint8_t> bytes, const UserDataMap& map = {}) {
    World world;
    const Status status = world.from_bytes(bytes, map);
    EXPECT_TRUE(status) << status.error().message();
    return world;
}

TEST(Bytes, EachSceneEndsAlikeIfItIsHandedFromWorldToWorld) {
    for (const Scene& scene : scenes) {
        World world;
        Game game;
        scene.build(world, game);
        for (; game.frame < scene.frames; scene.play_frame(world, game)) {
            if (game.frame % 17 == 0) {
                world = loaded(world.to_bytes());
            }
        }
        EXPECT_EQ(game.digest.value(), scene.hash({})) << scene.name;
    }
}

TEST(Bytes, ReplaceAllThatTheReaderHeldAndGiveTheEventsThatLeadThere) {
    World writer = weightless_world();
    const Objects cast{add_area(writer, ball(20), {}), add_rigid(writer, ball(5), {})};
    run(writer, 1);
    World reader;
    for (int i = 0; i < 9; ++i) {
        add_fixed(reader, ball(50), at(500, 0));
    }
    ASSERT_TRUE(reader.from_bytes(writer.to_bytes()));

    Objects listed;
    reader.list_objects(listed);
    EXPECT_EQ(listed, cast);
    EXPECT_EQ(objects_at(reader, {500, 0}), Objects{});
    EXPECT_EQ(events(reader, cast), Log{"+a0 b0!"});
    EXPECT_EQ(reader.settings(), writer.settings());
}

TEST(Bytes, UserDataIsTranslatedWhereverItStands) {
    const auto plus = [](std::uint64_t amount) { return [amount](std::uint64_t data) { return data + amount; }; };
    const Bytes bytes = make_museum().to_bytes({plus(1000), plus(2000)});
    const World world = loaded(bytes, {plus(10'000), plus(20'000)});
    const ObjectId body{7, 1};
    EXPECT_EQ(*world.user_data(body), 11'101U);
    EXPECT_GE(world.contact(body, 0)->other.user_data, 11'000U);
    EXPECT_EQ(world.member({0, 1}, 1)->user_data, 22'007U);
}

TEST(Bytes, NearlyStraightPolygonsAndOutlinesWithTiesComeBackTheSame) {
    Dice dice(5);
    for (int attempt = 0; attempt < 3000; ++attempt) {
        const float height = attempt % 2 == 0 ? 4e-5F : 20;
        const Transform turn = Transform::at({}, attempt % 3 == 0 ? 0 : dice.between(0, 3));
        std::vector<Vec2> points(4 + 2 * dice.below(12));
        for (Vec2& point : points) {
            const auto along = static_cast<float>(dice.below(12));
            point = turn * Vec2{along * 9, static_cast<float>(dice.below(4)) * height};
        }
        World world({.threads = 1});
        add_fixed(world, polygon(points), {});
        add_fixed(world, *Shape::concave(points), {});
        const Bytes bytes = world.to_bytes();
        ASSERT_TRUE(world.from_bytes(bytes) && world.to_bytes() == bytes) << attempt;
    }
}

TEST(Bytes, AnyChangedOrMissingByteIsRefusedAndChangesNothing) {
    const Bytes bytes = make_museum().to_bytes();
    for (std::size_t place = 0; place < bytes.size(); place += 3) {
        Bytes changed = bytes;
        changed[place] ^= 1U << place % 8;
        ASSERT_FALSE(try_bytes(changed)) << place;
        ASSERT_FALSE(try_bytes(std::span(bytes).first(place))) << place;
    }
}

TEST(Bytes, ALaterVersionIsRefusedAsSuch) {
    Bytes bytes = make_museum().to_bytes();
    bytes[4] = 200;
    seal(bytes);
    EXPECT_THAT(World().from_bytes(bytes).error().message(),
                testing::HasSubstr("from_bytes: the bytes are of a later"));
}

/// Under `ulimit -v`, a count that was believed would end the test.
TEST(Limits, ForgedBytesAreRefusedOrGiveAValidWorld) {
    const Bytes bytes = make_museum().to_bytes();
    Dice dice(9);
    int taken = 0;
    for (std::size_t place = 0; place + 4 < bytes.size(); ++place) {
        constexpr std::array<std::uint32_t, 6> words{0, 1, 0x00FFFFFF, 0x7F7FFFFF, 0xFFFFFFFF, 0x58000000};
        Bytes forged = bytes;
        std::memcpy(&forged[place], &dice.among(words), sizeof words[0]);
        seal(forged);
        taken += try_bytes(forged) ? 1 : 0;
    }
    EXPECT_GT(taken, 1000);
    EXPECT_LT(taken, std::ssize(bytes) - 1000);
}

TEST(Limits, BytesThatStretchOneLargePolygonInManyWaysAreRefused) {
    std::vector<Vec2> ring;
    for (int i = 0; i < 2000; ++i) {
        ring.push_back(Transform::at({}, static_cast<float>(i) * 0.00314F) * Vec2{1000, 0});
    }
    World world({.threads = 1});
    const Shape shape = polygon(ring);
    for (int i = 0; i < 200; ++i) {
        add_fixed(world, shape, {{2 + static_cast<float>(i), 0}, {0, 1}, {}});
    }
    EXPECT_THAT(world.from_bytes(world.to_bytes()).error().message(), testing::HasSubstr("too many ways"));
}

/// The file never changes, and neither do these values.
TEST(StoredData, AWorldOfVersion1OpensWhole) {
    World world = loaded(world_v1);
    Objects objects;
    std::vector<JointId> joints;
    std::vector<SwarmId> swarms;
    world.list_objects(objects);
    world.list_joints(joints);
    world.list_swarms(swarms);
    ASSERT_EQ(std::tuple(objects.size(), joints.size(), swarms.size()), std::tuple(21U, 8U, 2U));
    EXPECT_TRUE(world.shape(objects[2], 0)->one_way);
    EXPECT_EQ(world.area_settings(objects[3])->overrides.gravity.strength, 300);
    EXPECT_EQ(world.bounds(objects[3])->max, (Vec2{80, 20}));
    EXPECT_EQ(*world.user_data(objects[6]), 101U);
    EXPECT_EQ(position(world, objects[6]), (Vec2{-28.18577F, -4.63989687F}));
    EXPECT_TRUE(world.shape(objects[6], 1)->disabled);
    EXPECT_EQ(*world.contact_count(objects[6]), 2U);
    EXPECT_TRUE(*world.is_sleeping(objects[13]));
    EXPECT_EQ(speed(world, objects[14]), (Vec2{30, 0}));
    EXPECT_EQ(world.joint(joints[2])->groove_end, (Vec2{0, 9}));
    EXPECT_EQ(world.joint(joints[4])->rope.max_length, 5);
    EXPECT_EQ(world.joint(joints[6])->slider.upper, 7);
    EXPECT_TRUE(world.joint_status(joints[6])->enabled && !world.joint_status(joints[7])->enabled);
    EXPECT_EQ(world.shape(objects[20], 0)->filter, (Filter{2, 1}));
    EXPECT_EQ(world.shape(objects[20], 0)->material, (Material{0.25F, 0}));
    EXPECT_EQ(*world.member_count(swarms[0]), 3U);
    EXPECT_EQ(world.member(swarms[1], 4)->user_data, 8U);
    run(world, 1);
    EXPECT_THAT(world.area_events(), testing::Contains(testing::Field(&AreaEvent::visitor, ShapeRef{{5, 1}})));
}

}  // namespace
}  // namespace graze::test

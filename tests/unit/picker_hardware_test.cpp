#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <random>
#include <thread>

#include "graze/picker.hpp"

namespace graze {
namespace {

using Fronts = std::vector<std::optional<UnitId>>;

constexpr std::array every_simd{Simd::scalar, Simd::sse4, Simd::avx2, Simd::avx512, Simd::neon, Simd::wasm};
const std::vector<Vec2> arrowhead{{0, -2}, {2, 2}, {0, 1}, {-2, 2}};

/// Units of sizes from 1 to 1,000 in tight clusters, with far outliers and some that are flattened.
struct Army {
    Army() {
        std::mt19937 random(5);
        const auto share = [&] { return static_cast<float>(random() % 10000) / 10000; };
        for (int i = 0; i < 3001; ++i) {
            const float distance = i % 100 == 0 ? std::pow(10.0F, 14 * share()) : static_cast<float>(i % 5) * 3000;
            const Vec2 position = Vec2{distance, -distance} + Vec2{share(), share()} * 800;
            const float size = std::pow(250.0F, std::pow(share(), 8.0F));
            const Transform turned = Transform::at(position, 7 * share());
            transforms.push_back({turned.x * size, turned.y * (i % 50 == 1 ? 0 : size), position});
            clicks.push_back(transforms.back() * Vec2{3 * share() - 1.5F, 3 * share() - 1.5F});
        }
    }

    [[nodiscard]] Picker picker(const Hardware& hardware) const {
        Picker made(hardware);
        const OutlineId outline = *made.add_outline(arrowhead);
        for (std::size_t id = 0; id < transforms.size(); ++id) {
            made.add_unit(static_cast<UnitId>(id), outline, {});
        }
        EXPECT_TRUE(made.set_transforms(transforms));
        return made;
    }

    /// The edit before each pick keeps the index from being built.
    [[nodiscard]] Fronts scan(Picker& picker) const {
        Fronts fronts;
        for (const Vec2 click : clicks) {
            picker.set_unit_position(0, transforms[0].origin);
            fronts.push_back(picker.pick(click));
        }
        return fronts;
    }

    std::vector<Transform> transforms;
    std::vector<Vec2> clicks;
};

TEST(PickAmong, AnswersAsPickDoesAfterSetPositionsAtEverySimdWidth) {
    const Army army;
    std::vector<Vec2> positions(army.transforms.size());
    std::ranges::transform(army.transforms, positions.begin(), &Transform::origin);
    for (const Simd simd : every_simd) {
        Picker picker = army.picker({simd, 1});
        const Fronts expected = picker.pick_many(army.clicks);
        picker.set_positions(std::vector<Vec2>(positions.size()));
        for (std::size_t i = 0; i < army.clicks.size(); i += 3) {
            ASSERT_EQ(*picker.pick_among(positions, army.clicks[i]), expected[i]) << i;
        }
    }
}

TEST(PickAmong, RefusesAWrongCountAndSkipsPositionsThatAreNotFinite) {
    Picker picker;
    const OutlineId outline = *picker.add_outline(arrowhead);
    picker.add_unit(1, outline, {});
    picker.add_unit(2, outline, {});
    EXPECT_EQ(picker.pick_among(std::array{Vec2{}}, {}).error().code, ErrorCode::size_mismatch);
    const std::array positions{Vec2{std::numeric_limits<float>::quiet_NaN(), 0}, Vec2{9, 9}};
    EXPECT_EQ(*picker.pick_among(positions, {9, 9}), 2);
    EXPECT_EQ(*picker.pick_among(positions, {9, 9}, 2), std::nullopt);
}

TEST(PickerHardware, ScanAndIndexAgreeAtEverySimdWidth) {
    const Army army;
    const Fronts expected = army.picker({.simd = Simd::scalar, .threads = 1}).pick_many(army.clicks);
    ASSERT_GT(std::count(expected.begin(), expected.end(), std::nullopt), 20);
    ASSERT_LT(std::count(expected.begin(), expected.end(), std::nullopt), 2000);
    for (const Simd simd : every_simd) {
        Picker picker = army.picker({.simd = simd});
        EXPECT_EQ(army.scan(picker), expected);
    }
}

TEST(PickerHardware, EveryThreadCountGivesTheSamePicks) {
    const Army army;
    const Fronts expected = army.picker({.threads = 1}).pick_many(army.clicks);
    for (const int threads : {2, 8}) {
        EXPECT_EQ(army.picker({.threads = threads}).pick_many(army.clicks), expected);
    }
}

TEST(PickerHardware, ScanAndIndexAgreeOnBoxesAndRadii) {
    const Army army;
    Picker scanned = army.picker({});
    const Picker indexed = army.picker({});
    ASSERT_EQ(indexed.pick_many(army.clicks), army.scan(scanned));
    for (std::size_t i = 0; i < army.clicks.size(); i += 10) {
        const Vec2 click = army.clicks[i];
        const auto size = static_cast<float>(i % 7);
        const Bounds box{click, click + Vec2{size, size}};
        scanned.set_unit_position(0, army.transforms[0].origin);
        EXPECT_EQ(scanned.pick_rect(box), indexed.pick_rect(box));
        EXPECT_EQ(scanned.pick_near(click, size), indexed.pick_near(click, size));
    }
}

TEST(PickerHardware, EveryLaneOfEveryWidthIsCopiedAndChecked) {
    for (const Simd simd : every_simd) {
        Picker picker({.simd = simd});
        const OutlineId outline = *picker.add_outline(arrowhead);
        std::vector<Vec2> positions;
        Fronts everyone;
        for (int id = 0; id < 45; ++id) {
            picker.add_unit(id, outline, {});
            positions.push_back({static_cast<float>(id) * 10, 7});
            everyone.emplace_back(id);
        }
        ASSERT_TRUE(picker.set_positions(positions));
        for (std::size_t lane = 0; lane < 2 * positions.size(); ++lane) {
            std::vector<Vec2> spoilt(positions.size());
            (lane % 2 == 0 ? spoilt[lane / 2].x : spoilt[lane / 2].y) = std::numeric_limits<float>::quiet_NaN();
            EXPECT_FALSE(picker.set_positions(spoilt));
        }
        EXPECT_EQ(picker.pick_many(positions), everyone);
    }
}

TEST(PickerHardware, UnitsOfAnySizeAreFoundAtAnyDistanceAfterABulkMove) {
    std::mt19937 random(6);
    const auto coordinate = [&] {
        return std::ldexp(static_cast<float>(random() % 2001) - 1000, static_cast<int>(random() % 40));
    };
    std::vector<Vec2> positions(300);
    Fronts everyone;
    for (Vec2& position : positions) {
        position = {coordinate(), coordinate()};
        everyone.emplace_back(std::ssize(everyone));
    }
    for (const Simd simd : every_simd) {
        for (const float size : {1e-30F, 1e-3F, 0.25F}) {
            Picker picker({.simd = simd});
            const OutlineId outline = *picker.add_outline(std::vector<Vec2>{{0, -size}, {size, size}, {-size, size}});
            for (const std::optional<UnitId> id : everyone) {
                picker.add_unit(*id, outline, {});
            }
            for (std::size_t id = 0; id < positions.size(); ++id) {
                picker.set_positions(positions);
                EXPECT_EQ(picker.pick(positions[id]), everyone[id]);
            }
            EXPECT_EQ(picker.pick_many(positions), everyone);
        }
    }
}

TEST(PickerHardware, QueriesOnManyThreadsShareTheLazyIndex) {
    const Army army;
    const Picker picker = army.picker({.threads = 2});
    const Fronts expected = army.picker({.threads = 1}).pick_many(army.clicks);
    std::vector<Fronts> found(4);
    std::vector<std::thread> threads;
    threads.reserve(found.size());
    for (Fronts& fronts : found) {
        threads.emplace_back([&, one_by_one = threads.size() < 2] {
            if (!one_by_one) {
                fronts = picker.pick_many(army.clicks);
            }
            while (fronts.size() < army.clicks.size()) {
                fronts.push_back(picker.pick(army.clicks[fronts.size()]));
            }
        });
    }
    for (std::thread& thread : threads) {
        thread.join();
    }
    EXPECT_EQ(found, std::vector(4, expected));
}

}  // namespace
}  // namespace graze

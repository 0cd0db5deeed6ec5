#include "graze/picker.hpp"

#include <gtest/gtest.h>

#include <array>
#include <limits>
#include <string>

namespace graze {
namespace {

using Ids = std::vector<UnitId>;
using Ring = std::vector<Vec2>;

constexpr float not_a_number = std::numeric_limits<float>::quiet_NaN();
const Ring bad_points{{not_a_number, 0}, {0, std::numeric_limits<float>::infinity()}, {-2 * max_magnitude, 0}};

/// It opens upwards: 60 wide and 40 high, around a notch 20 wide and 30 deep.
const Ring cup{{-30, -20}, {-10, -20}, {-10, 10}, {10, 10}, {10, -20}, {30, -20}, {30, 20}, {-30, 20}};

Ring square(float half) {
    return {{-half, -half}, {half, -half}, {half, half}, {-half, half}};
}

class Picking : public testing::Test {
protected:
    void add(UnitId id, const Ring& ring, Vec2 position = {}) {
        ASSERT_TRUE(picker.add_unit(id, *picker.add_outline(ring), position));
    }
    [[nodiscard]] Ids ids() const { return {picker.ids().begin(), picker.ids().end()}; }

    Picker picker;
};

void expect_error(const Status& status, ErrorCode code, const std::string& call) {
    EXPECT_EQ(status.error().code, code) << call;
    EXPECT_EQ(status.error().call, call);
}

TEST_F(Picking, AnEmptyPickerFindsNothing) {
    EXPECT_TRUE(picker.set_positions({}));
    EXPECT_FALSE(picker.pick({}, all_layers, 100));
    EXPECT_EQ(picker.pick_many(Ring(100)), std::vector<std::optional<UnitId>>(100));
    EXPECT_EQ(picker.pick_polygon(cup), Ids{});
}

TEST_F(Picking, ARectangleOwnsItsLeftAndTopEdges) {
    add(1, square(8), {100, 200});
    for (const Vec2 owned : {Vec2{92, 192}, {92, 200}, {100, 192}}) {
        EXPECT_EQ(picker.pick(owned), 1);
    }
    for (const Vec2 unowned : {Vec2{108, 192}, {92, 208}, {108, 200}, {100, 208}}) {
        EXPECT_FALSE(picker.pick(unowned));
    }
}

TEST_F(Picking, TilesLeaveNoGapWhereAFloatWouldRoundTheLocalPoint) {
    add(1, square(8), {-8, 0});
    add(2, square(8), {8, 0});
    EXPECT_EQ(picker.pick_all({-1e-30F, 0}), Ids{1});
    EXPECT_EQ(picker.pick_all({0, 0}), Ids{2});
}

TEST_F(Picking, FrontFirstIsZIndexThenYThenTheOrderOfAdding) {
    for (const UnitId id : {5, 4, 3, 2, 1}) {
        add(id, square(50));
    }
    picker.remove_unit(5);
    picker.set_unit_position(2, {0, 1});
    picker.set_unit_z_index(4, -1);

    EXPECT_EQ(ids(), (Ids{1, 4, 3, 2}));
    EXPECT_EQ(picker.pick({}), 2);
    EXPECT_EQ(picker.pick_all({}), (Ids{2, 3, 1, 4}));
    EXPECT_EQ(picker.pick_polygon(cup), (Ids{2, 3, 1, 4}));
}

TEST_F(Picking, ClearFreesTheIdsAndKeepsTheOutlines) {
    const OutlineId outline = *picker.add_outline(square(5));
    picker.add_unit(1, outline, {});
    picker.clear();
    EXPECT_FALSE(picker.has_unit(1));
    EXPECT_FALSE(picker.pick({}));
    EXPECT_TRUE(picker.add_unit(1, outline, {}));
    EXPECT_EQ(picker.pick({}), 1);
}

TEST_F(Picking, ARemovedOutlineServesItsUnitsButNoNewOnes) {
    const OutlineId outline = *picker.add_outline(square(5));
    picker.add_unit(1, outline, {});
    EXPECT_TRUE(picker.remove_outline(outline));
    EXPECT_NE(*picker.add_outline(cup), outline);

    EXPECT_EQ(picker.pick({}), 1);
    expect_error(picker.add_unit(2, outline, {}), ErrorCode::unknown_id, "add_unit");
    expect_error(picker.set_unit_outline(1, outline), ErrorCode::unknown_id, "set_unit_outline");
    expect_error(picker.outline_edges(outline), ErrorCode::unknown_id, "outline_edges");
    expect_error(picker.remove_outline(outline), ErrorCode::unknown_id, "remove_outline");
}

TEST_F(Picking, WhatHasNoAreaIsNeverHit) {
    add(1, square(10));
    picker.set_unit_transform(1, {{1, 2}, {2, 4}, {}});
    add(2, {{-9, -9}, {0, 0}, {9, 9}});
    EXPECT_FALSE(picker.pick({}, all_layers, 50));
    EXPECT_EQ(picker.pick_rect({{-5, -7}, {5, 7}}), Ids{});
}

TEST_F(Picking, NearUnitsComeAfterHoldersByTheirDistanceInTheWorld) {
    add(1, cup);
    add(2, square(1));
    picker.set_unit_transform(2, {{5, 0}, {0, 5}, {35, 0}});

    EXPECT_EQ(picker.pick_near({30, 0}, 0), (std::vector<NearUnit>{{2, 0}, {1, 0}}));
    EXPECT_EQ(picker.pick_near({43, 9}, 13), (std::vector<NearUnit>{{2, 5}, {1, 13}}));
    EXPECT_EQ(picker.pick({43, 9}, all_layers, 5), 2);
    EXPECT_FALSE(picker.pick({43, 9}, all_layers, 4.99F));
    EXPECT_FALSE(picker.pick({43, 9}, all_layers, -50));
    EXPECT_FALSE(picker.pick({43, 9}, 2, 50));
    EXPECT_EQ(picker.pick({0, -10}, all_layers, 10), 1);
}

TEST_F(Picking, ABoxMustShareAreaUnlessItHasNone) {
    add(1, cup);
    EXPECT_EQ(picker.pick_rect({{-10, -20}, {10, 10}}), Ids{}) << "filling the notch";
    EXPECT_EQ(picker.pick_rect({{30, 20}, {-30, -20}}), Ids{1}) << "its bounds, drawn backwards";
    EXPECT_EQ(picker.pick_rect({{-50, 0}, {50, 0}}), Ids{1}) << "a line across";
    EXPECT_EQ(picker.pick_rect({{0, 15}, {0, 15}}), Ids{1}) << "a point inside";
    EXPECT_EQ(picker.pick_rect({{0, 0}, {0, 0}}), Ids{}) << "a point in the notch";
}

TEST_F(Picking, AnOutlineOfManyVerticesIsFollowedAllRound) {
    const auto at = [](int step, float radius) {
        return Transform::at({}, 0.001F * static_cast<float>(step)).x * radius;
    };
    Ring circle(6283);
    for (int step = 0; step < 6283; ++step) {
        circle[step] = at(step, 1000);
    }
    add(1, circle);
    for (int step = 0; step < 6283; step += 7) {
        EXPECT_EQ(picker.pick(at(step, 999.9F)), 1);
        EXPECT_FALSE(picker.pick(at(step, 1000.1F)));
    }
}

TEST_F(Picking, AMaskIsItsOpaquePixelsForEveryQuery) {
    const std::string pixels =
        "###..#"
        "#.#.#."
        "###+-#";
    std::vector<std::uint8_t> image(3 * 32, 255);
    for (std::size_t i = 0; i < pixels.size(); ++i) {
        image[i / 6 * 32 + i % 6 * 4] = std::array{0, 127, 128, 255}[std::string(".-+#").find(pixels[i])];
    }
    ASSERT_TRUE(picker.add_unit(1, *picker.add_alpha_outline({image, 6, 3, 4, 32}), {}));

    for (std::size_t i = 0; i < pixels.size(); ++i) {
        const std::size_t row = i / 6;
        const Vec2 corner{static_cast<float>(i % 6), static_cast<float>(row)};
        const Ids expected = pixels[i] == '#' || pixels[i] == '+' ? Ids{1} : Ids{};
        EXPECT_EQ(picker.pick_all(corner), expected) << i;
        EXPECT_EQ(picker.pick_all(corner + Vec2{0.5F, 0.5F}), expected) << i;
        EXPECT_EQ(picker.pick_rect({corner, corner + Vec2{1, 1}}), expected) << i;
    }
    EXPECT_EQ(picker.pick_near({1.25F, 1.5F}, 1), (std::vector<NearUnit>{{1, 0.25F}}));
}

TEST_F(Picking, AMasksEdgesAreWholeSidesAndAClearOneHasNone) {
    const std::vector<std::uint8_t> image(12, 100);
    EXPECT_EQ(picker.outline_edges(*picker.add_alpha_outline({image, 4, 3, 1, 0, 100}))->size(), 8U);
    for (const AlphaMask& clear : {AlphaMask{image, 4, 3}, AlphaMask{}}) {
        picker.clear();
        ASSERT_TRUE(picker.add_unit(1, *picker.add_alpha_outline(clear), {}));
        EXPECT_FALSE(picker.pick({1, 1}, all_layers, 100));
    }
}

TEST_F(Picking, BadMasksAreRefused) {
    const std::vector<std::uint8_t> image(12);
    constexpr std::size_t huge = std::numeric_limits<std::size_t>::max();
    for (const AlphaMask& mask : {AlphaMask{{}, 1, 1},
                                  {image, 13, 1},
                                  {image, 4, 4},
                                  {image, 4, 3, 1, 5},
                                  {image, 3, 1, huge},
                                  {image, 1, 3, 1, huge}}) {
        expect_error(picker.add_alpha_outline(mask), ErrorCode::size_mismatch, "add_alpha_outline");
    }
    expect_error(picker.add_alpha_outline({image, 4, 3, 0}), ErrorCode::out_of_range, "add_alpha_outline");
    expect_error(picker.add_alpha_outline({image, 4, 3, 1, 3}), ErrorCode::out_of_range, "add_alpha_outline");
    expect_error(picker.add_alpha_outline({image, max_vertices + 1, 1}), ErrorCode::limit_reached, "add_alpha_outline");

    constexpr std::uint32_t side = 4200;
    std::vector<std::uint8_t> dots(side * side);
    for (std::size_t i = 0; i < dots.size(); i += 2) {
        dots[i] = i / side % 2 * 255;
    }
    expect_error(picker.add_alpha_outline({dots, side, side}), ErrorCode::limit_reached, "add_alpha_outline");
}

TEST_F(Picking, BadRingsAreRefusedAndFindNothing) {
    add(1, square(50));
    const auto expect_refused = [&](const Ring& ring, ErrorCode code) {
        expect_error(picker.add_outline(ring), code, "add_outline");
        expect_error(picker.add_outline(cup, std::vector{ring, cup}), code, "add_outline");
        EXPECT_EQ(picker.pick_polygon(ring), Ids{});
    };
    expect_refused({}, ErrorCode::out_of_range);
    expect_refused({{0, 0}, {1, 1}}, ErrorCode::out_of_range);
    expect_refused(Ring(max_vertices + 1), ErrorCode::limit_reached);
    for (const Vec2 bad : bad_points) {
        expect_refused({{0, 0}, {1, 1}, bad}, ErrorCode::not_finite);
    }
}

TEST_F(Picking, BadEditsNameTheirCallAndChangeNothing) {
    const OutlineId outline = *picker.add_outline(square(5));
    picker.add_unit(1, outline, {100, 0});
    picker.add_unit(2, outline, {200, 0});

    expect_error(picker.add_unit(-1, outline, {}), ErrorCode::id_in_use, "add_unit");
    expect_error(picker.add_unit(1, outline, {}), ErrorCode::id_in_use, "add_unit");
    expect_error(picker.add_unit(3, OutlineId{}, {}), ErrorCode::unknown_id, "add_unit");
    expect_error(picker.remove_unit(9), ErrorCode::unknown_id, "remove_unit");
    expect_error(picker.set_unit_position(9, {}), ErrorCode::unknown_id, "set_unit_position");
    expect_error(picker.set_unit_transform(9, {}), ErrorCode::unknown_id, "set_unit_transform");
    expect_error(picker.set_unit_outline(9, outline), ErrorCode::unknown_id, "set_unit_outline");
    expect_error(picker.set_unit_layer(9, 0), ErrorCode::unknown_id, "set_unit_layer");
    expect_error(picker.set_unit_z_index(9, 0), ErrorCode::unknown_id, "set_unit_z_index");
    expect_error(picker.set_positions(Ring(3)), ErrorCode::size_mismatch, "set_positions");
    expect_error(picker.set_transforms(std::vector<Transform>(1)), ErrorCode::size_mismatch, "set_transforms");
    for (const Vec2 bad : bad_points) {
        expect_error(picker.add_unit(3, outline, bad), ErrorCode::not_finite, "add_unit");
        expect_error(picker.set_unit_position(1, bad), ErrorCode::not_finite, "set_unit_position");
        expect_error(picker.set_positions(Ring{{}, bad}), ErrorCode::not_finite, "set_positions");
        for (const Transform& map : {Transform{bad}, Transform{.y = bad}, Transform::at(bad)}) {
            expect_error(picker.set_unit_transform(1, map), ErrorCode::not_finite, "set_unit_transform");
            expect_error(picker.set_transforms(std::vector{{}, map}), ErrorCode::not_finite, "set_transforms");
        }
    }

    EXPECT_EQ(ids(), (Ids{1, 2}));
    EXPECT_EQ(picker.pick_many(Ring{{100, 0}, {200, 0}, {}}), (std::vector<std::optional<UnitId>>{1, 2, {}}));
}

TEST_F(Picking, AQueryThatIsNotFiniteFindsNothing) {
    add(1, square(max_magnitude));
    EXPECT_FALSE(picker.pick({}, all_layers, not_a_number));
    EXPECT_TRUE(picker.pick_near({}, not_a_number).empty());
    for (const Vec2 bad : bad_points) {
        EXPECT_FALSE(picker.pick(bad, all_layers, max_magnitude));
        EXPECT_EQ(picker.pick_many(Ring{bad, {}}), (std::vector<std::optional<UnitId>>{{}, 1}));
        EXPECT_EQ(picker.pick_all(bad), Ids{});
        EXPECT_EQ(picker.pick_rect({bad, {1, 1}}), Ids{});
        EXPECT_EQ(picker.pick_rect({{1, 1}, bad}), Ids{});
    }
}

}  // namespace
}  // namespace graze

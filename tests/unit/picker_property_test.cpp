#include <gtest/gtest.h>
#include <rapidcheck.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <span>
#include <tuple>

#include "graze/picker.hpp"
#include "picker_cgal.hpp"

namespace graze {
namespace {

using Ids = std::vector<UnitId>;
using Ring = std::vector<Vec2>;

int whole(int low, int high) {
    return *rc::gen::resize(rc::kNominalSize, rc::gen::inRange(low, high + 1));
}

/// On so small a grid, points often fall on edges and edges on each other.
Vec2 grid_point(int reach) {
    return {static_cast<float>(whole(-reach, reach)), static_cast<float>(whole(-reach, reach))};
}

Vec2 small_grid_point() {
    return grid_point(3);
}

/// Every bit of a float is in use.
Vec2 rough_point() {
    return grid_point(1 << 24) * 3e-6F;
}

/// From the least float that there is to the largest that Graze accepts.
Vec2 wild_point() {
    const Vec2 digits = grid_point(1 << 24);
    return {std::ldexp(digits.x, whole(-170, 24)), std::ldexp(digits.y, whole(-170, 24))};
}

using PointSource = Vec2 (*)();

Ring any_ring(PointSource point) {
    Ring ring(whole(3, 6));
    std::generate(ring.begin(), ring.end(), point);
    return ring;
}

oracle::Figure any_figure(PointSource point) {
    oracle::Figure figure{{any_ring(point)}, Transform::at(point())};
    if (whole(0, 2) == 0) {
        figure.rings.push_back(any_ring(point));
    }
    if (whole(0, 1) == 0) {
        figure.map = {point(), point(), point()};
    }
    return figure;
}

OutlineId add_outline(Picker& picker, const oracle::Figure& figure) {
    return *picker.add_outline(figure.rings[0], std::span(figure.rings).subspan(1));
}

Picker picker_of(const oracle::Figure& figure) {
    Picker picker;
    RC_ASSERT(picker.add_unit(1, add_outline(picker, figure), {}).ok());
    RC_ASSERT(picker.set_unit_transform(1, figure.map).ok());
    return picker;
}

/// As near as a float gets to a vertex, or to a point on an edge.
Vec2 point_on(const oracle::Figure& figure) {
    const Ring& ring = figure.rings.back();
    const int vertex = whole(0, static_cast<int>(ring.size()) - 1);
    const Vec2 edge = ring[(vertex + 1) % ring.size()] - ring[vertex];
    const Vec2 point = figure.map * (ring[vertex] + edge * (static_cast<float>(whole(0, 3)) / 4));
    return {std::clamp(point.x, -max_magnitude, max_magnitude), std::clamp(point.y, -max_magnitude, max_magnitude)};
}

template <class Property>
void check(int cases, const Property& property) {
    rc::detail::TestParams params;
    params.seed = 1;
    params.maxSuccess = cases;
    const rc::detail::TestResult result = rc::detail::checkTestable(property, rc::detail::TestMetadata(), params);
    if (!result.is<rc::detail::SuccessResult>()) {
        rc::detail::printResultMessage(result, std::cerr);
        ADD_FAILURE();
    }
}

class PickerAgreesWithCgal : public testing::TestWithParam<PointSource> {};

TEST_P(PickerAgreesWithCgal, OnEdgesVerticesAndElsewhere) {
    check(300, [] {
        const oracle::Figure figure = any_figure(GetParam());
        const Picker picker = picker_of(figure);
        for (int i = 0; i < 12; ++i) {
            const Vec2 point = i < 8 ? point_on(figure) : GetParam()();
            RC_ASSERT(picker.pick(point).has_value() == oracle::holds(figure, point));
        }
    });
}

TEST_P(PickerAgreesWithCgal, OnLassosAndBoxes) {
    check(GetParam() == small_grid_point ? 1000 : 60, [] {
        const oracle::Figure figure = any_figure(GetParam());
        const Picker picker = picker_of(figure);
        const Ring lasso =
            whole(0, 1) == 0 ? any_ring(GetParam()) : Ring{point_on(figure), point_on(figure), GetParam()()};
        RC_ASSERT(picker.pick_polygon(lasso).empty() != oracle::share_area(figure, {{lasso}}));

        const Vec2 from = point_on(figure);
        const Vec2 to = GetParam()();
        if (from.x != to.x && from.y != to.y) {
            const Ring box{from, {to.x, from.y}, to, {from.x, to.y}};
            RC_ASSERT(picker.pick_rect({from, to}).empty() != oracle::share_area(figure, {{box}}));
        }
    });
}

std::string name_of(const testing::TestParamInfo<PointSource>& source) {
    return std::array{"Grid", "Rough", "Wild"}[source.index];
}

INSTANTIATE_TEST_SUITE_P(Points, PickerAgreesWithCgal, testing::Values(small_grid_point, rough_point, wild_point),
                         name_of);

/// A picker, and a plain list that takes the same edits.
class Twins {
public:
    void edit() {
        const int kind = units_.empty() ? 0 : whole(0, 10);
        if (kind < 3) {
            units_.push_back({.id = next_id_++, .figure = any_figure(small_grid_point)});
            Unit& unit = units_.back();
            unit.figure.map = Transform::at(grid_point(4));
            const OutlineId outline = add_outline(picker_, unit.figure);
            RC_ASSERT(picker_.add_unit(unit.id, outline, unit.figure.map.origin).ok());
            RC_ASSERT(picker_.remove_outline(outline).ok());
        } else {
            RC_ASSERT(edit(kind, units_[whole(0, static_cast<int>(units_.size()) - 1)]).ok());
        }
    }

    /// Asks often enough that the last answers come from the index.
    void compare() const {
        const Vec2 point = grid_point(8) * 0.5F;
        const auto mask = static_cast<std::uint32_t>(whole(1, 3));
        const Ids holders = front_first(point, mask);
        const auto front = holders.empty() ? std::nullopt : std::optional(holders[0]);
        for (int round = 0; round < 2; ++round) {
            RC_ASSERT(picker_.pick_all(point, mask) == holders);
            RC_ASSERT(picker_.pick(point, mask) == front);
            RC_ASSERT(picker_.pick_many(Ring(200, point), mask).back() == front);
        }
    }

    /// Hidden units, as a few units alone would never be worth an index.
    Twins() {
        const OutlineId dot = *picker_.add_outline(Ring{{0, 0}, {1, 0}, {0, 1}});
        for (UnitId id = -crowd - 1; id < -1; ++id) {
            picker_.add_unit(id, dot, {});
            picker_.set_unit_layer(id, 0);
        }
    }

private:
    static constexpr int crowd = 1000;

    /// Ids count up, so they give the order of adding.
    struct Unit {
        UnitId id;
        oracle::Figure figure;
        std::uint32_t layer = 1;
        int z_index = 0;
    };

    Status edit(int kind, Unit& unit) {
        switch (kind) {
            case 3: {
                const UnitId id = unit.id;
                std::swap(unit, units_.back());
                units_.pop_back();
                return picker_.remove_unit(id);
            }
            case 4:
                return picker_.set_unit_position(unit.id, unit.figure.map.origin = grid_point(4));
            case 5:
                return picker_.set_unit_transform(unit.id, unit.figure.map = any_figure(small_grid_point).map);
            case 6:
                unit.figure.rings = any_figure(small_grid_point).rings;
                return picker_.set_unit_outline(unit.id, add_outline(picker_, unit.figure));
            case 7:
                return picker_.set_unit_layer(unit.id, unit.layer = whole(0, 3));
            case 8:
                return picker_.set_unit_z_index(unit.id, unit.z_index = whole(-1, 1));
            case 9:
                return move_all();
            default:
                return transform_all();
        }
    }

    Status move_all() {
        Ring positions(crowd);
        for (Unit& unit : units_) {
            positions.push_back(unit.figure.map.origin = grid_point(4));
        }
        return picker_.set_positions(positions);
    }

    Status transform_all() {
        std::vector<Transform> transforms(crowd);
        for (Unit& unit : units_) {
            transforms.push_back(unit.figure.map = any_figure(small_grid_point).map);
        }
        return picker_.set_transforms(transforms);
    }

    [[nodiscard]] Ids front_first(Vec2 point, std::uint32_t mask) const {
        std::vector<std::tuple<int, float, UnitId>> ranks;
        for (const Unit& unit : units_) {
            if ((unit.layer & mask) != 0 && oracle::holds(unit.figure, point)) {
                ranks.emplace_back(-unit.z_index, -unit.figure.map.origin.y, unit.id);
            }
        }
        std::sort(ranks.begin(), ranks.end());
        Ids ids(ranks.size());
        std::transform(ranks.begin(), ranks.end(), ids.begin(), [](const auto& rank) { return std::get<2>(rank); });
        return ids;
    }

    Picker picker_;
    std::vector<Unit> units_;
    UnitId next_id_ = 0;
};

TEST(Picker, AgreesWithBruteForceOverRandomEdits) {
    check(25, [] {
        Twins twins;
        for (int step = 0; step < 60; ++step) {
            twins.edit();
            twins.compare();
        }
    });
}

}  // namespace
}  // namespace graze

#pragma once

#include <array>
#include <limits>

#include "graze/character.hpp"
#include "graze/world.hpp"
#include "support/catalog.hpp"

namespace graze::test {

/// How a random world is laid out.
struct Terrain {
    float reach = 150;   ///< Most objects are within this of a cluster's centre.
    float largest = 80;  ///< The size of the largest shape.
    Vec2 centre;         ///< Of the first cluster.
    std::uint32_t clusters = 1;
    std::uint32_t layers = 3;
    std::uint32_t boundary_odds = 40;
    std::uint32_t odd_odds = 0;  ///< One in this many numbers is extreme or not finite; none if it is 0.
};

/// Random arguments for a world's calls.
struct RandomValues {
    Dice dice;
    Terrain terrain;
    const Catalog* catalog;

    bool is_odd() { return terrain.odd_odds != 0 && dice.one_in(terrain.odd_odds); }

    float number(float low, float high) {
        using Limits = std::numeric_limits<float>;
        constexpr std::array odd{0.0F,
                                 Limits::denorm_min(),
                                 1e-30F,
                                 1e-14F,
                                 1e-6F,
                                 1.0F,
                                 1e4F,
                                 1e9F,
                                 max_magnitude,
                                 2e15F,
                                 3e38F,
                                 Limits::infinity(),
                                 Limits::quiet_NaN()};
        if (!is_odd()) {
            return dice.between(low, high);
        }
        const float size = dice.among(odd);
        return dice.one_in(2) ? -size : size;
    }

    Vec2 vector(float reach) { return {number(-reach, reach), number(-reach, reach)}; }

    /// Whole numbers are common, as they make shapes touch exactly.
    Vec2 place() {
        const Vec2 cluster = terrain.centre + Vec2{3000, -1700} * static_cast<float>(dice.below(terrain.clusters));
        const Vec2 offset = dice.within(dice.one_in(60) ? 3e6F : terrain.reach);
        return cluster + (dice.one_in(4) ? Vec2{std::round(offset.x), std::round(offset.y)} : offset);
    }

    /// Upright, turned, mirrored, scaled, or stretched and skewed.
    Transform ordinary_transform(Vec2 origin) {
        const std::uint32_t kind = dice.below(8);
        Transform map = Transform::at(origin, kind < 3 ? 0 : dice.between(-4, 4));
        if (kind == 5) {
            map.x = -map.x;
        } else if (kind == 6) {
            const float scale = dice.between(0.5F, 2);
            map = {map.x * scale, map.y * scale, origin};
        } else if (kind == 7) {
            map = map * Transform{{dice.between(0.5F, 2), 0}, {dice.between(-1, 1), dice.between(0.5F, 2)}, {}};
        }
        return map;
    }

    Transform transform(Vec2 origin) {
        Transform map = ordinary_transform(origin);
        if (is_odd()) {
            const std::array numbers{&map.x.x, &map.x.y, &map.y.x, &map.y.y, &map.origin.x, &map.origin.y};
            for (float* value : numbers) {
                *value = RandomValues{Dice(dice.bits()), {.odd_odds = 3}}.number(*value, *value);
            }
        }
        return map;
    }

    Shape shape() {
        if (!is_odd()) {
            return catalog->any(dice, terrain.boundary_odds).shape;
        }
        RandomValues wild{Dice(dice.bits()), {.odd_odds = 3}};
        const std::array points{wild.vector(20), wild.vector(20), wild.vector(20), wild.vector(20)};
        const Vec2 size{std::abs(points[0].x), std::abs(points[0].y)};
        const std::array made{Shape::circle(size.x),
                              Shape::rectangle(size),
                              Shape::capsule(size.x, size.y),
                              Shape::segment(points[0], points[1]),
                              Shape::convex(std::span(points).first(dice.below(5))),
                              Shape::concave(points),
                              Shape::world_boundary(points[0], points[1].x),
                              Shape::separation_ray(size.x, dice.one_in(2))};
        return *dice.among(made);
    }

    ShapeInstance instance() {
        return {shape(),
                transform(dice.within(20)),
                dice.one_in(6),
                dice.one_in(6),
                number(0, 5),
                dice.one_in(2) ? Vec2{0, 1} : dice.within(3),
                dice.one_in(4) ? std::optional(filter()) : std::nullopt,
                dice.one_in(4) ? std::optional(Material{number(-0.5F, 1), number(-0.5F, 0.8F)}) : std::nullopt};
    }

    /// One or two layers, or now and then any.
    std::uint32_t layer_bits() {
        const std::uint32_t first = 1U << dice.below(terrain.layers);
        const std::uint32_t both = first | 1U << dice.below(terrain.layers);
        return dice.one_in(8) ? dice.bits() : dice.one_in(16) ? 0 : both;
    }

    Filter filter() { return {layer_bits(), layer_bits()}; }

    Velocity velocity() { return {vector(dice.one_in(8) ? 5000 : 200), number(-5, 5)}; }

    Gravity gravity() { return {vector(1), number(0, 1000), dice.one_in(4), number(0, 50)}; }

    BodySettings body_settings() {
        return {static_cast<BodyMode>(dice.below(4)),
                number(0.2F, 10),
                number(-500, 500),
                dice.one_in(4) ? std::optional(vector(10)) : std::nullopt,
                number(-0.5F, 1),
                number(-0.5F, 0.8F),
                number(-1, 2),
                {number(0, 2), dice.one_in(2)},
                {number(0, 2), dice.one_in(2)},
                number(0.5F, 3),
                dice.below(4),
                !dice.one_in(4),
                dice.one_in(4),
                dice.one_in(8),
                dice.one_in(8),
                dice.one_in(2)};
    }

    AreaSettings area_settings() {
        AreaSettings settings{!dice.one_in(8), !dice.one_in(8), !dice.one_in(8), dice.one_in(12)};
        if (dice.one_in(4)) {
            const auto mode = [&] { return static_cast<Override>(dice.below(5)); };
            settings.overrides = {static_cast<std::int32_t>(dice.below(3)),
                                  mode(),
                                  gravity(),
                                  mode(),
                                  number(0, 3),
                                  mode(),
                                  number(0, 3)};
        }
        return settings;
    }

    WorldSettings world_settings() {
        return {gravity(),
                number(0, 1),
                number(0, 1),
                number(0, 50),
                number(0, 2),
                number(0, 0.1F),
                number(0.1F, 0.5F),
                1 + dice.below(5),
                1,
                number(0, 100),
                dice.one_in(2) ? number(0, 500) : max_magnitude,
                !dice.one_in(3),
                dice.one_in(3)};
    }

    JointDef joint(JointKind kind, ObjectId a, ObjectId b) {
        return {kind,
                a,
                b,
                vector(20),
                vector(20),
                vector(40),
                {dice.one_in(2) ? number(0, 2) : 0, dice.one_in(3), number(-2, 0), number(0, 2), number(-1, 1),
                 dice.one_in(3), number(-5, 5), dice.one_in(2)},
                {number(0, 50), number(0, 200), number(0, 20)},
                number(0, 0.9F),
                dice.one_in(2) ? number(0, 500) : max_magnitude,
                dice.one_in(2) ? number(0, 1e5F) : max_magnitude,
                dice.one_in(2),
                {number(-3, 3), hertz(), number(0, 2)},
                {dice.one_in(2) ? number(0, 50) : 0, number(-30, 100)},
                {vector(1), number(-3, 3), dice.one_in(2), number(-50, 0), number(0, 50), number(-200, 200),
                 number(0, 1e4F)},
                {vector(1), hertz(), number(0, 2), number(0, 30), number(-30, 30), number(0, 1e5F)},
                {hertz(), number(0, 2), number(0, 3e4F)},
                dice.one_in(4) ? number(0, 1e5F) : max_magnitude,
                dice.one_in(4) ? number(0, 1e6F) : max_magnitude};
    }

    float hertz() { return dice.one_in(2) ? number(0, 20) : 0; }

    QueryFilter query_filter() {
        QueryFilter query{dice.one_in(2) ? all_layers : layer_bits(), !dice.one_in(6), !dice.one_in(3)};
        if (dice.one_in(4)) {
            query.accept = [](ObjectId, std::uint64_t user_data) { return user_data % 3 != 0; };
        }
        return query;
    }

    /// Many are level or upright, or have no length.
    Vec2 motion() {
        const Vec2 any = dice.within(dice.one_in(10) ? 20000 : terrain.reach);
        return {dice.one_in(4) ? 0 : any.x, dice.one_in(4) ? 0 : any.y};
    }

    Ray ray() {
        const Vec2 from = place();
        return {from, from + motion(), dice.one_in(4)};
    }

    ShapeQuery shape_query(Vec2 origin) {
        return {catalog->any(dice, terrain.boundary_odds).shape, ordinary_transform(origin),
                dice.one_in(2) ? motion() : Vec2{}, dice.one_in(3) ? dice.between(0, 10) : 0};
    }
};

}  // namespace graze::test

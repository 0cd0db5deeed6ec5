#pragma once

#include <algorithm>
#include <vector>

#include "support/dice.hpp"
#include "support/oracle.hpp"
#include "support/shapes.hpp"

namespace graze::test {

/// Random shapes of every kind but the separation ray, each with the region that the oracle knows it by.
class Catalog {
public:
    struct Entry {
        Shape shape;
        Region region;
    };

    /// Sizes go from 1 px to `largest`, and most are small.
    Catalog(std::uint64_t seed, float largest) {
        Dice dice(seed);
        for (int round = 0; round < 8; ++round) {
            const float share = static_cast<float>(round) / 7;
            const float size = 1 + (largest - 1) * share * share * share;
            add_convex_shapes(dice, size);
            add_thin_shapes(dice, size);
        }
        const Vec2 normal = Transform::at({}, dice.between(-3, 3)).x;
        const Point foot = Point(normal) * -30;
        boundary_ = {*Shape::world_boundary(normal, -30),
                     {Form::boundary, {{foot, foot + Point{-normal.y, normal.x}}}}};
    }

    /// A boundary overlaps half of everything, so the caller says how rare it is.
    const Entry& any(Dice& dice, std::uint32_t boundary_odds) const {
        return dice.one_in(boundary_odds) ? boundary_ : dice.among(entries_);
    }

    /// A small circle, which is what most of a game's areas are.
    [[nodiscard]] const Shape& disc() const { return entries_[12].shape; }

    /// Null for a shape that is not ours.
    [[nodiscard]] const Region* region_of(const Shape& shape) const {
        const auto found = std::ranges::find(entries_, shape, &Entry::shape);
        return found != entries_.end() ? &found->region : shape == boundary_.shape ? &boundary_.region : nullptr;
    }

private:
    void add_convex_shapes(Dice& dice, float size) {
        const float other = size * dice.between(0.3F, 1);
        entries_.push_back({ball(size), {Form::solid, {{{0, 0}}}, size}});
        entries_.push_back(
            {box(size, other), {Form::solid, {{{-size, -other}, {size, -other}, {size, other}, {-size, other}}}}});
        entries_.push_back(
            {*Shape::capsule(other, 2 * (size + other)), {Form::solid, {{{0, -size}, {0, size}}}, other}});
        std::vector<Vec2> points(3 + dice.below(12));
        const Vec2 centre = dice.within(size / 2);
        std::ranges::generate(points, [&] { return centre + dice.within(size); });
        entries_.push_back({polygon(points), {Form::solid, {Hull(points.begin(), points.end())}}});
    }

    void add_thin_shapes(Dice& dice, float size) {
        std::vector<Vec2> points(3 + dice.below(12));
        std::ranges::generate(points, [&] { return dice.within(size); });
        entries_.push_back({line(points[0], points[1]), {Form::segment, {{points[0], points[1]}}}});
        Region chain{Form::concave};
        for (std::size_t i = 1; i < points.size(); ++i) {
            chain.hulls.push_back({points[i - 1], points[i]});
        }
        entries_.push_back({outline(points), chain});
    }

    std::vector<Entry> entries_;
    Entry boundary_;
};

}  // namespace graze::test

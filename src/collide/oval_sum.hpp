#pragma once

#include <array>

#include "geometry/oval.hpp"

namespace graze {

/// The Minkowski sum of two ovals, of which one may be zero. Two pieces that are grown by them touch when the line
/// from one's core to the other's ends on its rim.
class OvalSum {
public:
    struct Parting {
        Vec2 normal;
        float gap;  ///< From the rim to the point, along the normal.
    };

    OvalSum(const Oval& first, const Oval& second);

    [[nodiscard]] const Oval& first() const { return ovals_[0]; }
    [[nodiscard]] float reach_along(Vec2 direction) const {
        return ovals_[0].reach_along(direction) + ovals_[1].reach_along(direction);
    }
    [[nodiscard]] Vec2 furthest(Vec2 direction) const {
        return ovals_[0].furthest(direction) + ovals_[1].furthest(direction);
    }
    /// No part of its rim is more sharply curved than a circle of this radius.
    [[nodiscard]] float sharpest_radius() const;
    /// The gradient of a measure of distance in which the sum is a circle, or nearly so if the two differ in form.
    [[nodiscard]] Vec2 gradient_at(Vec2 point) const { return {dot(measure_.x, point), dot(measure_.y, point)}; }
    /// The direction along which `point` is furthest outside, or least deep inside. It may stop at a gap above
    /// `enough`.
    [[nodiscard]] Parting part_from(Vec2 point, float enough) const;

private:
    struct Look;
    [[nodiscard]] Look look_along(Vec2 normal, Vec2 point) const;

    std::array<Oval, 2> ovals_;
    Oval measure_;             ///< The rows of a symmetric matrix.
    float roundness_ = 0.25F;  ///< That of a circle, or less the flatter either oval is.
};

}  // namespace graze

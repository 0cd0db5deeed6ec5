#include "collide/oval_sum.hpp"

#include "math/pose.hpp"

namespace graze {

/// The gap along a normal, and how it changes as the normal turns.
struct OvalSum::Look : Parting {
    float slope;
    float bend;  ///< The second derivative, negated: the gap plus the rim's radius of curvature.
};

OvalSum::OvalSum(const Oval& first, const Oval& second) : ovals_{first, second} {
    const std::array sizes{extent_of(first.x) + extent_of(first.y), extent_of(second.x) + extent_of(second.y)};
    for (std::size_t index = 0; index < 2; ++index) {
        if (sizes[index] == 0) {
            continue;
        }
        const float weight = 1 / (sizes[index] * (sizes[0] + sizes[1]));
        const float area = std::abs(cross(ovals_[index].x, ovals_[index].y));
        roundness_ = lesser(area / (sizes[index] * sizes[index]), roundness_);
        for (const Vec2 across : {perpendicular(ovals_[index].x), perpendicular(ovals_[index].y)}) {
            measure_.x += across * (across.x * weight);
            measure_.y += across * (across.y * weight);
        }
    }
}

float OvalSum::sharpest_radius() const {
    float radius = 0;
    for (const Oval& oval : ovals_) {
        if (const float major = length({length(oval.x), length(oval.y)}); major > 0) {
            const float minor = cross(oval.x, oval.y) / major;
            radius += minor * minor / major;
        }
    }
    return radius;
}

OvalSum::Look OvalSum::look_along(Vec2 normal, Vec2 point) const {
    Look look{{normal, dot(normal, point)}, cross(normal, point), 0};
    for (const Oval& oval : ovals_) {
        const Vec2 along{dot(normal, oval.x), dot(normal, oval.y)};
        if (const float reach = length(along); reach > 0) {
            const float inverse = 1 / reach;
            const float half_chord = cross(oval.x, oval.y) * inverse;
            look.gap -= reach;
            look.slope -= dot(along, {cross(normal, oval.x), cross(normal, oval.y)}) * inverse;
            look.bend += half_chord * half_chord * inverse;
        }
    }
    look.bend += look.gap;
    return look;
}

/// Newton's method on the angle of the normal. It starts from the normal that is right for a point on the rim, and
/// shortens a turn that makes the gap no wider.
OvalSum::Parting OvalSum::part_from(Vec2 point, float enough) const {
    constexpr int most_looks = 24;
    // A turn below this is right to within rounding, with no look to check it. Flat ovals need a finer one.
    const float finest_turn = greater(0.05F * roundness_, 1e-4F);
    const Vec2 gradient = normalized(gradient_at(point));
    Look best = look_along(gradient == Vec2{} ? Vec2{0, -1} : gradient, point);
    float share = 1;
    for (int looks = 1; looks < most_looks && best.gap <= enough; ++looks) {
        const float turn =
            share * (best.bend > std::abs(best.slope) ? best.slope / best.bend : (best.slope < 0 ? -1 : 1));
        const Vec2 turned = best.normal + perpendicular(best.normal) * turn;
        if (std::abs(turn) < (share == 1 ? finest_turn : 1e-4F)) {
            return share == 1 ? Parting{turned * (1 - turn * turn / 2), best.gap + best.slope * turn / 2} : best;
        }
        const Look next = look_along(normalized(turned), point);
        share = next.gap > best.gap ? 1 : share / 4;
        best = next.gap > best.gap ? next : best;
    }
    return best;
}

}  // namespace graze

#pragma once

#include <optional>

#include "base/indices.hpp"
#include "collide/cast.hpp"
#include "collide/oval_sum.hpp"
#include "state/state.hpp"

namespace graze {

/// A circle of the moving body and a circle that it may meet, along the world's axes. Crowds are made of these, and
/// they have closed forms that cost a fraction of the general ones.
struct RoundPair {
    Vec2 apart;  ///< From the other's centre to the own, at the start.
    float radii;
    float priority;
    ColliderIndex collider;
    std::uint32_t own_shape;

    struct Gap {
        Vec2 normal;  ///< Out of the other circle.
        float distance;
    };

    [[nodiscard]] Gap gap_at(Vec2 shift, float /*enough*/) const {
        const Vec2 line = apart + shift;
        const float span = length(line);
        return {span > 1e-18F ? line * (1 / span) : Vec2{0, -1}, span - radii};
    }

    [[nodiscard]] bool is_within(Vec2 shift, float distance) const {
        const float reach = radii + distance;
        return length_squared(apart + shift) <= reach * std::abs(reach);
    }

    /// From the other's centre to the point of its rim that has this normal.
    [[nodiscard]] static Vec2 rim_at(const Collider& other, Vec2 normal) { return normal * other.outer_radius; }

    /// As `cast`, for circles that start no deeper than `depth`. `direction` is that of a motion `span` long.
    [[nodiscard]] std::optional<CastHit> cast(Vec2 shift, Vec2 direction, float span, float depth) const {
        const float ahead = -dot(apart + shift, direction);
        const float aside = cross(direction, apart + shift);
        const float reach = radii - depth;
        const float square = reach * std::abs(reach) - aside * aside;
        if (ahead <= 0 || square <= 0) {
            return std::nullopt;
        }
        const float half_chord = std::sqrt(square);
        return CastHit{greater(ahead - half_chord, 0) / span, {}, span * half_chord / reach};
    }
};

/// As `RoundPair`, where one or both are ellipses, as the feet of an isometric crowd are.
struct OvalPair {
    Vec2 apart;
    float radii;  ///< Of those that are circles.
    float priority;
    ColliderIndex collider;
    std::uint32_t own_shape;
    OvalSum ovals;  ///< The other's is the first.

    /// Past `enough`, the distance may be too small.
    [[nodiscard]] RoundPair::Gap gap_at(Vec2 shift, float enough) const {
        const auto [normal, gap] = ovals.part_from(apart + shift, enough + radii);
        return {normal, gap - radii};
    }

    [[nodiscard]] bool is_within(Vec2 shift, float distance) const {
        return gap_at(shift, distance).distance <= distance;
    }

    [[nodiscard]] Vec2 rim_at(const Collider& other, Vec2 normal) const {
        return ovals.first().x == Vec2{} ? RoundPair::rim_at(other, normal) : ovals.first().furthest(normal);
    }

    [[nodiscard]] std::optional<CastHit> cast(Vec2 shift, Vec2 direction, float span, float depth) const {
        return advance(direction * span, depth, 1, [&](float fraction) {
            const auto [normal, distance] = gap_at(shift + direction * (span * fraction), span);
            return Separation{distance, normal};
        });
    }
};

}  // namespace graze

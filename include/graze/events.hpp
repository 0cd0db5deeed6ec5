#pragma once

/// What a step leaves to be read. It calls nothing, so a game may change anything while it goes through these.

#include <cstdint>

#include "graze/ids.hpp"
#include "graze/math.hpp"

namespace graze {

/// A pair of shapes began or ceased to overlap.
struct AreaEvent {
    ShapeRef area{};
    ShapeRef visitor{};
    bool entered = false;
    bool visitor_is_area = false;
    /// This is the first pair of the two objects to enter, or the last to exit.
    bool whole_object = false;

    friend constexpr bool operator==(const AreaEvent&, const AreaEvent&) = default;
};

/// A body that was simulated, or a kinematic one that was placed, has a velocity or lists contacts.
struct BodyEvent {
    ObjectId body{};
    std::uint64_t user_data = 0;
};

/// A point at which a body touches another, in world space.
struct ContactPoint {
    ShapeRef other{};
    std::uint32_t own_shape = 0;
    Vec2 own_position{};
    Vec2 other_position{};
    Vec2 normal{};          ///< From the other body towards this one.
    Vec2 own_velocity{};    ///< Of the point, before the hit was solved.
    Vec2 other_velocity{};  ///< Likewise.
    Vec2 impulse{};         ///< On this body, over the whole step.
};

/// Two shapes of bodies began to push on each other, or have parted. Each segment of a concave shape has contacts of
/// its own.
struct ContactEvent {
    ShapeRef a{};
    ShapeRef b{};
    bool began = false;
    /// The rest describes a beginning.
    Vec2 position{};
    Vec2 normal{};      ///< From A towards B.
    float speed = 0;    ///< Of the approach along the normal, before the hit was solved.
    float impulse = 0;  ///< Along the normal, over this step.

    friend constexpr bool operator==(const ContactEvent&, const ContactEvent&) = default;
};

struct Statistics {
    std::uint32_t awake_bodies = 0;   ///< Rigid bodies that are awake, and kinematic ones that move.
    std::uint32_t contact_pairs = 0;  ///< Pairs of body shapes that are near each other.
    std::uint32_t islands = 0;        ///< Groups of awake rigid bodies that touch or are jointed.
};

}  // namespace graze

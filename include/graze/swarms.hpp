#pragma once

/// Crowds and bullets: circles by the ten thousand, with no body for each. A swarm is one crowd or one set of bullets.
/// Its members meet bodies and each other, but bodies and areas neither feel nor detect them.

#include <array>
#include <cstdint>
#include <optional>

#include "graze/ids.hpp"
#include "graze/objects.hpp"

namespace graze {

/// Above 0, and counted up over all swarms of a world, so it is never used twice unless a restore winds it back.
using MemberId = std::int64_t;
inline constexpr MemberId no_member = -1;

/// Walkers that keep apart and slide along bodies.
struct CrowdSettings {
    float radius = 8;
    float speed = 80;
    float weight = 1;  ///< Of two that give way to each other, the lighter gives more.
    /// The mask names the bodies that stop members, and the crowds, this one included, that they give way to.
    Filter filter = {};
    /// Members find their way round the fixed bodies of the mask on a grid of this size. With 0 they walk straight.
    float path_cell = 32;
    std::optional<Vec2> target = {};  ///< What members with no order chase.

    friend bool operator==(const CrowdSettings&, const CrowdSettings&) = default;
};

/// Projectiles and pickups. They are swept, so no speed passes through anything.
struct BulletSettings {
    float radius = 4;
    std::uint32_t mask = 1;   ///< The bodies and crowds that they hit.
    bool hits_areas = false;  ///< Monitorable areas of the mask too.
    float lifetime = 2;       ///< 0 is for ever.
    /// A bullet ends with this many hits, at least 1. It hits each object or member once.
    std::uint32_t pierce = 1;
    /// A wall reflects a bullet this many times, and then ends it. These hits use no pierce, and may repeat.
    /// Fixed bodies are walls, and so are those with `BodySettings::is_wall`.
    std::uint32_t bounces = 0;
    float acceleration = 0;  ///< Along the flight. A negative one stops a bullet, and does not turn it round.
    float turn_speed = 0;
    Vec2 gravity = {};
    /// Within `homing_range` of this, a bullet flies straight at it. It keeps its age and its velocity for later.
    std::optional<Vec2> target = {};
    float homing_range = 0;
    float homing_speed = 0;

    friend bool operator==(const BulletSettings&, const BulletSettings&) = default;
};

/// Red, green, blue and alpha.
using Tint = std::array<float, 4>;

/// A member, with what a game needs to draw it.
struct MemberState {
    MemberId id = no_member;
    Vec2 position{};
    Vec2 last_position{};  ///< Before the last step.
    Vec2 heading{};        ///< A unit vector: a bullet's flight, or left or right for a walker.
    double age = 0;        ///< The seconds that it has been stepped.
    /// The rest is the game's own. It is kept here so that a restore brings it back.
    std::uint64_t user_data = 0;
    Tint color = {};
    std::uint32_t row = 0;  ///< Of a sprite sheet.
};

struct BulletHit {
    MemberId bullet = no_member;
    Vec2 position{};   ///< Of the bullet's centre.
    Vec2 normal{};     ///< Towards the bullet.
    ShapeRef shape{};  ///< What was hit, unless that is a member.
    SwarmId crowd{};
    MemberId member = no_member;

    friend constexpr bool operator==(const BulletHit&, const BulletHit&) = default;
};

/// The enabled shapes of an object, whatever its layers, grown by `margin`.
struct TouchQuery {
    ObjectId object = {};
    float margin = 1;
    std::optional<Transform> transform = {};  ///< Empty for the object's `target_transform`.
};

}  // namespace graze

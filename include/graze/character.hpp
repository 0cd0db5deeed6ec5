#pragma once

/// Walking, jumping and sliding, as Godot's CharacterBody2D does them. Units are pixels, seconds and radians.

#include <cstdint>
#include <vector>

#include "graze/ids.hpp"
#include "graze/limits.hpp"
#include "graze/math.hpp"
#include "graze/queries.hpp"
#include "graze/result.hpp"

namespace graze {

class World;

struct CharacterSettings {
    /// For games seen from above: every surface is a wall, and only `margin` and `max_slides` matter.
    bool floating = false;
    Vec2 up{0, -1};                       ///< Of any length but 0.
    float floor_max_angle = 0.78539816F;  ///< Steeper surfaces are walls, which cannot be climbed. Likewise ceilings.
    float floor_snap_length = 1;          ///< How far down a character that is not rising follows its floor.
    bool floor_stop_on_slope = true;      ///< Whether a floor takes the whole of a fall, so that nothing slides down.
    bool floor_constant_speed = false;    ///< Whether slopes are walked at the speed of level ground.
    bool slide_on_ceiling = true;         ///< Whether a sloping ceiling turns a jump aside instead of ending it.
    std::uint32_t platform_layers = all_layers;  ///< Floors on these layers carry the character when they move.
    bool inherits_platform_velocity = true;      ///< Whether leaving such a floor adds its velocity to the character's.
    float margin = 0.08F;                        ///< The gap that is kept to surfaces. Above 0.
    std::uint32_t max_slides = 4;                ///< 1 to 64: the most surfaces that one move follows.

    friend constexpr bool operator==(const CharacterSettings&, const CharacterSettings&) = default;
};

/// What the last move met. Normals point out of the surface.
struct CharacterContacts {
    bool on_floor = false;
    bool on_wall = false;
    bool on_ceiling = false;
    Vec2 floor_normal{};
    Vec2 wall_normal{};
    ObjectId floor{};

    friend constexpr bool operator==(const CharacterContacts&, const CharacterContacts&) = default;
};

/// All that a character is, apart from its body. For rollback, keep a copy beside each `Snapshot`.
struct Character {
    ObjectId body{};  ///< Usually kinematic.
    CharacterSettings settings{};
    Vec2 velocity{};  ///< The game sets this, gravity included. A move takes away what runs into a surface.
    CharacterContacts contacts{};

    friend constexpr bool operator==(const Character&, const Character&) = default;
};

/// Moves the body by `velocity * seconds` from its `World::target_transform`, sliding along what its mask meets.
/// Call it once before each step, with the same `seconds`. `hits`, if given, is replaced by what the move ran into.
///
/// Fails, changing neither the world nor the character, for a stale id, an area, or a value that is not finite or is
/// out of range. Needs the world to itself.
Status move_and_slide(World& world, Character& character, float seconds, std::vector<MotionResult>* hits = nullptr);

}  // namespace graze

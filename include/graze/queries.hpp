#pragma once

/// The arguments and results of `World`'s queries. All are in world space.

#include <array>
#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include "graze/ids.hpp"
#include "graze/limits.hpp"
#include "graze/math.hpp"
#include "graze/shape.hpp"

namespace graze {

/// Returns false to leave an object out. It is called on the querying thread, any number of times for an object and
/// in any order, and must not change the world. An empty one accepts all.
using Accept = std::function<bool(ObjectId object, std::uint64_t user_data)>;

/// Queries skip disabled shapes and objects, and ignore monitoring, monitorable and one-way flags.
struct QueryFilter {
    std::uint32_t mask = all_layers;
    bool bodies = true;
    bool areas = false;
    Accept accept{};
    /// Queries that list shapes or hits give no more than this many, the first in their order.
    std::uint32_t max_results = UINT32_MAX;
};

struct Ray {
    Vec2 from{};
    Vec2 to{};
    /// A solid that holds `from` is hit there, with a zero normal. Otherwise it is skipped.
    bool hit_from_inside = false;
};

struct RayHit {
    bool hit = false;
    ShapeRef shape{};
    Vec2 position{};
    Vec2 normal{};       ///< A unit vector that faces the ray.
    float fraction = 1;  ///< Of the way from `from` to `to`.
};

/// A shape, grown by `margin` with round corners, everywhere that it passes along `motion`.
struct ShapeQuery {
    Shape shape{};
    Transform transform{};
    Vec2 motion{};
    float margin = 0;  ///< A negative one shrinks a convex shape, at most to its middle.
};

/// Fractions of a motion. Both are 1 if nothing is hit.
struct CastResult {
    float safe = 1;    ///< Just clear.
    float unsafe = 1;  ///< Just overlapping.
};

struct RestInfo {
    bool hit = false;
    ShapeRef shape{};
    Vec2 point{};     ///< On the other shape.
    Vec2 normal{};    ///< Out of the other shape.
    Vec2 velocity{};  ///< Of the other object at `point`.
};

struct MotionQuery {
    Transform from{};
    Vec2 motion{};
    float margin = 0.08F;                 ///< The gap that the body is pushed out to before it moves.
    bool collide_separation_ray = false;  ///< Whether separation rays stop the motion.
    bool recovery_as_collision = false;   ///< Whether a contact within the margin is a hit.
    Accept accept{};
};

struct MotionResult {
    bool hit = false;
    Vec2 travel{};     ///< The push out of overlaps, and the part of the motion that is free.
    Vec2 remainder{};  ///< The rest of the motion.
    CastResult fractions{};
    /// The rest describes a hit.
    ShapeRef collider{};
    std::uint32_t own_shape = 0;
    Vec2 point{};              ///< On the collider.
    Vec2 normal{};             ///< Out of the collider.
    Vec2 collider_velocity{};  ///< At `point`.
    float depth = 0;           ///< The margin included.
};

/// Something that keeps A from detecting or being stopped by B, or the reverse.
enum class Obstacle : std::uint8_t {
    different_spaces,  ///< They are in different worlds, or one is disabled.
    a_has_no_shapes,
    b_has_no_shapes,
    a_mask_misses_b,
    b_mask_misses_a,
    a_not_monitoring,
    b_not_monitoring,
    a_not_monitorable,
    b_not_monitorable,
    exception,
    body_cannot_scan_area,
    both_static,
};

/// The words for an `Explanation`'s text. Layers without a name are given by number alone, from 1 to 32.
struct ExplanationNames {
    std::string a = "A";
    std::string b = "B";
    std::array<std::string, 32> layers{};
};

struct Explanation {
    bool overlapping = false;  ///< Their enabled shapes meet now, whatever the filters.
    bool a_scans_b = false;    ///< On meeting, A detects B or is stopped by it.
    bool b_scans_a = false;
    std::vector<Obstacle> obstacles{};  ///< In either direction, each judged alone.
    std::string text{};                 ///< Sentences for a person, with what to change.
};

}  // namespace graze

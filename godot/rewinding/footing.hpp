#pragma once

/// What a CharacterBody2D keeps from one `move_and_slide` to the next.

#include "server/store.hpp"

namespace graze::gd {

struct SlideHit {
    Rid collider;
    std::uint64_t instance_id = 0;
    std::int32_t collider_shape = 0;
    std::int32_t own_shape = 0;
    Vec2 point;
    Vec2 normal;
    Vec2 collider_velocity;
    float depth = 0;

    friend bool operator==(const SlideHit&, const SlideHit&) = default;
};

struct Footing {
    Vec2 velocity;
    bool on_floor = false;
    bool on_wall = false;
    bool on_ceiling = false;
    Vec2 floor_normal;
    Vec2 wall_normal;
    Vec2 start;  ///< Of the last move.
    Vec2 real_velocity;
    Rid platform;
    std::uint64_t platform_id = 0;
    std::uint32_t platform_layer = 0;
    Vec2 platform_velocity;
    std::vector<SlideHit> hits;

    friend bool operator==(const Footing&, const Footing&) = default;
};

/// Brings `footing` up to date, and empties the body's trail. The caller holds the lock.
void read_footing(Object node, Trail* trail, Footing& footing);

/// The node has no setters for most of it, but it believes the motion test. So this has it move, and gives the answers.
/// It leaves the node out of place. The caller does not hold the lock.
void put_back_footing(Object node, const Footing& footing);

/// The time that `move_and_slide` takes for a step.
[[nodiscard]] double frame_delta(Object node);

}  // namespace graze::gd

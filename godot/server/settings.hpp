#pragma once

/// The project settings under physics/graze/.

#include <array>
#include <variant>

#include "graze/objects.hpp"

namespace graze::gd {

struct Setting {
    const char* name;
    /// A number is a speed, in pixels a second.
    std::variant<float, bool> standard;
    /// In the markup of Godot's class reference.
    const char* help;
};

namespace settings {

inline constexpr Setting slowest_bounce{
    "physics/graze/slowest_bounce", WorldSettings{}.slowest_bounce,
    "A body that gravity or a force presses against a surface does not bounce below this speed, so a bouncy ball "
    "comes to rest. At [code]0[/code] it bounces at any speed, as on the built-in engine."};

inline constexpr Setting fastest_push_out{
    "physics/graze/fastest_push_out", 0.0F,
    "The greatest speed at which overlapping bodies are pushed apart. [code]0[/code] means no limit, as on the "
    "built-in engine. A limit eases bodies that spawn inside each other apart, but a static body that a script moves "
    "faster than this passes through its load."};

inline constexpr Setting unmonitorable_areas_detect_static_bodies{
    "physics/graze/unmonitorable_areas_detect_static_bodies", WorldSettings{}.unmonitorable_areas_see_fixed,
    "Whether an area with [member Area2D.monitorable] off detects static bodies and tile maps. On the built-in "
    "engine it does not, so turn this off for a game that counts on that."};

inline constexpr Setting warn_about_differences{
    "physics/graze/warn_about_differences", true,
    "In a debug build, logs a warning the first time that the game meets each of these differences from the built-in "
    "engine: an unmonitorable area detects a static body, a body gets an impulse before its first step, or a pin has "
    "angular limits. Release builds never warn."};

inline constexpr std::array all{slowest_bounce, fastest_push_out, unmonitorable_areas_detect_static_bodies,
                                warn_about_differences};

}  // namespace settings

/// Lists them in the project settings, and keeps any values that the project has.
void register_settings();

/// These log an error for a bad value, and take the default in its place.
[[nodiscard]] bool read_switch(const Setting& setting);
[[nodiscard]] WorldSettings read_world_settings();

}  // namespace graze::gd

#pragma once

/// The most that Graze accepts. Past a limit a call fails with an error; nothing is cut short in silence.

#include <cstdint>

namespace graze {

/// The largest coordinate, size, speed, force, mass or inverse mass. Anything beyond counts as not finite.
inline constexpr float max_magnitude = 1e15F;
/// Vertices in one shape or outline.
inline constexpr std::uint32_t max_vertices = 1U << 22;
/// Bodies and areas in one world, and likewise their shapes, joints, and the units of a picker.
inline constexpr std::uint32_t max_objects = 1U << 24;
/// Pairs of body shapes whose bounds meet, in one world.
inline constexpr std::uint32_t max_contact_pairs = 1U << 21;
/// Pairs of an area's shape and a shape that it detects, in one world.
inline constexpr std::uint32_t max_overlap_pairs = 1U << 22;
/// Crowds and sets of bullets in one world.
inline constexpr std::uint32_t max_swarms = 1U << 12;
/// Members of one crowd or set of bullets.
inline constexpr std::uint32_t max_members = 1U << 22;
/// Cells in one crowd's path grid, which covers the fixed bodies of its mask.
inline constexpr std::uint32_t max_path_cells = 1U << 23;
/// Those cells times the crowd's distant goals. Goals within one block of 8 by 8 cells count as one.
inline constexpr std::uint32_t max_route_cells = 1U << 27;

/// A mask with all 32 layers.
inline constexpr std::uint32_t all_layers = 0xFFFFFFFF;

}  // namespace graze

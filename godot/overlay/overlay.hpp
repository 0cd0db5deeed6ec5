#pragma once

namespace graze::gd {

/// Adds GrazeOverlay2D, at the scene level.
void register_overlay();

}  // namespace graze::gd

#pragma once

namespace graze {

/// Every length that the engine treats as small, as a multiple of the world's pixel.
struct Tolerances {
    float pixel = 1;

    /// How far the polygon of a stretched circle may be from the ellipse.
    [[nodiscard]] constexpr float curve() const { return 0.02F * pixel; }
    /// The depth at which a sweep counts as a hit.
    [[nodiscard]] constexpr float sweep() const { return 0.001F * pixel; }
    /// How deep a resting body is left, so that queries find it touching.
    [[nodiscard]] constexpr float slop() const { return 0.02F * pixel; }
    /// The gap across which the solver already sees a contact.
    [[nodiscard]] constexpr float speculation() const { return pixel; }
    /// Added to a moving body's bounds, so that it needs no new search in most steps.
    [[nodiscard]] constexpr float padding() const { return 2 * pixel; }
    /// How far two polygons may shift before their contact points are found anew.
    [[nodiscard]] constexpr float reuse() const { return 0.5F * pixel; }
    /// The widest crack between shapes that still counts as a seam.
    [[nodiscard]] constexpr float seam() const { return 0.05F * pixel; }
    /// Per second.
    [[nodiscard]] constexpr float slowest_bounce() const { return 30 * pixel; }
    /// Per second.
    [[nodiscard]] constexpr float fastest_push_out() const { return 300 * pixel; }
};

}  // namespace graze

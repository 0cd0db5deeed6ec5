#pragma once

namespace graze {

/// Every length that the engine treats as small, as a multiple of the world's pixel.
struct Tolerances {
    float pixel = 1;

    /// How far an outline may be from the chords that rigid bodies touch in its place. Less than `rest`.
    [[nodiscard]] constexpr float chord() const { return 0.015F * pixel; }
    /// The depth at which a sweep counts as a hit.
    [[nodiscard]] constexpr float sweep() const { return 0.001F * pixel; }
    /// The least depth of a resting body, so that queries find it touching.
    [[nodiscard]] constexpr float rest() const { return 0.02F * pixel; }
    /// The depth that is left of an overlap. A contact needs some, or it would come and go.
    [[nodiscard]] constexpr float slop() const { return 0.3F * pixel; }
    /// Likewise in a large pile, whose contacts are springs up to this depth. With less, its bottom would never rest.
    [[nodiscard]] constexpr float pile_slop() const { return 2 * pixel; }
    /// How much deeper into the level one step may take a body.
    [[nodiscard]] constexpr float sink() const { return 2.5F * pixel; }
    /// The gap across which a contact has points, which act only once they touch.
    [[nodiscard]] constexpr float margin() const { return pixel; }
    /// The gap across which a point that carried a load still does.
    [[nodiscard]] constexpr float release() const { return 0.5F * pixel; }
    /// Added to a moving body's bounds, so that it needs no new search in most steps.
    [[nodiscard]] constexpr float padding() const { return 2 * pixel; }
    /// How far two polygons may shift before their contact points are found anew.
    [[nodiscard]] constexpr float reuse() const { return 0.5F * pixel; }
    /// The widest crack between shapes that still counts as a seam.
    [[nodiscard]] constexpr float seam() const { return 0.05F * pixel; }
};

}  // namespace graze

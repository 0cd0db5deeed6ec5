#pragma once

/// A space as one viewport shows it. The caller holds the lock for as long as it keeps any of this.

#include <vector>

#include "overlay/outlines.hpp"

namespace graze::gd {

/// A body or an area that is on the screen.
struct Subject {
    const ObjectRecord* object = nullptr;
    Transform world_to_screen;
    /// On the screen, and cut off just beyond its edges.
    Bounds bounds;
};

[[nodiscard]] std::vector<Subject> subjects_in(const Space& space, Object viewport);

void add_outlines(Lines& lines, const Subject& subject, bool disabled);
/// An arrow to each object that it detects or is stopped by now.
void add_arrows(Lines& lines, const Subject& subject);

/// Those at or near a point of the screen, the smallest first. Unlike a query, it finds objects on no layer.
[[nodiscard]] std::vector<Rid> objects_at(std::vector<Subject> subjects, Vec2 point);

}  // namespace graze::gd

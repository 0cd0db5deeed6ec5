#pragma once

#include <span>

#include "state/core.hpp"

namespace graze {

/// The fixed bodies as the path grids know them, and where that has changed.
class Level {
public:
    struct Wall {
        std::uint64_t signature = 0;  ///< Of its shape, place and layer.
        Bounds bounds = no_bounds;
        std::uint32_t layer = 0;  ///< 0 for a collider that is no wall.
        bool is_endless = false;
    };

    /// Catches up with `Core::level_edits`.
    void update(Core& core);

    /// The walls that came or went in the last update. A tile map remakes all the shapes round an edit, so one that was
    /// replaced by its like is not among them.
    [[nodiscard]] std::span<const Wall> changes() const { return changes_; }
    /// Around the walls of the mask, but for world boundaries.
    [[nodiscard]] Bounds bounds(std::uint32_t mask) const;

private:
    void look_at(const State& state, ColliderIndex collider);

    ArrayBy<ColliderIndex, Wall> walls_;
    std::vector<Wall> gone_;
    std::vector<Wall> come_;
    std::vector<Wall> changes_;
};

}  // namespace graze

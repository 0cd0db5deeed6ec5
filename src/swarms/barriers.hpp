#pragma once

/// The shapes of bodies and areas, as a member's circle meets them.

#include <optional>

#include "collide/cast.hpp"
#include "state/core.hpp"
#include "swarms/travels.hpp"

namespace graze {

struct Gap {
    float distance;  ///< Negative for an overlap.
    Vec2 normal;     ///< Out of the barrier.
};

/// One convex piece of a collider. Points and directions are in the world's frame.
struct Barrier {
    const Geometry* geometry;
    Pose pose;
    ColliderIndex collider;
    std::uint32_t piece;

    [[nodiscard]] Gap gap_to(Vec2 center, float radius) const;
    /// As `graze::cast`.
    [[nodiscard]] std::optional<CastHit> cast(Vec2 center, float radius, Vec2 motion, float depth) const;
    /// How far it reaches beyond `point` along a unit vector.
    [[nodiscard]] float reach_beyond(Vec2 point, Vec2 direction) const;
};

using Barriers = SmallVector<Barrier, 32>;

/// Appends the collider's pieces that may meet `region`.
void add_pieces(const State& state, ColliderIndex collider, const Bounds& region, Barriers& barriers);

/// In the geometry's own frame. Touching counts.
bool circle_meets(const Geometry& geometry, Vec2 center, float radius);

/// Finds the barriers of one member after another. Members come row by row from left to right, so one search of the
/// index that reaches some way to the right serves many. No result depends on that.
class Surroundings {
public:
    struct Wanted {
        std::uint32_t mask = 0;
        bool areas = false;
        bool fixed_only = false;
        const Travels* travels = nullptr;  ///< If given, bodies count everywhere that they have been in this step.
    };

    /// `cell` is the height of a row.
    Surroundings(const Core& core, const Wanted& wanted, float cell)
        : core_(core), wanted_(wanted), cell_(lesser(cell, 32 * core.state.settings.pixel_size)) {}

    [[nodiscard]] const Core& core() const { return core_; }
    [[nodiscard]] std::uint32_t mask() const { return wanted_.mask; }

    /// Whether no barrier's bounds meet `region`.
    bool is_empty(const Bounds& region) {
        if (!encloses(searched_, region)) [[unlikely]] {
            search(region);
        }
        return std::none_of(near_.begin(), near_.end(), [&](const Near& it) { return overlap(it.bounds, region); });
    }

    /// The pieces that may meet `region`, by collider. Valid until the next call.
    std::span<const Barrier> gather(const Bounds& region);

    /// Whether a circle gets from one point to another. It may leave what it starts in.
    bool is_way_clear(Vec2 from, Vec2 to, float radius);

private:
    struct Near {
        Bounds bounds;
        ColliderIndex collider;
        float travel;
    };

    void search(const Bounds& region);

    const Core& core_;
    Wanted wanted_;
    float cell_;
    Bounds searched_ = no_bounds;
    SmallVector<Near, 64> near_;
    Barriers barriers_;
};

}  // namespace graze

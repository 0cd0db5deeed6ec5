#pragma once

#include "base/small_vector.hpp"
#include "collide/manifold.hpp"
#include "graze/queries.hpp"
#include "queries/round_pair.hpp"
#include "state/core.hpp"

namespace graze {

/// A piece of the moving body and a piece that it may meet, in the frame of the second's geometry.
struct MotionPair {
    Piece target;
    Piece own;      ///< At the start, and not grown.
    Vec2 rotation;  ///< Of that frame, in the world.
    ColliderIndex collider;
    std::uint32_t piece_index;
    std::uint32_t own_shape;
    std::uint32_t first_point;  ///< Where `own` keeps its vertices. Those of a stretched segment as `target` follow.
    bool one_way = false;
    /// Along `axis`, which is in the world's axes, the pieces start at least `clearance` apart.
    Vec2 axis;
    float clearance = -infinity;
    bool ignored = false;
    bool has_contact = false;
    Vec2 contact_shift;  ///< How far the body had moved when `contact` was found.
    Manifold contact;

    /// The pieces are no nearer than this once the body has moved by `shift`.
    [[nodiscard]] float least_gap(Vec2 shift) const { return clearance + dot(axis, shift); }
};

/// All the pairs that a motion test needs, gathered once for its three phases.
class MotionPairs {
public:
    MotionPairs(const Core& core, const Object& object, const MotionQuery& query);

    /// Gathers anew, for a body that strays from its motion by no more than `reach`.
    void gather(float reach);

    std::span<MotionPair> general() { return {general_.begin(), general_.size()}; }
    /// Calls `visit(span)` with the round pairs and with the oval ones, if there are any.
    template <class Visit>
    void visit_round(const Visit& visit) const {
        if (!round_.empty()) {
            visit(std::span<const RoundPair>(round_));
        }
        if (!oval_.empty()) {
            visit(std::span<const OvalPair>(oval_));
        }
    }

private:
    struct OwnShape {
        const Geometry& geometry;
        Pose offset;
        std::uint32_t index;
        std::uint32_t mask;
    };

    [[nodiscard]] Vec2 nudge_from(ObjectIndex other) const;
    void gather_for(const OwnShape& own, float reach);
    void find_near(const OwnShape& own, float reach, Found& found) const;
    void add_oval(const OwnShape& own, const RoundPair& pair);
    void add(const OwnShape& own, ColliderIndex collider, float reach);
    std::uint32_t place(const Piece& piece, const Pose& pose);

    const Core& core_;
    const Object& object_;
    const MotionQuery& query_;
    Pose pose_;
    Transform stretch_;
    bool restretched_ = false;
    SmallVector<RoundPair, 32> round_;
    SmallVector<OvalPair, 16> oval_;
    SmallVector<MotionPair, 16> general_;
    SmallVector<Vec2, 128> points_;  ///< The vertices and normals of the pairs' own pieces.
};

}  // namespace graze

#pragma once

#include <memory>
#include <vector>

#include "base/small_vector.hpp"
#include "graze/queries.hpp"
#include "world/core.hpp"

namespace graze {

/// A piece of the moving body and a piece that it may meet, in the frame of the second's object.
struct MotionPair {
    Piece target;
    Piece own;  ///< At the start, and not grown.
    Pose frame;
    std::uint32_t collider;
    std::uint32_t piece_index;
    std::uint32_t own_shape;
    /// The pieces are known to be at least this far apart at the start.
    float clearance;
    bool one_way;
    bool ignored;
};

/// All the pairs that a motion test needs, gathered once for its three phases.
class MotionPairs {
public:
    MotionPairs(const Core& core, const Object& object, const MotionQuery& query);

    /// Gathers anew, for a body that strays from its motion by no more than `reach`.
    void gather(float reach);

    MotionPair* begin() { return pairs_.begin(); }
    MotionPair* end() { return pairs_.end(); }

private:
    void gather_for(const Geometry& own, std::uint32_t own_shape, float reach);
    void add(const Geometry& own, std::uint32_t own_shape, std::uint32_t collider, float reach);

    const Core& core_;
    const Object& object_;
    const MotionQuery& query_;
    Pose pose_;
    Transform stretch_;
    bool restretched_ = false;
    SmallVector<MotionPair, 24> pairs_;
    SmallVector<Vec2, 256> points_;  ///< The vertices and normals of each pair's own piece, in turn.
};

}  // namespace graze

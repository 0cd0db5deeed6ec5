#pragma once

#include <optional>

#include "collide/separation.hpp"
#include "step/scratch.hpp"

namespace graze {

/// Where a path first goes too deep.
struct Impact {
    float fraction = 1;
    Vec2 normal;  ///< From A towards B, along the world's axes.
    /// If B can instead go its whole way and be pushed back by this, it still touches A.
    std::optional<Vec2> push_back;
};

/// The path of a contact's two pieces through one step, seen from A's geometry.
class PairPath {
public:
    PairPath(const Step& step, const Contact& contact);

    /// No point of B's outline goes further than this.
    [[nodiscard]] float length() const { return graze::length(chord_) + bend_; }

    /// Nothing if the pair ends no deeper than `allowed`, on the side where it met. Otherwise the impact is where it
    /// is `sink` deeper than it began, or `deepest`.
    [[nodiscard]] std::optional<Impact> find_impact(float sink, float allowed, float deepest) const;

private:
    [[nodiscard]] Pose pose_at(float fraction) const;
    [[nodiscard]] Separation separation_at(float fraction) const;
    [[nodiscard]] std::optional<Impact> first_reaching(float depth) const;
    [[nodiscard]] std::optional<Vec2> push_back(Vec2 normal, float depth) const;

    HeldPiece held_a_;
    HeldPiece held_b_;
    const Piece& a_ = *held_a_;
    const Piece& b_ = *held_b_;
    Vec2 rotation_a_;  ///< In the world, as the step began.
    Pose start_;       ///< Of B's centre of mass, seen from A's.
    Vec2 center_a_;    ///< In the frame of each one's geometry.
    Vec2 center_b_;
    Vec2 shift_;  ///< B's less A's, along A's axes as the step began.
    float turn_a_;
    float turn_b_;
    Vec2 chord_;  ///< Of the path of B's centre of mass.
    float bend_;  ///< How far B's outline strays from that.
    float tolerance_;
};

}  // namespace graze

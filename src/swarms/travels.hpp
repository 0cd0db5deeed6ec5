#pragma once

#include <span>

#include "state/state.hpp"

namespace graze {

/// How the bodies moved in this step. Swarms step after the bodies, and need this so that none jumps over a member.
class Travels {
public:
    /// Before the bodies step.
    void note_starts(const State& state, std::span<const BodyIndex> active);
    /// After it. A body that went very far has been teleported, and counts as having been there all along.
    void note_ends(const State& state);

    [[nodiscard]] std::span<const BodyIndex> movers() const { return movers_; }
    [[nodiscard]] bool has_moved(BodyIndex body) const { return moved_.covers(body) && moved_[body] != 0; }
    /// The pose of a mover's object before the step.
    [[nodiscard]] const Pose& start_of(BodyIndex body) const { return starts_[body]; }
    /// How far outside its present bounds any mover has been.
    [[nodiscard]] float furthest() const { return furthest_; }

    /// How far the object would have carried what rode on it at `point`.
    [[nodiscard]] Vec2 carry(const Object& object, Vec2 point) const {
        if (!has_moved(object.body)) {
            return {};
        }
        const Pose& start = starts_[object.body];
        const Vec2 arm = point - start.position;
        const Vec2 swing =
            start.rotation == object.rotation ? Vec2{} : rotated(object.rotation, unrotated(start.rotation, arm)) - arm;
        return object.transform.origin - start.position + swing;
    }

private:
    std::vector<BodyIndex> movers_;
    ArrayBy<BodyIndex, Pose> starts_;
    ArrayBy<BodyIndex, std::uint8_t> moved_;
    float furthest_ = 0;
};

}  // namespace graze

#pragma once

/// Islands are not kept: waking floods through contacts and joints, and they are only worked out when needed.

#include <span>

#include "state/state.hpp"

namespace graze {

/// Union-find over the awake rigid bodies.
class Islands {
public:
    /// Joins the `active` bodies through their joints and those of `contacts` that are solid.
    void find(const State& state, std::span<const BodyIndex> active, std::span<const ContactIndex> contacts);
    /// The lowest body of an awake rigid body's island.
    BodyIndex root(BodyIndex body);

private:
    void join(const State& state, BodyIndex a, BodyIndex b);

    ArrayBy<BodyIndex, BodyIndex> parents_;
};

std::uint32_t count_islands(const State& state);

}  // namespace graze

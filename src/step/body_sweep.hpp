#pragma once

/// The sweep of one body against its contacts.

#include <optional>

#include "step/scratch.hpp"

namespace graze {

/// A body that is stopped gets in the way of those behind it, which the next round finds.
inline constexpr int most_rounds = 6;

/// Two rigid bodies that each go less than their own share cannot get too deep into each other.
Swept needed_sweep(const Step& step, BodyIndex index);

/// How the body's shift is to be cut back, by the shifts that all bodies have so far. Safe on threads.
std::optional<Stop> sweep_body(const Step& step, BodyIndex body, int round);

}  // namespace graze

#pragma once

#include <array>

#include "solver/joints/constraint.hpp"

namespace graze {

/// One constraint of a linkage.
struct Term {
    /// What the impulse does: it follows from the solution, or it stays at a bound.
    enum class Role : std::uint8_t { free, at_low, at_high };

    Constraint* constraint = nullptr;
    float next = 0;  ///< The impulse by the latest solution.
    Role role = Role::free;
};

/// One joint of a linkage.
struct Link {
    JointRow* row = nullptr;
    std::uint32_t column_a = no_index;  ///< None for a body that is not rigid.
    std::uint32_t column_b = no_index;
    /// The joint's own constraints, and then its braces that are in use.
    std::array<Term, most_constraints + 3> terms{};
    std::uint32_t term_count = 0;
    /// Against the turning of each body, and against a rope's sway.
    std::array<Constraint, 3> braces{};
};

}  // namespace graze

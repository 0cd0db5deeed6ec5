#pragma once

/// What each pass over the contacts is given.

#include <cstddef>
#include <span>

#include "solver/contact.hpp"

namespace graze {

struct ContactContext {
    SolverBodies bodies;
    SpanBy<ContactIndex, Contact> contacts;
    StepParameters step;
    float sub_steps;
    float relaxation = 1;  ///< Above 1, a pass overshoots, which carries a load through a pile sooner.
};

/// Consecutive batches of one colour. Each holds `lanes` contacts, but for the last.
struct BatchRun {
    std::byte* batches;
    std::span<const ContactIndex> contacts;
};

}  // namespace graze

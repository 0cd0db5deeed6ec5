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
    Softness between_bodies;
    Softness against_level;
};

/// Consecutive batches of one colour. Each holds `lanes` contacts, but for the last.
struct BatchRun {
    std::byte* batches;
    std::span<const ContactIndex> contacts;
};

}  // namespace graze

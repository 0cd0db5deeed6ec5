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
    bool sub_stepped;
    float sub_steps;
    float per_sub_step;  ///< One over its length.
    float slop;          ///< The depth beyond which `push_out` acts. In sub-steps, the contacts' springs act up to it.
    Softness between_bodies;
    Softness against_level;
    bool adds_totals = false;  ///< The pass ends a sub-step that is not the last.
    float relaxation = 1;      ///< Above 1, a pass overshoots, which carries a load through a pile sooner.
};

/// Consecutive batches of one colour. Each holds `lanes` contacts, but for the last.
struct BatchRun {
    std::byte* batches;
    std::span<const ContactIndex> contacts;
};

}  // namespace graze

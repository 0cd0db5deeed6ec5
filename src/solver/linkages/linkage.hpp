#pragma once

/// A linkage is a group of joined bodies whose joints are solved together and exactly, as in David Baraff's
/// "Linear-Time Dynamics using Lagrange Multipliers" (1996). Passes that take joints in turn cannot carry a heavy
/// load through light links.

#include <vector>

#include "solver/linkages/block_matrix.hpp"
#include "solver/linkages/link.hpp"

namespace graze {

struct Linkage {
    ColumnRange columns;
    std::uint32_t first_link = 0;
    std::uint32_t link_count = 0;
    /// The impulse of a rigid constraint for each unit of speed that it misses, along a line and in turning.
    double stiffness = 0;
    double turn_stiffness = 0;
    bool is_factored = false;
};

/// All linkages of one step.
struct Linkages {
    std::vector<Linkage> all;
    std::vector<Link> links;
    std::vector<BodyIndex> bodies;  ///< By column, as are the next two.
    std::vector<Triple> changes;
    std::vector<Motion> solved;  ///< The velocities as the last solution left them.
    BlockMatrix matrix;

    [[nodiscard]] std::span<Link> links_of(const Linkage& it) {
        return std::span(links).subspan(it.first_link, it.link_count);
    }
};

/// Before the sub-step's forces and warm starts.
void begin_sub_step(const JointContext& context, Linkages& linkages, Linkage& linkage);
/// The first relaxing pass also follows the bodies. Threads may solve different linkages at once. Returns false if it
/// had settled, and so was left alone.
bool solve_linkage(const JointContext& context, Linkages& linkages, Linkage& linkage, JointPass pass);

}  // namespace graze

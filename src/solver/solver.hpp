#pragma once

#include <array>
#include <span>
#include <vector>

#include "base/team.hpp"
#include "solver/contact_kernels.hpp"
#include "solver/joint.hpp"

namespace graze {

/// Indices of constraints, by colour; the last list is the overflow.
using ColourLists = std::array<std::vector<std::uint32_t>, colour_count + 1>;

/// The first colour that is not among the bits of `taken`.
std::uint8_t first_free_colour(std::uint32_t taken);

struct SolverInput {
    SolverBodies bodies;
    std::span<const std::uint32_t> moving;  ///< The bodies to integrate.
    Contact* contacts;
    const ColourLists& contact_colours;
    Joint* joints;
    const ColourLists& joint_colours;
    StepParameters step;
};

/// Erin Catto's Soft Step ("Solver2D", 2024): several sub-steps on one set of contact points, each with one warm
/// start, one soft iteration and one that relaxes. It keeps nothing from step to step but its memory.
class Solver {
public:
    explicit Solver(Simd simd);

    /// Changes velocities and shifts, and the impulses that contacts and joints keep.
    void solve(const SolverInput& input, Team& team);

private:
    struct alignas(64) CacheLine {
        std::array<std::byte, 64> bytes;
    };
    struct Colour {
        const ContactKernels* kernels;
        std::span<const std::uint32_t> contacts;
        std::size_t first_line;
        bool shared;  ///< Whether threads may share it.
    };
    using JointPass = void (*)(const JointContext&, std::span<JointRow>);

    void lay_out(const SolverInput& input);
    template <class Visit>
    void for_each_run(Team& team, const Visit& visit);
    void run_contacts(Team& team, ContactKernels::Pass ContactKernels::*pass);
    void run_joints(const SolverInput& input, Team& team, JointPass pass);
    void prepare_joints(const SolverInput& input, Team& team);
    void sub_step(const SolverInput& input, Team& team);

    const ContactKernels& wide_;
    const ContactKernels& narrow_;
    ContactContext contact_context_{};
    JointContext joint_context_{};
    std::vector<Colour> colours_;
    Array<CacheLine> batches_;
    Array<JointRow> joint_rows_;
};

}  // namespace graze

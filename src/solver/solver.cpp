#include "solver/solver.hpp"

#include <atomic>
#include <bit>

#include "math/simd.hpp"

namespace graze {
namespace {

/// A multiple of every width.
constexpr std::uint32_t contacts_per_slice = 256;
constexpr std::uint32_t joints_per_slice = 128;
constexpr std::uint32_t bodies_per_slice = 1024;

/// In cycles per sub-step. Stiffer contacts sink less under a load, and begin to ring in tall stacks.
constexpr float contact_frequency = 0.15F;
constexpr float contact_damping = 10;
constexpr float joint_frequency = 0.25F;
constexpr float joint_damping = 2;

/// Adds `rates * seconds` to `totals`.
void integrate(std::span<const std::uint32_t> moving, Team& team, const Motion* rates, float seconds, Motion* totals) {
    team.for_each(moving.size(), bodies_per_slice, [=](Slice slice) {
        for (const std::uint32_t body : moving.subspan(slice.begin, slice.end - slice.begin)) {
            totals[body] = totals[body] + rates[body] * seconds;
        }
    });
}

}  // namespace

std::uint8_t first_free_colour(std::uint32_t taken) {
    return static_cast<std::uint8_t>(std::min<int>(std::countr_one(taken), overflow_colour));
}

Solver::Solver(Simd simd)
    : wide_(kernels_for<ContactKernels>(simd)), narrow_(kernels_for<ContactKernels>(Simd::scalar)) {
    colours_.reserve(colour_count + 1);
}

void Solver::lay_out(const SolverInput& input) {
    colours_.clear();
    std::size_t lines = 0;
    std::size_t joints = 0;
    for (std::size_t colour = 0; colour <= colour_count; ++colour) {
        joints += input.joint_colours[colour].size();
        const std::vector<std::uint32_t>& contacts = input.contact_colours[colour];
        if (!contacts.empty()) {
            const bool shared = colour != overflow_colour;
            const ContactKernels& kernels = shared ? wide_ : narrow_;
            colours_.push_back({&kernels, contacts, lines, shared});
            const std::size_t bytes = (contacts.size() + kernels.lanes - 1) / kernels.lanes * kernels.batch_bytes;
            lines += (bytes + sizeof(CacheLine) - 1) / sizeof(CacheLine);
        }
    }
    if (lines > batches_.size()) {
        batches_.clear();  // Growing would copy what is of no more use.
        batches_.resize(lines + lines / 4);
    }
    joint_rows_.resize(joints);
}

template <class Visit>
void Solver::for_each_run(Team& team, const Visit& visit) {
    for (const Colour& colour : colours_) {
        const ContactKernels& kernels = *colour.kernels;
        auto* const first = reinterpret_cast<std::byte*>(&batches_[colour.first_line]);
        const bool divide = colour.shared && team.size() > 1;
        team.for_each(colour.contacts.size(), divide ? contacts_per_slice : max_contact_pairs, [&](Slice slice) {
            std::byte* const batches = first + std::size_t{slice.begin / kernels.lanes} * kernels.batch_bytes;
            visit(kernels, BatchRun{batches, colour.contacts.subspan(slice.begin, slice.end - slice.begin)});
        });
    }
}

void Solver::run_contacts(Team& team, ContactKernels::Pass ContactKernels::*pass) {
    for_each_run(team,
                 [&](const ContactKernels& kernels, const BatchRun& run) { (kernels.*pass)(contact_context_, run); });
}

void Solver::run_joints(const SolverInput& input, Team& team, JointPass pass) {
    std::span<JointRow> rest = joint_rows_;
    for (std::size_t colour = 0; !rest.empty(); ++colour) {
        const std::size_t count = input.joint_colours[colour].size();
        team.for_each(count, colour == overflow_colour ? max_objects : joints_per_slice,
                      [&](Slice slice) { pass(joint_context_, rest.subspan(slice.begin, slice.end - slice.begin)); });
        rest = rest.subspan(count);
    }
}

void Solver::prepare_joints(const SolverInput& input, Team& team) {
    JointRow* rows = joint_rows_.data();
    for (const std::vector<std::uint32_t>& joints : input.joint_colours) {
        team.for_each(joints.size(), joints_per_slice, [&](Slice slice) {
            for (std::uint32_t index = slice.begin; index < slice.end; ++index) {
                prepare_joint(joint_context_, joints[index], rows[index]);
            }
        });
        rows += joints.size();
    }
}

void Solver::sub_step(const SolverInput& input, Team& team) {
    const SolverBodies& bodies = input.bodies;
    integrate(input.moving, team, bodies.accelerations, input.step.sub_step, bodies.velocities);
    run_joints(input, team, warm_start_joints);
    run_contacts(team, &ContactKernels::warm_start);
    run_joints(input, team, solve_joints);
    run_contacts(team, &ContactKernels::solve);
    integrate(input.moving, team, bodies.velocities, input.step.sub_step, bodies.shifts);
    run_joints(input, team, relax_joints);
    run_contacts(team, &ContactKernels::relax);
}

void Solver::solve(const SolverInput& input, Team& team) {
    const StepParameters& step = input.step;
    contact_context_ = {input.bodies, input.contacts, step,
                        make_softness(contact_frequency, contact_damping, step.sub_step),
                        make_softness(2 * contact_frequency, contact_damping, step.sub_step)};
    joint_context_ = {input.bodies, input.joints, step, make_softness(joint_frequency, joint_damping, step.sub_step)};
    lay_out(input);
    prepare_joints(input, team);
    std::atomic<bool> bounces{false};
    for_each_run(team, [&](const ContactKernels& kernels, const BatchRun& run) {
        if (kernels.prepare(contact_context_, run)) {
            bounces.store(true, std::memory_order_relaxed);
        }
    });
    for (std::uint32_t done = 0; done < step.sub_steps; ++done) {
        sub_step(input, team);
    }
    if (bounces.load(std::memory_order_relaxed)) {
        run_contacts(team, &ContactKernels::bounce);
    }
    run_joints(input, team, store_joints);
    run_contacts(team, &ContactKernels::store);
}

}  // namespace graze

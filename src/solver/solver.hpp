#pragma once

#include <array>
#include <atomic>
#include <span>
#include <vector>

#include "base/team.hpp"
#include "solver/contact_kernels.hpp"
#include "solver/joints/constraint_kernels.hpp"
#include "solver/joints/passes.hpp"
#include "solver/linkages/finder.hpp"
#include "solver/schedule.hpp"

namespace graze {

struct SolverInput {
    SolverBodies bodies;
    std::span<const BodyIndex> rigid;   ///< The awake ones, sorted.
    std::span<const BodyIndex> driven;  ///< Kinematic bodies that move.
    Regions regions;
    SpanBy<ContactIndex, Contact> contacts;
    const Schedule<ContactIndex>* contact_schedule = nullptr;
    SpanBy<JointIndex, Joint> joints;
    const Schedule<JointIndex>* joint_schedule = nullptr;
    StepParameters step;
    bool sub_stepped = false;  ///< Whether these are the islands that take sub-steps.
};

/// Sequential impulses (Erin Catto, 2006) with warm starts, as Godot's own engine has them, until they settle or
/// their budget is spent. Overlaps are then pushed out by impulses that move bodies and give them no speed.
///
/// Chains would whip under that and tall piles would hop, so their islands take sub-steps with soft constraints
/// (Catto's Soft Step, "Solver2D", 2024). The solver keeps nothing from step to step but its memory.
class Solver {
public:
    explicit Solver(Simd simd);

    /// Changes velocities and shifts, and the impulses that contacts and joints keep. Returns whether a joint is
    /// overloaded.
    bool solve(const SolverInput& input, Team& team);

private:
    struct alignas(64) CacheLine {
        std::array<std::byte, 64> bytes;
    };
    /// The contacts of one colour in one region.
    struct Group {
        const ContactKernels* kernels;
        std::span<const ContactIndex> contacts;
        std::size_t first_line;
        bool shared;  ///< Whether threads may share it.
    };
    struct Region {
        std::uint32_t first_group = 0;
        std::uint32_t end_group = 0;
        std::span<const BodyIndex> bodies;  ///< A leaf's.
    };
    using JointsPass = bool (*)(const JointContext&, std::span<JointRow>);
    using ContactsPass = ContactKernels::Pass ContactKernels::*;

    void lay_out();
    void choose_split(const Team& team);
    template <class Down, class Up>
    void walk(Team& team, const Down& down, const Up& up);
    template <class Visit>
    void for_each_run(std::uint32_t region, Team& team, const Visit& visit);
    template <class Visit>
    void for_each_joint_run(std::uint32_t region, Team& team, const Visit& visit);
    void run(std::uint32_t region, Team& team, JointsPass joints, ContactsPass contacts);
    void run_everywhere(Team& team, JointsPass joints, ContactsPass contacts);
    [[nodiscard]] std::uint32_t affordable_passes(std::uint32_t fewest, std::uint32_t most) const;
    void prepare(Team& team);
    void warm_start(std::uint32_t region, Team& team);
    void move(std::uint32_t region);
    void move_driven();
    bool solve_linkages(Team& team, JointPass pass);
    bool is_last_pass(Team& team, JointPass pass, std::uint32_t passes);
    void solve_whole_step(Team& team);
    void solve_sub_step(Team& team, std::uint32_t passes);
    void relax_sub_step(Team& team, std::uint32_t passes, bool is_last);
    void take_sub_steps(Team& team);
    void push_out(Team& team);

    const ContactKernels& wide_;
    const ContactKernels& narrow_;
    const ConstraintKernels& constraint_kernels_;
    SolverInput input_{};
    ContactContext contact_context_{};
    JointContext joint_context_{};
    std::vector<Region> regions_;
    std::vector<Group> groups_;
    Array<CacheLine> batches_;
    Array<JointRow> joint_rows_;
    Array<Constraint> constraints_;
    LinkageFinder finder_;
    Linkages linkages_;
    /// The number of subtrees that threads take whole, and so of the first of them. 0 shares each colour instead.
    std::uint32_t split_ = 1;
    std::atomic<bool> contacts_unsettled_{false};  ///< After the last pass.
    std::atomic<bool> joints_unsettled_{false};
};

}  // namespace graze

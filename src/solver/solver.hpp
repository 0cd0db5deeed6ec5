#pragma once

#include <array>
#include <atomic>
#include <span>
#include <vector>

#include "base/team.hpp"
#include "solver/contact_kernels.hpp"
#include "solver/joint.hpp"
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
    using JointPass = void (*)(const JointContext&, std::span<JointRow>);

    void lay_out();
    void choose_split(const Team& team);
    template <class Down, class Up>
    void walk(Team& team, const Down& down, const Up& up);
    template <class Visit>
    void for_each_run(std::uint32_t region, Team& team, const Visit& visit);
    template <class Visit>
    void for_each_joint_run(std::uint32_t region, Team& team, const Visit& visit);
    void run_joints(std::uint32_t region, Team& team, JointPass pass);
    void run(std::uint32_t region, Team& team, JointPass joints, ContactKernels::Pass ContactKernels::*contacts);
    void watch_for_bounces(std::uint32_t region, Team& team, ContactKernels::WatchingPass ContactKernels::*pass);
    void prepare(std::uint32_t region, Team& team);
    void sub_step(Team& team);
    void bounce(Team& team);

    const ContactKernels& wide_;
    const ContactKernels& narrow_;
    SolverInput input_{};
    ContactContext contact_context_{};
    JointContext joint_context_{};
    std::vector<Region> regions_;
    std::vector<Group> groups_;
    Array<CacheLine> batches_;
    Array<JointRow> joint_rows_;
    /// The number of subtrees that threads take whole, and so of the first of them. 0 shares each colour instead.
    std::uint32_t split_ = 1;
    std::atomic<bool> bounces_{false};  ///< Whether a pass for bounces is due.
};

}  // namespace graze

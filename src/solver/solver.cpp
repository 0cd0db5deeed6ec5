#include "solver/solver.hpp"

#include "math/simd.hpp"

namespace graze {
namespace {

/// A multiple of every width. Less work than this does not repay the wait that ends a shared loop.
constexpr std::uint32_t contacts_per_slice = 1024;
constexpr std::uint32_t joints_per_slice = 256;
constexpr std::uint32_t linkages_per_slice = 16;
/// Subtrees are no gain if the regions above them, which pass their bodies from thread to thread, hold more than this.
constexpr std::uint32_t most_share_above = 5;

/// In cycles per sub-step. Stiffer contacts sink less under a load, and begin to ring in tall stacks.
constexpr float contact_frequency = 0.19F;
constexpr float contact_damping = 10;
constexpr float joint_frequency = 0.25F;
constexpr float joint_damping = 2;

/// These four are for each of the world's sub-steps. Only a scene too large to afford them gets fewer than the most.
constexpr std::uint32_t fewest_passes = 2;
constexpr std::uint32_t most_passes = 8;
constexpr std::uint32_t fewest_joint_passes = 4;
constexpr std::size_t affordable_visits = 4096;
/// For each half of a sub-step. A contact costs far less than a linked joint.
constexpr std::size_t most_linkage_passes = 48;
constexpr std::size_t affordable_linkage_visits = 640;
constexpr std::size_t contacts_per_joint = 16;

/// Passes that overshoot by these factors settle a stack sooner (successive over-relaxation).
constexpr float over_relaxation = 1.5F;
constexpr float push_out_relaxation = 1.3F;
constexpr std::uint32_t fewest_push_out_passes = 3;
/// In radians. A deep overlap would otherwise be undone by a wild turn, as its lever arms are taken to be straight.
constexpr float widest_push_out_turn = pi / 8;

template <class Down, class Up>
void walk_alone(std::uint32_t region, std::uint32_t leaves, Team& alone, const Down& down, const Up& up) {
    down(region, alone);
    if (region < leaves) {
        walk_alone(2 * region, leaves, alone, down, up);
        walk_alone(2 * region + 1, leaves, alone, down, up);
    }
    up(region, alone);
}

constexpr auto nothing = [](std::uint32_t, Team&) {};

}  // namespace

Solver::Solver(Simd simd)
    : wide_(kernels_for<ContactKernels>(simd)),
      narrow_(kernels_for<ContactKernels>(Simd::scalar)),
      constraint_kernels_(kernels_for<ConstraintKernels>(simd)) {}

void Solver::lay_out() {
    const Regions& regions = input_.regions;
    regions_.resize(2 * std::size_t{regions.leaves()});
    groups_.clear();
    groups_.reserve(regions.bucket_count());
    std::span<const BodyIndex> bodies = input_.rigid;
    std::size_t lines = 0;
    for (std::uint32_t region = 1; region < regions_.size(); ++region) {
        const auto first_group = static_cast<std::uint32_t>(groups_.size());
        for (std::uint32_t colour = 0; colour < buckets_per_region; ++colour) {
            const std::span<const ContactIndex> contacts =
                (*input_.contact_schedule)[region * buckets_per_region + colour];
            if (!contacts.empty()) {
                const ContactKernels& kernels = colour == overflow_colour ? narrow_ : wide_;
                groups_.push_back({&kernels, contacts, lines, colour != overflow_colour});
                const std::size_t bytes = (contacts.size() + kernels.lanes - 1) / kernels.lanes * kernels.batch_bytes;
                lines += (bytes + sizeof(CacheLine) - 1) / sizeof(CacheLine);
            }
        }
        const auto end = std::partition_point(bodies.begin(), bodies.end(),
                                              [&](BodyIndex body) { return regions.leaf_of(body) <= region; });
        regions_[region] = {first_group, static_cast<std::uint32_t>(groups_.size()), {bodies.begin(), end}};
        bodies = {end, bodies.end()};
    }
    if (lines > batches_.size()) {
        batches_.clear();  // Growing would copy what is of no more use.
        batches_.resize(lines + lines / 4);
    }
    joint_rows_.resize(input_.joint_schedule->all().size());
    if (input_.sub_stepped && constraints_.size() < most_constraints * joint_rows_.size()) {
        constraints_.resize(most_constraints * joint_rows_.size());
    }
    joint_context_.constraints = constraints_.data();
    joint_context_.row_count = static_cast<std::uint32_t>(joint_rows_.size());
}

/// Any choice gives the same result, as regions side by side share no body.
void Solver::choose_split(const Team& team) {
    const auto work_before = [&](std::uint32_t region) {
        return input_.contact_schedule->start_of(region * buckets_per_region) +
               input_.joint_schedule->start_of(region * buckets_per_region);
    };
    const std::uint32_t leaves = input_.regions.leaves();
    split_ = std::min(std::bit_ceil(static_cast<std::uint32_t>(team.size())), leaves);
    while (split_ > 1 && work_before(split_) > work_before(2 * leaves) / most_share_above) {
        split_ /= 2;
    }
    split_ = split_ == 1 && team.size() > 1 ? 0 : split_;
}

/// Calls `down(region, team)` before the regions below it, and `up` after them.
template <class Down, class Up>
void Solver::walk(Team& team, const Down& down, const Up& up) {
    const std::uint32_t leaves = input_.regions.leaves();
    if (split_ == 0) {
        walk_alone(1, leaves, team, down, up);
        return;
    }
    for (std::uint32_t region = 1; region < split_; ++region) {
        down(region, team);
    }
    team.for_each(split_, 1, [&](Slice slice) {
        Team alone;
        walk_alone(split_ + slice.begin, leaves, alone, down, up);
    });
    for (std::uint32_t region = split_; region-- > 1;) {
        up(region, team);
    }
}

template <class Visit>
void Solver::for_each_run(std::uint32_t region, Team& team, const Visit& visit) {
    for (std::uint32_t number = regions_[region].first_group; number < regions_[region].end_group; ++number) {
        const Group& group = groups_[number];
        const ContactKernels& kernels = *group.kernels;
        auto* const first = reinterpret_cast<std::byte*>(&batches_[group.first_line]);
        const bool divide =
            group.shared && team.size() > 1 && group.contacts.size() >= 2 * std::size_t{contacts_per_slice};
        team.for_each(group.contacts.size(), divide ? contacts_per_slice : max_contact_pairs, [&](Slice slice) {
            std::byte* const batches = first + std::size_t{slice.begin / kernels.lanes} * kernels.batch_bytes;
            visit(kernels, BatchRun{batches, group.contacts.subspan(slice.begin, slice.end - slice.begin)});
        });
    }
}

/// Calls `visit(begin, end)` for places in the joints' schedule.
template <class Visit>
void Solver::for_each_joint_run(std::uint32_t region, Team& team, const Visit& visit) {
    const Schedule<JointIndex>& schedule = *input_.joint_schedule;
    const std::uint32_t end = schedule.start_of((region + 1) * buckets_per_region);
    for (std::uint32_t bucket = region * buckets_per_region; schedule.start_of(bucket) < end; ++bucket) {
        const std::uint32_t first = schedule.start_of(bucket);
        team.for_each(schedule[bucket].size(),
                      bucket % buckets_per_region == overflow_colour ? max_objects : joints_per_slice,
                      [&](Slice slice) { visit(first + slice.begin, first + slice.end); });
    }
}

/// Either pass may be null.
void Solver::run(std::uint32_t region, Team& team, JointsPass joints, ContactsPass contacts) {
    const auto note = [](bool unsettled, std::atomic<bool>& flag) {
        if (unsettled && !flag.load(std::memory_order_relaxed)) {
            flag.store(true, std::memory_order_relaxed);
        }
    };
    if (joints != nullptr) {
        for_each_joint_run(region, team, [&](std::uint32_t begin, std::uint32_t end) {
            note(joints(joint_context_, std::span(joint_rows_).subspan(begin, end - begin)), joints_unsettled_);
        });
    }
    if (contacts != nullptr) {
        for_each_run(region, team, [&](const ContactKernels& kernels, const BatchRun& batches) {
            note((kernels.*contacts)(contact_context_, batches), contacts_unsettled_);
        });
    }
}

void Solver::run_everywhere(Team& team, JointsPass joints, ContactsPass contacts) {
    contacts_unsettled_.store(false, std::memory_order_relaxed);
    joints_unsettled_.store(false, std::memory_order_relaxed);
    walk(team, nothing, [&](std::uint32_t region, Team& crew) { run(region, crew, joints, contacts); });
}

std::uint32_t Solver::affordable_passes(std::uint32_t fewest, std::uint32_t most) const {
    const std::size_t visits = 1 + input_.contact_schedule->all().size() + joint_rows_.size();
    return static_cast<std::uint32_t>(
        std::clamp<std::size_t>(affordable_visits * input_.step.sub_steps / visits, fewest, most));
}

void Solver::prepare(Team& team) {
    walk(team, nothing, [&](std::uint32_t region, Team& crew) {
        for_each_joint_run(region, crew, [&](std::uint32_t begin, std::uint32_t end) {
            const std::uint32_t first_uncoloured =
                input_.joint_schedule->start_of(region * buckets_per_region + overflow_colour);
            for (std::uint32_t place = begin; place < end; ++place) {
                prepare_joint(joint_context_, input_.joint_schedule->all()[place], place, joint_rows_[place]);
                joint_rows_[place].may_share_bodies = place >= first_uncoloured;
            }
        });
        run(region, crew, nullptr, &ContactKernels::prepare);
    });
}

/// Warm starts only add, so they can go down the tree. A leaf is then solved while it is still in the cache.
void Solver::warm_start(std::uint32_t region, Team& team) {
    const SolverBodies& bodies = input_.bodies;
    for (const BodyIndex body : regions_[region].bodies) {
        bodies.velocities[body] = bodies.velocities[body] + bodies.accelerations[body] * joint_context_.sub_step;
    }
    run(region, team, warm_start_joints, &ContactKernels::warm_start);
}

void Solver::move(std::uint32_t region) {
    const SolverBodies& bodies = input_.bodies;
    for (const BodyIndex body : regions_[region].bodies) {
        bodies.shifts[body] = bodies.shifts[body] + bodies.velocities[body] * joint_context_.sub_step;
    }
}

/// Puts kinematic bodies where they are at the context's time. Their velocity would include a conveyor's.
void Solver::move_driven() {
    for (const BodyIndex body : input_.driven) {
        input_.bodies.shifts[body] = input_.bodies.moves[body] * (joint_context_.elapsed / input_.step.seconds);
    }
}

/// Only the passes between the first and the last overshoot, so that a lone contact is solved exactly.
void Solver::solve_whole_step(Team& team) {
    const std::uint32_t effort = input_.step.sub_steps;
    const std::uint32_t passes = affordable_passes(fewest_passes * effort, most_passes * effort);
    const std::uint32_t joint_passes = std::max(fewest_joint_passes * effort, passes);
    joint_context_.drag_passes = std::min(8U, joint_passes);
    walk(
        team, [&](std::uint32_t region, Team& crew) { warm_start(region, crew); }, nothing);
    std::uint32_t& pass = joint_context_.pass;
    do {
        contact_context_.relaxation = pass > 0 && pass + 1 < passes ? over_relaxation : 1;
        run_everywhere(team, solve_joints, &ContactKernels::solve);
    } while (++pass < (joints_unsettled_ ? joint_passes : contacts_unsettled_ ? passes : 0));
    if (!joint_rows_.empty()) {
        run_everywhere(team, kick_joints, nullptr);
    }
    joint_context_.elapsed = input_.step.seconds;
    move_driven();
    walk(team, nothing, [&](std::uint32_t region, Team&) { move(region); });
}

/// Returns whether any had yet to settle.
bool Solver::solve_linkages(Team& team, JointPass pass) {
    std::atomic<bool> unsettled{false};
    team.for_each(linkages_.all.size(), linkages_per_slice, [&](Slice slice) {
        for (Linkage& linkage : std::span(linkages_.all).subspan(slice.begin, slice.end - slice.begin)) {
            if (pass == JointPass::warm_start) {
                begin_sub_step(joint_context_, linkages_, linkage);
            } else if (solve_linkage(joint_context_, linkages_, linkage, pass)) {
                unsettled.store(true, std::memory_order_relaxed);
            }
        }
    });
    return unsettled;
}

/// Begins a pass with the linkages. A heavy body on a light link takes many passes to stop, and would rebound after too
/// few. So while a linkage has not settled, there are more, as far as the scene can afford them.
bool Solver::is_last_pass(Team& team, JointPass pass, std::uint32_t passes) {
    const std::size_t visits = 1 + joint_rows_.size() + input_.contact_schedule->all().size() / contacts_per_joint;
    const std::size_t further = std::min(affordable_linkage_visits / visits, most_linkage_passes);
    return joint_context_.pass + 1 >= (solve_linkages(team, pass) ? std::max<std::size_t>(passes, further) : passes);
}

/// A linkage reaches across regions, so in these two it has to wait until all have started, or have moved.
void Solver::solve_sub_step(Team& team, std::uint32_t passes) {
    const auto start = [&](std::uint32_t region, Team& crew) { warm_start(region, crew); };
    const auto solve = [&](std::uint32_t region, Team& crew) {
        run(region, crew, solve_joints, &ContactKernels::solve_sub_step);
    };
    std::uint32_t& pass = joint_context_.pass;
    pass = 0;
    if (linkages_.all.empty()) {
        walk(team, start, solve);
        ++pass;
    } else {
        solve_linkages(team, JointPass::warm_start);
        walk(team, start, nothing);
    }
    for (bool is_done = pass == passes; !is_done; ++pass) {
        is_done = is_last_pass(team, JointPass::solve, passes);
        walk(team, nothing, solve);
    }
}

void Solver::relax_sub_step(Team& team, std::uint32_t passes, bool is_last) {
    joint_context_.elapsed += joint_context_.sub_step;
    move_driven();
    if (!linkages_.all.empty()) {
        walk(team, nothing, [&](std::uint32_t region, Team&) { move(region); });
    }
    bool& is_done = joint_context_.ends_sub_step = false;
    for (std::uint32_t& pass = joint_context_.pass = 0; !is_done; ++pass) {
        is_done = is_last_pass(team, JointPass::relax, passes);
        contact_context_.adds_totals = !is_last && is_done;
        walk(team, nothing, [&](std::uint32_t region, Team& crew) {
            if (pass == 0 && linkages_.all.empty()) {
                move(region);
            }
            run(region, crew, relax_joints, &ContactKernels::relax);
        });
    }
}

void Solver::take_sub_steps(Team& team) {
    const std::uint32_t sub_steps = input_.step.sub_steps;
    finder_.find(joint_context_, joint_rows_, linkages_);
    const std::uint32_t passes = affordable_passes(2 * sub_steps, 8 * sub_steps) / (2 * sub_steps);
    joint_context_.drag_passes = passes;
    if (std::ranges::any_of(joint_rows_, [](const JointRow& row) { return row.constraint_count > 0; })) {
        joint_context_.kernels = &constraint_kernels_;
    }
    for (std::uint32_t done = 1; done <= sub_steps; ++done) {
        solve_sub_step(team, passes);
        relax_sub_step(team, passes, done == sub_steps);
    }
}

void Solver::push_out(Team& team) {
    const std::uint32_t most =
        affordable_passes(2 * fewest_push_out_passes, 2 * most_passes * input_.step.sub_steps) / 2;
    std::uint32_t pass = 0;
    do {
        contact_context_.relaxation = pass > 0 && pass + 1 < most ? push_out_relaxation : 1;
        run_everywhere(team, nullptr, &ContactKernels::push_out);
    } while (++pass < most && contacts_unsettled_);
    const SolverBodies& bodies = input_.bodies;
    for (const BodyIndex body : input_.rigid.first(pass > 1 && !input_.sub_stepped ? input_.rigid.size() : 0)) {
        const float turn = bodies.velocities[body].angular * input_.step.seconds;
        bodies.shifts[body].angular =
            clamped(bodies.shifts[body].angular, turn - widest_push_out_turn, turn + widest_push_out_turn);
    }
}

bool Solver::solve(const SolverInput& input, Team& team) {
    const StepParameters& step = input.step;
    const std::uint32_t sub_steps = input.sub_stepped ? step.sub_steps : 1;
    const auto count = static_cast<float>(sub_steps);
    const float sub_step = step.seconds / count;
    const auto softness = [&](float frequency, float damping) {
        return make_softness(frequency * (step.seconds / step.spring_seconds), damping, sub_step);
    };
    input_ = input;
    contact_context_ = {input.bodies,
                        input.contacts,
                        step,
                        input.sub_stepped,
                        count,
                        1 / sub_step,
                        input.sub_stepped ? step.tolerances.pile_slop() : step.tolerances.slop(),
                        softness(contact_frequency, contact_damping),
                        softness(2 * contact_frequency, contact_damping)};
    joint_context_ = {
        input.bodies, input.joints, step, input.sub_stepped, count, sub_step, softness(joint_frequency, joint_damping)};
    lay_out();
    choose_split(team);
    move_driven();
    prepare(team);
    input.sub_stepped ? take_sub_steps(team) : solve_whole_step(team);
    run_everywhere(team, store_joints, &ContactKernels::store);
    const bool is_any_overloaded = joints_unsettled_;
    if (contacts_unsettled_) {
        push_out(team);
    }
    return is_any_overloaded;
}

}  // namespace graze

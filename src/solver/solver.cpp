#include "solver/solver.hpp"

#include "math/simd.hpp"

namespace graze {
namespace {

/// A multiple of every width. Less work than this does not repay the wait that ends a shared loop.
constexpr std::uint32_t contacts_per_slice = 1024;
constexpr std::uint32_t joints_per_slice = 256;
/// Subtrees are no gain if the regions above them, which pass their bodies from thread to thread, hold more than this.
constexpr std::uint32_t most_share_above = 5;

/// In cycles per sub-step. Stiffer contacts sink less under a load, and begin to ring in tall stacks.
constexpr float contact_frequency = 0.15F;
constexpr float contact_damping = 10;
constexpr float joint_frequency = 0.25F;
constexpr float joint_damping = 2;

/// A rebound pushes on whatever the two bodies touch, which takes some passes to push back. Stopping early gains or
/// loses energy, so only a scene too large to afford them gets fewer than the most.
constexpr std::size_t fewest_bounce_passes = 8;
constexpr std::size_t most_bounce_passes = 64;
constexpr std::size_t affordable_bounce_visits = 65536;

/// Adds `rates * seconds` to `totals`.
template <class Rates>
void integrate(std::span<const BodyIndex> bodies, Rates rates, float seconds, SpanBy<BodyIndex, Motion> totals) {
    for (const BodyIndex body : bodies) {
        totals[body] = totals[body] + rates[body] * seconds;
    }
}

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
    : wide_(kernels_for<ContactKernels>(simd)), narrow_(kernels_for<ContactKernels>(Simd::scalar)) {}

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

void Solver::run_joints(std::uint32_t region, Team& team, JointPass pass) {
    for_each_joint_run(region, team, [&](std::uint32_t begin, std::uint32_t end) {
        pass(joint_context_, std::span(joint_rows_).subspan(begin, end - begin));
    });
}

void Solver::run(std::uint32_t region, Team& team, JointPass joints, ContactKernels::Pass ContactKernels::*contacts) {
    run_joints(region, team, joints);
    for_each_run(region, team, [&](const ContactKernels& kernels, const BatchRun& batches) {
        (kernels.*contacts)(contact_context_, batches);
    });
}

void Solver::watch_for_bounces(std::uint32_t region, Team& team, ContactKernels::WatchingPass ContactKernels::*pass) {
    for_each_run(region, team, [&](const ContactKernels& kernels, const BatchRun& batches) {
        if ((kernels.*pass)(contact_context_, batches)) {
            bounces_.store(true, std::memory_order_relaxed);
        }
    });
}

void Solver::prepare(std::uint32_t region, Team& team) {
    for_each_joint_run(region, team, [&](std::uint32_t begin, std::uint32_t end) {
        for (std::uint32_t place = begin; place < end; ++place) {
            prepare_joint(joint_context_, input_.joint_schedule->all()[place], joint_rows_[place]);
        }
    });
    watch_for_bounces(region, team, &ContactKernels::prepare);
}

/// Warm starts only add, so they can go down the tree. A leaf is then solved while it is still in the cache.
void Solver::sub_step(Team& team) {
    const SolverBodies& bodies = input_.bodies;
    const float seconds = input_.step.sub_step;
    const auto start = [&](std::uint32_t region, Team& crew) {
        integrate(regions_[region].bodies, bodies.accelerations, seconds, bodies.velocities);
        run(region, crew, warm_start_joints, &ContactKernels::warm_start);
    };
    walk(team, start,
         [&](std::uint32_t region, Team& crew) { run(region, crew, solve_joints, &ContactKernels::solve); });
    integrate(input_.driven, bodies.velocities, seconds, bodies.shifts);
    walk(team, nothing, [&](std::uint32_t region, Team& crew) {
        integrate(regions_[region].bodies, bodies.velocities, seconds, bodies.shifts);
        run(region, crew, relax_joints, &ContactKernels::relax);
    });
}

void Solver::bounce(Team& team) {
    const std::size_t visits = 1 + input_.contact_schedule->all().size() + joint_rows_.size();
    const std::size_t passes = std::clamp(affordable_bounce_visits / visits, fewest_bounce_passes, most_bounce_passes);
    for (std::size_t done = 0; done < passes && bounces_.exchange(false, std::memory_order_relaxed); ++done) {
        walk(team, nothing, [&](std::uint32_t region, Team& crew) {
            run_joints(region, crew, relax_joints);
            watch_for_bounces(region, crew, &ContactKernels::bounce);
        });
    }
}

void Solver::solve(const SolverInput& input, Team& team) {
    const StepParameters& step = input.step;
    input_ = input;
    const auto softness = [&](float frequency, float damping) {
        return make_softness(frequency * (step.seconds / step.spring_seconds), damping, step.sub_step);
    };
    contact_context_ = {input.bodies, input.contacts, step, softness(contact_frequency, contact_damping),
                        softness(2 * contact_frequency, contact_damping)};
    joint_context_ = {input.bodies, input.joints, step, softness(joint_frequency, joint_damping)};
    bounces_.store(false, std::memory_order_relaxed);
    lay_out();
    choose_split(team);
    walk(team, nothing, [&](std::uint32_t region, Team& crew) { prepare(region, crew); });
    for (std::uint32_t done = 0; done < step.sub_steps; ++done) {
        sub_step(team);
    }
    bounce(team);
    walk(team, nothing,
         [&](std::uint32_t region, Team& crew) { run(region, crew, store_joints, &ContactKernels::store); });
}

}  // namespace graze

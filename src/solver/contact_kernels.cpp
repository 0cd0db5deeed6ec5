#include "solver/contact_kernels.hpp"

#include <algorithm>

#include "solver/bounce_kernels.hpp"
#include "solver/prepare_kernels.hpp"

HWY_BEFORE_NAMESPACE();
namespace graze::HWY_NAMESPACE {
namespace {

void warm_start(const ContactContext& context, const BatchRun& run) {
    Motion* const velocities = context.bodies.velocities.data();
    for (const Batch& batch : batches_of(run)) {
        Pair pair = gather_pair(velocities, batch);
        const WideVec normal = normal_of(batch);
        const Wide first = load(batch.points[0].impulse);
        const Wide second = load(batch.points[1].impulse);
        const Wide tangent = load(batch.tangent_impulse);
        const Wide both = first + second;
        apply(pair, batch, {normal.x * both - normal.y * tangent, normal.y * both + normal.x * tangent},
              load(batch.points[0].arm_a) * first + load(batch.points[1].arm_a) * second +
                  load(batch.tangent_arm_a) * tangent,
              load(batch.points[0].arm_b) * first + load(batch.points[1].arm_b) * second +
                  load(batch.tangent_arm_b) * tangent);
        scatter_pair(pair, velocities, batch);
    }
}

HWY_INLINE void solve_normal(Pair& pair, Batch& batch, const std::array<PointSolution, 2>& solutions) {
    const std::array before{load(batch.points[0].impulse), load(batch.points[1].impulse)};
    const std::array<Wide, 2> changes = solve_block(solutions, before, load(batch.coupling));
    store(before[0] + changes[0], batch.points[0].impulse);
    store(before[1] + changes[1], batch.points[1].impulse);
    push_both(pair, batch, changes);
}

HWY_INLINE Wide pressure_of(const Batch& batch) {
    return load(batch.points[0].impulse) + load(batch.points[1].impulse);
}

/// Whether friction changed by so much that a body which lies on two points would be left tipping.
HWY_INLINE auto is_jolt(const Batch& batch, Wide friction_change, Wide slowest) {
    return hn::And(hn::Abs(friction_change) > load(batch.tangent_mass) * slowest,
                   load(batch.points[1].mass) > splat(0));
}

HWY_INLINE Row choose(hn::Mask<Floats> chosen, const Row& yes, const Row& no) {
    return {hn::IfThenElse(chosen, yes.x, no.x), hn::IfThenElse(chosen, yes.y, no.y),
            hn::IfThenElse(chosen, yes.z, no.z), no.w};
}

/// Lets pressure and friction take more turns, or a crate that lands sliding would trip. Lanes without a jolt stay
/// as they are to the bit, since the result must not depend on which contacts share a batch.
template <auto solve_point>
HWY_NOINLINE void absorb_jolts(const ContactContext& context, Batch& batch, const Column& friction_change) {
    constexpr int most_turns = 8;
    const Wide slowest = splat(context.step.slowest_bounce);
    const std::array impulses{&batch.points[0].impulse, &batch.points[1].impulse, &batch.tangent_impulse};
    Pair pair = gather_pair(context.bodies.velocities.data(), batch);
    auto jolted = is_jolt(batch, load(friction_change), slowest);
    for (int turn = 0; turn < most_turns && !hn::AllFalse(Floats{}, jolted); ++turn) {
        const std::array before{*impulses[0], *impulses[1], *impulses[2]};
        Pair next = pair;
        solve_normal(next, batch, {solve_point(context, next, batch, 0), solve_point(context, next, batch, 1)});
        const Wide change = solve_friction(next, batch, pressure_of(batch), batch.tangent_impulse);
        pair = {choose(jolted, next.a, pair.a), choose(jolted, next.b, pair.b)};
        for (std::size_t index = 0; index < impulses.size(); ++index) {
            store(hn::IfThenElse(jolted, load(*impulses[index]), load(before[index])), *impulses[index]);
        }
        jolted = hn::And(jolted, is_jolt(batch, change, slowest * splat(0.25F)));
    }
    scatter_pair(pair, context.bodies.velocities.data(), batch);
}

/// `context` is the caller's copy of `shared`. Its address goes nowhere, so the stores here cannot alias it.
template <auto solve_point>
HWY_INLINE void solve_contact(const ContactContext& context, const ContactContext& shared, Batch& batch) {
    Pair pair = gather_pair(context.bodies.velocities.data(), batch);
    solve_normal(pair, batch, {solve_point(context, pair, batch, 0), solve_point(context, pair, batch, 1)});
    const Wide change = solve_friction(pair, batch, pressure_of(batch), batch.tangent_impulse);
    scatter_pair(pair, context.bodies.velocities.data(), batch);
    if (!hn::AllFalse(Floats{}, is_jolt(batch, change, splat(context.step.slowest_bounce)))) [[unlikely]] {
        Column friction_change;
        store(change, friction_change);
        absorb_jolts<solve_point>(shared, batch, friction_change);
    }
}

HWY_INLINE PointSolution solve_softly(const ContactContext& context, const Pair& pair, const Batch& batch,
                                      std::size_t index) {
    const auto level = load(batch.against_level) > splat(0);
    const Softness& hard = context.against_level;
    const Softness& soft = context.between_bodies;
    const Wide rate = hn::IfThenElse(level, splat(hard.rate), splat(soft.rate));
    const Wide mass_scale = hn::IfThenElse(level, splat(hard.mass_scale), splat(soft.mass_scale));
    const Wide impulse_scale = hn::IfThenElse(level, splat(hard.impulse_scale), splat(soft.impulse_scale));
    const PointColumns& point = batch.points[index];
    const Wide gap = load(point.gap);
    const auto apart = gap > splat(0);
    const Wide mass = hn::IfThenElse(apart, load(point.mass), load(point.mass) * mass_scale);
    const Wide bias = hn::IfThenElse(apart, gap * splat(1 / context.step.sub_step),
                                     larger(gap * rate, splat(-context.step.fastest_push_out)));
    const Wide speed = parting(pair, normal_of(batch), point.arm_a, point.arm_b);
    return {hn::Neg(mass * (speed + bias) + hn::IfThenZeroElse(apart, impulse_scale * load(point.impulse))), mass};
}

void solve(const ContactContext& shared, const BatchRun& run) {
    const ContactContext context = shared;
    for (Batch& batch : batches_of(run)) {
        solve_contact<solve_softly>(context, shared, batch);
    }
}

HWY_INLINE PointSolution solve_rigidly(const ContactContext& context, const Pair& pair, const Batch& batch,
                                       std::size_t index) {
    const PointColumns& point = batch.points[index];
    const Wide allowed = larger(load(point.gap), splat(0)) * splat(1 / context.step.sub_step);
    const Wide speed = parting(pair, normal_of(batch), point.arm_a, point.arm_b);
    return {hn::Neg(load(point.mass) * (speed + allowed)), load(point.mass)};
}

HWY_INLINE void update_gap(const Pair& shifts, Batch& batch, std::size_t index) {
    PointColumns& point = batch.points[index];
    store(load(batch.first_gap[index]) + parting(shifts, normal_of(batch), point.arm_a, point.arm_b), point.gap);
}

void relax(const ContactContext& shared, const BatchRun& run) {
    const ContactContext context = shared;
    for (Batch& batch : batches_of(run)) {
        const Pair shifts = gather_pair(context.bodies.shifts.data(), batch);
        update_gap(shifts, batch, 0);
        update_gap(shifts, batch, 1);
        solve_contact<solve_rigidly>(context, shared, batch);
        if (batch.bounces || batch.reported) {
            store(load(batch.total[0]) + load(batch.points[0].impulse), batch.total[0]);
            store(load(batch.total[1]) + load(batch.points[1].impulse), batch.total[1]);
            store(load(batch.tangent_total) + load(batch.tangent_impulse), batch.tangent_total);
        }
    }
}

/// Extreme masses and speeds can overflow. That must not outlive the step.
HWY_INLINE Column finite_part(const Column& column) {
    Column finite;
    store(hn::IfThenElseZero(hn::Abs(load(column)) < splat(1e30F), load(column)), finite);
    return finite;
}

HWY_INLINE Column finite_sum(const Column& first, const Column& second) {
    Column sum;
    store(load(first) + load(second), sum);
    return finite_part(sum);
}

HWY_INLINE void store_totals(const Batch& batch, std::span<const ContactIndex> numbers,
                             SpanBy<ContactIndex, Contact> contacts) {
    const std::array totals{finite_sum(batch.total[0], batch.rebound[0]), finite_sum(batch.total[1], batch.rebound[1]),
                            finite_sum(batch.tangent_total, batch.tangent_rebound)};
    for (std::size_t lane = 0; lane < numbers.size(); ++lane) {
        if (Contact& contact = contacts[numbers[lane]]; contact.reported) {
            contact.totals = {{totals[0].values[lane], totals[1].values[lane]}, totals[2].values[lane]};
        }
    }
}

void store_impulses(const ContactContext& context, const BatchRun& run) {
    std::span<const ContactIndex> rest = run.contacts;
    for (const Batch& batch : batches_of(run)) {
        const std::array last{finite_part(batch.points[0].impulse), finite_part(batch.points[1].impulse),
                              finite_part(batch.tangent_impulse)};
        const std::span<const ContactIndex> numbers = rest.first(std::min<std::size_t>(lanes, rest.size()));
        rest = rest.subspan(numbers.size());
        for (std::size_t lane = 0; lane < numbers.size(); ++lane) {
            context.contacts[numbers[lane]].impulses = {{last[0].values[lane], last[1].values[lane]},
                                                        last[2].values[lane]};
        }
        if (batch.reported) {
            store_totals(batch, numbers, context.contacts);
        }
    }
}

}  // namespace
}  // namespace graze::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

namespace graze {

template <>
const ContactKernels& kernels_of<ContactKernels, GRAZE_SIMD_TARGET>() {
    using namespace HWY_NAMESPACE;
    static constexpr ContactKernels kernels{lanes, sizeof(Batch), prepare, warm_start,
                                            solve, relax,         bounce,  store_impulses};
    return kernels;
}

}  // namespace graze

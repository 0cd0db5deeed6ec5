#include "solver/contact_kernels.hpp"

#include <algorithm>

#include "solver/prepare_kernels.hpp"

HWY_BEFORE_NAMESPACE();
namespace graze::HWY_NAMESPACE {
namespace {

bool warm_start(const ContactContext& context, const BatchRun& run) {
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
    return false;
}

/// What one point would do if it were alone.
struct PointSolution {
    Wide change;
    Wide mass;
};

/// The changes of two `impulses` that satisfy both points together without pulling: a block solver. Taking
/// the points in turn would leave a box that lands flat with a spin and a hop.
HWY_INLINE std::array<Wide, 2> solve_block(const std::array<PointSolution, 2>& solutions,
                                           const std::array<Wide, 2>& impulses, Wide coupling) {
    const Wide onto_first = coupling * solutions[0].mass;
    const Wide onto_second = coupling * solutions[1].mass;
    const Wide scale = splat(1) / (splat(1) - onto_first * onto_second);
    const Wide first_alone = larger(solutions[0].change + onto_first * impulses[1], hn::Neg(impulses[0]));
    const Wide second_alone = larger(solutions[1].change + onto_second * impulses[0], hn::Neg(impulses[1]));
    const auto second_lets_go = impulses[1] + solutions[1].change <= onto_second * first_alone;
    const auto first_lets_go = impulses[0] + solutions[0].change <= onto_first * second_alone;
    const Wide first = hn::IfThenElse(first_lets_go, hn::Neg(impulses[0]),
                                      (solutions[0].change - onto_first * solutions[1].change) * scale);
    const Wide second =
        hn::IfThenElse(first_lets_go, second_alone, (solutions[1].change - onto_second * solutions[0].change) * scale);
    return {hn::IfThenElse(second_lets_go, first_alone, larger(first, hn::Neg(impulses[0]))),
            hn::IfThenElse(second_lets_go, hn::Neg(impulses[1]), larger(second, hn::Neg(impulses[1])))};
}

HWY_INLINE void push_both(Pair& pair, const Batch& batch, const std::array<Wide, 2>& impulses) {
    const Wide both = impulses[0] + impulses[1];
    apply(pair, batch, {load(batch.normal_x) * both, load(batch.normal_y) * both},
          load(batch.points[0].arm_a) * impulses[0] + load(batch.points[1].arm_a) * impulses[1],
          load(batch.points[0].arm_b) * impulses[0] + load(batch.points[1].arm_b) * impulses[1]);
}

HWY_INLINE PointSolution solve_point(const Pair& pair, const Batch& batch, const PointColumns& point, Wide relaxation) {
    const Wide missing = load(point.target) - parting(pair, normal_of(batch), point.arm_a, point.arm_b);
    return {load(point.mass) * relaxation * missing, load(point.mass)};
}

/// Returns the lanes in which a point's speed, or its shift, changed by more than `settled`.
HWY_INLINE auto solve_normal(Pair& pair, Batch& batch, const std::array<PointSolution, 2>& solutions, Wide settled) {
    auto& [first, second] = batch.points;
    const std::array before{load(first.impulse), load(second.impulse)};
    const std::array<Wide, 2> changes = solve_block(solutions, before, load(batch.coupling));
    store(before[0] + changes[0], first.impulse);
    store(before[1] + changes[1], second.impulse);
    push_both(pair, batch, changes);
    return hn::Or(hn::Abs(changes[0]) > settled * load(first.mass), hn::Abs(changes[1]) > settled * load(second.mass));
}

/// Returns as `solve_normal`.
HWY_INLINE auto solve_friction(Pair& pair, Batch& batch, Wide settled) {
    const WideVec tangent = tangent_of(batch);
    const Wide limit = load(batch.friction) * (load(batch.points[0].impulse) + load(batch.points[1].impulse));
    const Wide before = load(batch.tangent_impulse);
    const Wide sliding = parting(pair, tangent, batch.tangent_arm_a, batch.tangent_arm_b);
    const Wide after = larger(smaller(before - load(batch.tangent_mass) * sliding, limit), hn::Neg(limit));
    store(after, batch.tangent_impulse);
    push(pair, batch, tangent, load(batch.tangent_arm_a), load(batch.tangent_arm_b), after - before);
    return hn::Abs(after - before) > settled * load(batch.tangent_mass);
}

/// Friction comes first, so that the pass ends with nothing going into anything. Neither it nor the level overshoots,
/// or a ball that is jammed between a paddle and the floor would be flung out.
template <bool with_friction>
HWY_INLINE bool iterate(Motion* rows, const BatchRun& run, float relaxation, float settled) {
    auto unsettled = hn::FirstN(Floats{}, 0);
    for (Batch& batch : batches_of(run)) {
        Pair pair = gather_pair(rows, batch);
        if constexpr (with_friction) {
            unsettled = hn::Or(unsettled, solve_friction(pair, batch, splat(settled)));
        }
        const Wide overshoot = hn::IfThenElse(load(batch.against_level) > splat(0), splat(1), splat(relaxation));
        const std::array solutions{solve_point(pair, batch, batch.points[0], overshoot),
                                   solve_point(pair, batch, batch.points[1], overshoot)};
        unsettled = hn::Or(unsettled, solve_normal(pair, batch, solutions, splat(settled)));
        scatter_pair(pair, rows, batch);
    }
    return !hn::AllFalse(Floats{}, unsettled);
}

bool solve(const ContactContext& context, const BatchRun& run) {
    return iterate<true>(context.bodies.velocities.data(), run, context.relaxation, context.step.settled_speed());
}

bool push_out(const ContactContext& context, const BatchRun& run) {
    return iterate<false>(context.bodies.shifts.data(), run, context.relaxation, context.step.tolerances.rest() / 2);
}

/// In a sub-step a contact is a stiff, damped spring, which calms a tall pile. A rebound stays rigid.
HWY_INLINE PointSolution solve_softly(const ContactContext& context, const Pair& pair, const Batch& batch,
                                      std::size_t index) {
    const auto level = load(batch.against_level) > splat(0);
    const Softness& hard = context.against_level;
    const Softness& soft = context.between_bodies;
    const Wide rate = hn::IfThenElse(level, splat(hard.rate), splat(soft.rate));
    const Wide mass_scale = hn::IfThenElse(level, splat(hard.mass_scale), splat(soft.mass_scale));
    const Wide impulse_scale = hn::IfThenElse(level, splat(hard.impulse_scale), splat(soft.impulse_scale));
    const PointColumns& point = batch.points[index];
    const Wide gap = load(batch.present_gap[index]);
    const auto rebounds = load(point.target) > splat(no_target);
    const auto rigid = hn::Or(gap > splat(0), rebounds);
    const Wide mass = hn::IfThenElse(rigid, load(point.mass), load(point.mass) * mass_scale);
    const Wide bias =
        hn::IfThenElse(rigid, gap * splat(context.per_sub_step), larger(gap, splat(-context.slop)) * rate);
    const Wide missing = hn::IfThenElse(rebounds, load(point.target), hn::Neg(bias)) -
                         parting(pair, normal_of(batch), point.arm_a, point.arm_b);
    return {mass * missing - hn::IfThenZeroElse(rigid, impulse_scale * load(point.impulse)), mass};
}

HWY_INLINE PointSolution solve_rigidly(const ContactContext& context, const Pair& pair, const Batch& batch,
                                       std::size_t index) {
    const PointColumns& point = batch.points[index];
    const Wide closing = larger(load(batch.present_gap[index]), splat(0)) * splat(-context.per_sub_step);
    const Wide target = hn::IfThenElse(load(point.target) > splat(no_target), load(point.target), closing);
    return {load(point.mass) * (target - parting(pair, normal_of(batch), point.arm_a, point.arm_b)), load(point.mass)};
}

template <auto solve_one>
HWY_INLINE void visit_in_sub_step(const ContactContext& context, Batch& batch) {
    Pair pair = gather_pair(context.bodies.velocities.data(), batch);
    solve_normal(pair, batch, {solve_one(context, pair, batch, 0), solve_one(context, pair, batch, 1)}, splat(0));
    solve_friction(pair, batch, splat(0));
    scatter_pair(pair, context.bodies.velocities.data(), batch);
}

/// These two copy the context, so that the compiler knows that their stores leave it alone.
bool solve_sub_step(const ContactContext& shared, const BatchRun& run) {
    const ContactContext context = shared;
    for (Batch& batch : batches_of(run)) {
        visit_in_sub_step<solve_softly>(context, batch);
    }
    return false;
}

bool relax(const ContactContext& shared, const BatchRun& run) {
    const ContactContext context = shared;
    for (Batch& batch : batches_of(run)) {
        const Pair shifts = gather_pair(context.bodies.shifts.data(), batch);
        for (std::size_t index = 0; index < 2; ++index) {
            const PointColumns& point = batch.points[index];
            store(load(batch.gap[index]) + splat(context.step.tolerances.rest()) +
                      parting(shifts, normal_of(batch), point.arm_a, point.arm_b),
                  batch.present_gap[index]);
        }
        visit_in_sub_step<solve_rigidly>(context, batch);
        if (batch.reported && context.adds_totals) {
            store(load(batch.total[0]) + load(batch.points[0].impulse), batch.total[0]);
            store(load(batch.total[1]) + load(batch.points[1].impulse), batch.total[1]);
            store(load(batch.tangent_total) + load(batch.tangent_impulse), batch.tangent_total);
        }
    }
    return false;
}

/// Extreme masses and speeds can overflow. That must not outlive the step.
HWY_INLINE Column finite_part(Wide values) {
    Column finite;
    store(hn::IfThenElseZero(hn::Abs(values) < splat(1e30F), values), finite);
    return finite;
}

HWY_INLINE ContactImpulses in_lane(const std::array<Column, 3>& columns, std::size_t lane) {
    return {{columns[0].values[lane], columns[1].values[lane]}, columns[2].values[lane]};
}

/// The totals have all sub-steps but the last.
HWY_INLINE void store_totals(const ContactContext& context, const Batch& batch, std::span<const ContactIndex> indices) {
    const std::array totals{finite_part(load(batch.total[0]) + load(batch.points[0].impulse)),
                            finite_part(load(batch.total[1]) + load(batch.points[1].impulse)),
                            finite_part(load(batch.tangent_total) + load(batch.tangent_impulse))};
    for (std::size_t lane = 0; lane < indices.size(); ++lane) {
        if (Contact& contact = context.contacts[indices[lane]]; contact.reported) {
            contact.totals = in_lane(totals, lane);
        }
    }
}

/// A point ends no deeper than the slop, or than a fifth of what it has beyond that.
HWY_INLINE void aim_push_out(const ContactContext& context, Batch& batch) {
    const StepParameters& step = context.step;
    constexpr float share = 0.8F;  // The built-in engine's.
    for (std::size_t index = 0; index < 2; ++index) {
        const Wide excess = hn::Neg(load(batch.gap[index])) - splat(context.slop);
        const Wide eased = smaller(excess * splat(share), splat(step.fastest_push_out * step.seconds));
        store(smaller(excess, eased), batch.points[index].target);
        store(splat(0), batch.points[index].impulse);
    }
}

HWY_INLINE auto is_deep(const ContactContext& context, const Batch& batch) {
    return smaller(load(batch.present_gap[0]), load(batch.present_gap[1])) < splat(-context.slop);
}

bool store_impulses(const ContactContext& context, const BatchRun& run) {
    std::span<const ContactIndex> rest = run.contacts;
    const Wide scale = splat(context.sub_steps);
    bool deep = false;
    for (Batch& batch : batches_of(run)) {
        const std::span<const ContactIndex> indices = rest.first(std::min<std::size_t>(lanes, rest.size()));
        rest = rest.subspan(indices.size());
        const std::array last{finite_part(load(batch.points[0].impulse) * scale),
                              finite_part(load(batch.points[1].impulse) * scale),
                              finite_part(load(batch.tangent_impulse) * scale)};
        for (std::size_t lane = 0; lane < indices.size(); ++lane) {
            context.contacts[indices[lane]].impulses = in_lane(last, lane);
        }
        if (batch.reported) {
            store_totals(context, batch, indices);
        }
        aim_push_out(context, batch);
        deep = deep || !context.sub_stepped || !hn::AllFalse(Floats{}, is_deep(context, batch));
    }
    return deep;
}

}  // namespace
}  // namespace graze::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

namespace graze {

template <>
const ContactKernels& kernels_of<ContactKernels, GRAZE_SIMD_TARGET>() {
    using namespace HWY_NAMESPACE;
    static constexpr ContactKernels kernels{lanes,          sizeof(Batch), prepare,        warm_start, solve,
                                            solve_sub_step, relax,         store_impulses, push_out};
    return kernels;
}

}  // namespace graze

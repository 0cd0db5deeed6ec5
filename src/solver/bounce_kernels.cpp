#include "solver/bounce_kernels.hpp"

HWY_BEFORE_NAMESPACE();
namespace graze::HWY_NAMESPACE {
namespace {

/// Free flight keeps `height + (speed - pull * step / 2)^2 / (2 * pull)` constant. A ball that was stopped part of
/// the way through its step keeps that too with this rebound, and so comes back to the height that it fell from.
HWY_INLINE Wide rebound_speed(const Batch& batch, std::size_t index, float seconds) {
    const Wide half_gain = load(batch.pull) * splat(seconds / 2);
    const Wide entry = load(batch.approach[index]) + half_gain;
    const Wide fallen = load(batch.first_gap[index]) - load(batch.points[index].gap);
    const Wide impact = hn::Sqrt(larger(entry * entry + splat(2) * load(batch.pull) * fallen, splat(0)));
    return load(batch.bounce) * (impact + half_gain);
}

/// A point that hit asks for its rebound. Any other that touches asks not to be driven in by the rebounds around it.
HWY_INLINE PointSolution solve_rebound(const Pair& pair, const Batch& batch, std::size_t index,
                                       const StepParameters& step) {
    const PointColumns& point = batch.points[index];
    // The hit itself may have jolted a support into the air.
    auto acts = smaller(load(point.gap), load(batch.first_gap[index])) <= splat(10 * step.slop);
    Wide target = splat(0);
    if (batch.bounces) {
        // By Moreau's law, two that were parting may close as fast. Holding them apart would add energy.
        const Wide approach = load(batch.approach[index]);
        const auto parted = hn::And(load(batch.bounce) > splat(0), approach < splat(0));
        const auto hit = hn::And(load(batch.total[index]) > splat(0), is_hard_hit(batch, index, step));
        target = hn::IfThenElse(hit, rebound_speed(batch, index, step.seconds), hn::IfThenElseZero(parted, approach));
        acts = hn::Or(acts, hit);
    }
    const Wide mass = hn::IfThenElseZero(acts, load(point.mass));
    return {mass * (target - parting(pair, normal_of(batch), point.arm_a, point.arm_b)), mass};
}

/// What a point has pushed with and may take back. The sub-steps meet two walls in turn where the rebound meets both
/// at once, so a hit that kept its share of theirs would add energy.
HWY_INLINE Wide revocable(const Batch& batch, std::size_t index, const StepParameters& step) {
    const Wide rebound = load(batch.rebound[index]);
    return batch.bounces ? hn::IfThenElse(is_hard_hit(batch, index, step), rebound + load(batch.total[index]), rebound)
                         : rebound;
}

HWY_INLINE bool is_unsettled(const Batch& batch, std::size_t index, Wide change, const StepParameters& step) {
    const Wide least = load(batch.points[index].mass) * splat(step.slowest_bounce / 1000);
    return !hn::AllFalse(Floats{}, hn::And(is_hard_hit(batch, index, step), hn::Abs(change) > least));
}

}  // namespace

/// Its impulses are kept apart from those of the sub-steps, which the next step starts from.
bool bounce(const ContactContext& context, const BatchRun& run) {
    bool unsettled = false;
    for (Batch& batch : batches_of(run)) {
        Pair pair = gather_pair(context.bodies.velocities.data(), batch);
        const std::array before{load(batch.rebound[0]), load(batch.rebound[1])};
        solve_friction(pair, batch, larger(before[0] + before[1], splat(0)), batch.tangent_rebound);
        const std::array solutions{solve_rebound(pair, batch, 0, context.step),
                                   solve_rebound(pair, batch, 1, context.step)};
        const std::array pushed{revocable(batch, 0, context.step), revocable(batch, 1, context.step)};
        const std::array<Wide, 2> changes = solve_block(solutions, pushed, load(batch.coupling));
        store(before[0] + changes[0], batch.rebound[0]);
        store(before[1] + changes[1], batch.rebound[1]);
        push_both(pair, batch, changes);
        scatter_pair(pair, context.bodies.velocities.data(), batch);
        unsettled |= batch.bounces && (is_unsettled(batch, 0, changes[0], context.step) ||
                                       is_unsettled(batch, 1, changes[1], context.step));
    }
    return unsettled;
}

}  // namespace graze::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

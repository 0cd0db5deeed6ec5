#pragma once

/// For the contact kernels: a contact in each lane, and the impulses that act on them.

#include "solver/contact_passes.hpp"
#include "solver/wide_rows.hpp"

HWY_BEFORE_NAMESPACE();
namespace graze::HWY_NAMESPACE {

struct PointColumns {
    Column arm_a;  ///< The lever arm about A's centre of a push along the normal.
    Column arm_b;
    Column mass;  ///< Zero for a point that is not there.
    Column impulse;
    Column gap;  ///< As of the last move.
};

/// In the order of need: warm starts read the least, bounces the most.
struct Batch {
    RowNumbers body_a;
    RowNumbers body_b;
    std::uint32_t writable_a;
    std::uint32_t writable_b;
    bool bounces;
    bool reported;
    Column normal_x;
    Column normal_y;
    // Inverse masses come from the contact, not the body: a side whose mask ignores the other holds zero here.
    Column inverse_mass_a;
    Column inverse_mass_b;
    Column inverse_inertia_a;
    Column inverse_inertia_b;
    Column tangent_arm_a;
    Column tangent_arm_b;
    Column tangent_impulse;
    std::array<PointColumns, 2> points;
    Column coupling;  ///< The speed that one point gains from a unit of impulse at the other.
    Column against_level;
    Column tangent_mass;
    Column friction;
    std::array<Column, 2> first_gap;
    std::array<Column, 2> total;
    Column tangent_total;
    std::array<Column, 2> rebound;  ///< The impulse that the passes for bounces have added.
    Column tangent_rebound;
    Column bounce;
    Column pull;  ///< The acceleration with which the two approach.
    std::array<Column, 2> approach;
};

inline std::span<Batch> batches_of(const BatchRun& run) {
    return {reinterpret_cast<Batch*>(run.batches), (run.contacts.size() + lanes - 1) / lanes};
}

struct WideVec {
    Wide x;
    Wide y;
};

HWY_INLINE Wide dot(const WideVec& a, const WideVec& b) {
    return a.x * b.x + a.y * b.y;
}
HWY_INLINE Wide cross(const WideVec& a, const WideVec& b) {
    return a.x * b.y - a.y * b.x;
}
HWY_INLINE WideVec turned(const Row& pose, Wide x, Wide y) {
    return {pose.z * x - pose.w * y, pose.w * x + pose.z * y};
}
HWY_INLINE WideVec normal_of(const Batch& batch) {
    return {load(batch.normal_x), load(batch.normal_y)};
}
HWY_INLINE WideVec tangent_of(const Batch& batch) {
    return {hn::Neg(load(batch.normal_y)), load(batch.normal_x)};
}

/// The velocities, or the shifts, of both bodies.
struct Pair {
    Row a;
    Row b;
};

HWY_INLINE Pair gather_pair(const Motion* rows, const Batch& batch) {
    return {gather<sizeof(Motion)>(rows, batch.body_a), gather<sizeof(Motion)>(rows, batch.body_b)};
}

HWY_INLINE void scatter_pair(const Pair& pair, Motion* rows, const Batch& batch) {
    scatter(pair.a, rows, batch.body_a, batch.writable_a);
    scatter(pair.b, rows, batch.body_b, batch.writable_b);
}

/// How fast, or how far, B's point moves from A's along `axis`.
HWY_INLINE Wide parting(const Pair& pair, const WideVec& axis, const Column& arm_a, const Column& arm_b) {
    return dot({pair.b.x - pair.a.x, pair.b.y - pair.a.y}, axis) + (pair.b.z * load(arm_b) - pair.a.z * load(arm_a));
}

HWY_INLINE void apply(Pair& pair, const Batch& batch, const WideVec& impulse, Wide turn_a, Wide turn_b) {
    pair.a.x = pair.a.x - load(batch.inverse_mass_a) * impulse.x;
    pair.a.y = pair.a.y - load(batch.inverse_mass_a) * impulse.y;
    pair.a.z = pair.a.z - load(batch.inverse_inertia_a) * turn_a;
    pair.b.x = pair.b.x + load(batch.inverse_mass_b) * impulse.x;
    pair.b.y = pair.b.y + load(batch.inverse_mass_b) * impulse.y;
    pair.b.z = pair.b.z + load(batch.inverse_inertia_b) * turn_b;
}

HWY_INLINE void push(Pair& pair, const Batch& batch, const WideVec& axis, Wide arm_a, Wide arm_b, Wide impulse) {
    apply(pair, batch, {axis.x * impulse, axis.y * impulse}, arm_a * impulse, arm_b * impulse);
}

HWY_INLINE auto is_hard_hit(const Batch& batch, std::size_t index, const StepParameters& step) {
    return hn::And(load(batch.approach[index]) >= splat(step.slowest_bounce), load(batch.bounce) > splat(0));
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

/// Returns the change of `impulse`.
HWY_INLINE Wide solve_friction(Pair& pair, const Batch& batch, Wide pressure, Column& impulse) {
    const WideVec tangent = tangent_of(batch);
    const Wide limit = load(batch.friction) * pressure;
    const Wide before = load(impulse);
    const Wide wanted =
        before - load(batch.tangent_mass) * parting(pair, tangent, batch.tangent_arm_a, batch.tangent_arm_b);
    const Wide after = larger(smaller(wanted, limit), hn::Neg(limit));
    store(after, impulse);
    push(pair, batch, tangent, load(batch.tangent_arm_a), load(batch.tangent_arm_b), after - before);
    return after - before;
}

}  // namespace graze::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

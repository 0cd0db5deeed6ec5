#pragma once

/// For the contact kernels: a contact in each lane, and the impulses that act on them.

#include "solver/contact_passes.hpp"
#include "solver/wide_rows.hpp"

HWY_BEFORE_NAMESPACE();
namespace graze::HWY_NAMESPACE {

/// A point with this target may close at any speed in a whole step, and as its gap allows in a sub-step.
inline constexpr float no_target = -max_magnitude;

struct PointColumns {
    Column arm_a;  ///< The lever arm about A's centre of a push along the normal.
    Column arm_b;
    Column mass;  ///< Zero for a point that is not there.
    Column impulse;
    Column target;  ///< The least speed at which the two are to part, and later the least distance.
};

/// In the order of need: warm starts read the least.
struct Batch {
    RowNumbers body_a;
    RowNumbers body_b;
    std::uint32_t writable_a;
    std::uint32_t writable_b;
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
    Column tangent_mass;
    Column friction;
    Column against_level;
    std::array<Column, 2> present_gap;  ///< In sub-steps: to the resting depth, as of the last move.
    std::array<Column, 2> gap;          ///< As the step began.
    std::array<Column, 2> total;
    Column tangent_total;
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

}  // namespace graze::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

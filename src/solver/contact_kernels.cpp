#include "solver/contact_kernels.hpp"

#include <algorithm>

#include "solver/wide_rows.hpp"

HWY_BEFORE_NAMESPACE();
namespace graze::HWY_NAMESPACE {
namespace {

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

std::span<Batch> batches_of(const BatchRun& run) {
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

HWY_INLINE Wide effective_mass(const Batch& batch, Wide arm_a, Wide arm_b) {
    return splat(1) / (load(batch.inverse_mass_a) + load(batch.inverse_mass_b) +
                       load(batch.inverse_inertia_a) * arm_a * arm_a + load(batch.inverse_inertia_b) * arm_b * arm_b);
}

/// What only single lanes can tell: one where it holds, else zero.
struct LaneFacts {
    RowNumbers contacts;
    Column a_responds;
    Column b_responds;
    Column has_second;
};

/// Spare lanes repeat the first contact, and write nothing.
HWY_INLINE void read_lanes(const Contact* contacts, std::span<const std::uint32_t> numbers, Batch& batch,
                           LaneFacts& facts) {
    std::uint32_t writable_a = 0;
    std::uint32_t writable_b = 0;
    bool reported = false;
    for (std::uint32_t lane = 0; lane < lanes; ++lane) {
        facts.contacts[lane] = numbers[lane < numbers.size() ? lane : 0];
        const Contact& contact = contacts[facts.contacts[lane]];
        batch.body_a[lane] = contact.body_a;
        batch.body_b[lane] = contact.body_b;
        facts.a_responds.values[lane] = static_cast<float>(contact.a_responds);
        facts.b_responds.values[lane] = static_cast<float>(contact.b_responds);
        facts.has_second.values[lane] = static_cast<float>(contact.point_count - 1);
        batch.against_level.values[lane] = static_cast<float>(contact.against_level);
        writable_a |= static_cast<std::uint32_t>(contact.a_responds) << lane;
        writable_b |= static_cast<std::uint32_t>(contact.b_responds) << lane;
        reported |= contact.reported;
    }
    const std::uint32_t used = (1U << numbers.size()) - 1;
    batch.writable_a = writable_a & used;
    batch.writable_b = writable_b & used;
    batch.reported = reported;
}

HWY_INLINE void prepare_masses(const SolverBodies& bodies, const LaneFacts& facts, Batch& batch) {
    const Row a = gather<sizeof(Inertia)>(bodies.inertias, batch.body_a);
    const Row b = gather<sizeof(Inertia)>(bodies.inertias, batch.body_b);
    store(a.x * load(facts.a_responds), batch.inverse_mass_a);
    store(a.y * load(facts.a_responds), batch.inverse_inertia_a);
    store(b.x * load(facts.b_responds), batch.inverse_mass_b);
    store(b.y * load(facts.b_responds), batch.inverse_inertia_b);
}

/// Two points that act as one, as on a body that cannot turn, would have no single answer. Hence the cap.
HWY_INLINE void prepare_coupling(Batch& batch) {
    const PointColumns& first = batch.points[0];
    const PointColumns& second = batch.points[1];
    const Wide coupling = load(batch.inverse_mass_a) + load(batch.inverse_mass_b) +
                          load(batch.inverse_inertia_a) * load(first.arm_a) * load(second.arm_a) +
                          load(batch.inverse_inertia_b) * load(first.arm_b) * load(second.arm_b);
    const Wide most = splat(0.99F) / hn::Sqrt(load(first.mass) * load(second.mass));
    store(larger(smaller(coupling, most), hn::Neg(most)), batch.coupling);
}

HWY_INLINE void prepare_points(const ContactContext& context, const LaneFacts& facts, const Row& surface,
                               Batch& batch) {
    const Row pose_a = gather<sizeof(Pose)>(context.bodies.centers, batch.body_a);
    const Row pose_b = gather<sizeof(Pose)>(context.bodies.centers, batch.body_b);
    const WideVec normal = turned(pose_a, surface.x, surface.y);
    store(normal.x, batch.normal_x);
    store(normal.y, batch.normal_y);
    const Wide apart = dot({pose_b.x - pose_a.x, pose_b.y - pose_a.y}, normal);
    for (std::size_t index = 0; index < 2; ++index) {
        const Row local = gather<sizeof(Contact)>(&context.contacts->points[index], facts.contacts);
        const WideVec from_a = turned(pose_a, local.x, local.y);
        const WideVec from_b = turned(pose_b, local.z, local.w);
        PointColumns& point = batch.points[index];
        store(cross(from_a, normal), point.arm_a);
        store(cross(from_b, normal), point.arm_b);
        const Wide mass = effective_mass(batch, load(point.arm_a), load(point.arm_b));
        store(index == 0 ? mass : mass * load(facts.has_second), point.mass);
        store(apart + (dot(from_b, normal) - dot(from_a, normal)) + splat(context.step.slop), point.gap);
        batch.first_gap[index] = point.gap;
        store(splat(0), batch.total[index]);
        store(splat(0), batch.rebound[index]);
        const Wide half = splat(0.5F);
        store(index == 0 ? dot(from_a, normal) : (load(batch.tangent_arm_a) + dot(from_a, normal)) * half,
              batch.tangent_arm_a);
        store(index == 0 ? dot(from_b, normal) : (load(batch.tangent_arm_b) + dot(from_b, normal)) * half,
              batch.tangent_arm_b);
    }
    store(effective_mass(batch, load(batch.tangent_arm_a), load(batch.tangent_arm_b)), batch.tangent_mass);
    store(splat(0), batch.tangent_total);
    store(splat(0), batch.tangent_rebound);
    prepare_coupling(batch);
}

HWY_INLINE auto is_hard_hit(const Batch& batch, std::size_t index, const StepParameters& step) {
    return hn::And(load(batch.approach[index]) >= splat(step.slowest_bounce), load(batch.bounce) > splat(0));
}

/// Returns whether any point is about to hit hard enough to bounce.
HWY_INLINE bool prepare_bounce(const ContactContext& context, Wide bounce, Batch& batch) {
    const Pair velocities = gather_pair(context.bodies.velocities, batch);
    const Pair pulls = gather_pair(context.bodies.accelerations, batch);
    store(bounce, batch.bounce);
    store(dot({pulls.a.x - pulls.b.x, pulls.a.y - pulls.b.y}, normal_of(batch)), batch.pull);
    bool bounces = false;
    for (std::size_t index = 0; index < 2; ++index) {
        const PointColumns& point = batch.points[index];
        const Wide approach = hn::Neg(parting(velocities, normal_of(batch), point.arm_a, point.arm_b));
        store(approach, batch.approach[index]);
        bounces |= !hn::AllFalse(Floats{}, is_hard_hit(batch, index, context.step));
    }
    return bounces;
}

bool prepare(const ContactContext& context, const BatchRun& run) {
    bool bounces = false;
    std::span<const std::uint32_t> rest = run.contacts;
    for (Batch& batch : batches_of(run)) {
        const std::size_t count = std::min<std::size_t>(lanes, rest.size());
        LaneFacts facts;
        read_lanes(context.contacts, rest.first(count), batch, facts);
        rest = rest.subspan(count);
        prepare_masses(context.bodies, facts, batch);
        const Row surface = gather<sizeof(Contact)>(&context.contacts->normal, facts.contacts);
        prepare_points(context, facts, surface, batch);
        store(surface.z, batch.friction);
        const Row impulses = gather<sizeof(Contact)>(&context.contacts->impulses, facts.contacts);
        store(impulses.x * splat(context.step.warm_scale), batch.points[0].impulse);
        store(impulses.y * splat(context.step.warm_scale), batch.points[1].impulse);
        store(impulses.z * splat(context.step.warm_scale), batch.tangent_impulse);
        batch.bounces = !hn::AllFalse(Floats{}, surface.w > splat(0));
        bounces |= batch.bounces && prepare_bounce(context, surface.w, batch);
    }
    return bounces;
}

void warm_start(const ContactContext& context, const BatchRun& run) {
    Motion* const velocities = context.bodies.velocities;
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

/// What one point would do if it were alone.
struct Wish {
    Wide change;
    Wide mass;
};

/// The changes of two `impulses` that grant both wishes together, as far as they can without pulling. Taking the
/// points in turn would leave a box that lands flat with a spin and a hop.
HWY_INLINE std::array<Wide, 2> reconcile(const std::array<Wish, 2>& wishes, const std::array<Wide, 2>& impulses,
                                         Wide coupling) {
    const Wide onto_first = coupling * wishes[0].mass;
    const Wide onto_second = coupling * wishes[1].mass;
    const Wide scale = splat(1) / (splat(1) - onto_first * onto_second);
    const Wide first_alone = larger(wishes[0].change + onto_first * impulses[1], hn::Neg(impulses[0]));
    const Wide second_alone = larger(wishes[1].change + onto_second * impulses[0], hn::Neg(impulses[1]));
    const auto second_lets_go = impulses[1] + wishes[1].change <= onto_second * first_alone;
    const auto first_lets_go = impulses[0] + wishes[0].change <= onto_first * second_alone;
    const Wide first =
        hn::IfThenElse(first_lets_go, hn::Neg(impulses[0]), (wishes[0].change - onto_first * wishes[1].change) * scale);
    const Wide second =
        hn::IfThenElse(first_lets_go, second_alone, (wishes[1].change - onto_second * wishes[0].change) * scale);
    return {hn::IfThenElse(second_lets_go, first_alone, larger(first, hn::Neg(impulses[0]))),
            hn::IfThenElse(second_lets_go, hn::Neg(impulses[1]), larger(second, hn::Neg(impulses[1])))};
}

HWY_INLINE void push_both(Pair& pair, const Batch& batch, const std::array<Wide, 2>& impulses) {
    const Wide both = impulses[0] + impulses[1];
    apply(pair, batch, {load(batch.normal_x) * both, load(batch.normal_y) * both},
          load(batch.points[0].arm_a) * impulses[0] + load(batch.points[1].arm_a) * impulses[1],
          load(batch.points[0].arm_b) * impulses[0] + load(batch.points[1].arm_b) * impulses[1]);
}

HWY_INLINE void press(Pair& pair, Batch& batch, const std::array<Wish, 2>& wishes) {
    const std::array before{load(batch.points[0].impulse), load(batch.points[1].impulse)};
    const std::array<Wide, 2> changes = reconcile(wishes, before, load(batch.coupling));
    store(before[0] + changes[0], batch.points[0].impulse);
    store(before[1] + changes[1], batch.points[1].impulse);
    push_both(pair, batch, changes);
}

HWY_INLINE Wide pressure_of(const Batch& batch) {
    return load(batch.points[0].impulse) + load(batch.points[1].impulse);
}

/// Returns the change of `impulse`.
HWY_INLINE Wide rub(Pair& pair, const Batch& batch, Wide pressure, Column& impulse) {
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

/// Whether friction changed by so much that a body which lies on two points would be left tipping.
HWY_INLINE auto is_jolt(const Batch& batch, Wide rubbed, Wide slowest) {
    return hn::And(hn::Abs(rubbed) > load(batch.tangent_mass) * slowest, load(batch.points[1].mass) > splat(0));
}

HWY_INLINE Row choose(hn::Mask<Floats> chosen, const Row& yes, const Row& no) {
    return {hn::IfThenElse(chosen, yes.x, no.x), hn::IfThenElse(chosen, yes.y, no.y),
            hn::IfThenElse(chosen, yes.z, no.z), no.w};
}

/// Lets pressure and friction take more turns, or a crate that lands sliding would trip. Lanes without a jolt stay
/// as they are to the bit, since the result must not depend on which contacts share a batch.
template <auto wish>
HWY_NOINLINE void absorb_jolts(const ContactContext& context, Batch& batch, const Column& rubbed) {
    constexpr int most_turns = 8;
    const Wide slowest = splat(context.step.slowest_bounce);
    const std::array impulses{&batch.points[0].impulse, &batch.points[1].impulse, &batch.tangent_impulse};
    Pair pair = gather_pair(context.bodies.velocities, batch);
    auto jolted = is_jolt(batch, load(rubbed), slowest);
    for (int turn = 0; turn < most_turns && !hn::AllFalse(Floats{}, jolted); ++turn) {
        const std::array before{*impulses[0], *impulses[1], *impulses[2]};
        Pair next = pair;
        press(next, batch, {wish(context, next, batch, 0), wish(context, next, batch, 1)});
        const Wide change = rub(next, batch, pressure_of(batch), batch.tangent_impulse);
        pair = {choose(jolted, next.a, pair.a), choose(jolted, next.b, pair.b)};
        for (std::size_t index = 0; index < impulses.size(); ++index) {
            store(hn::IfThenElse(jolted, load(*impulses[index]), load(before[index])), *impulses[index]);
        }
        jolted = hn::And(jolted, is_jolt(batch, change, slowest * splat(0.25F)));
    }
    scatter_pair(pair, context.bodies.velocities, batch);
}

/// `context` is the caller's copy of `shared`. Its address goes nowhere, so the stores here cannot alias it.
template <auto wish>
HWY_INLINE void press_and_rub(const ContactContext& context, const ContactContext& shared, Batch& batch) {
    Pair pair = gather_pair(context.bodies.velocities, batch);
    press(pair, batch, {wish(context, pair, batch, 0), wish(context, pair, batch, 1)});
    const Wide change = rub(pair, batch, pressure_of(batch), batch.tangent_impulse);
    scatter_pair(pair, context.bodies.velocities, batch);
    if (!hn::AllFalse(Floats{}, is_jolt(batch, change, splat(context.step.slowest_bounce)))) [[unlikely]] {
        Column rubbed;
        store(change, rubbed);
        absorb_jolts<wish>(shared, batch, rubbed);
    }
}

HWY_INLINE Wish wish_softly(const ContactContext& context, const Pair& pair, const Batch& batch, std::size_t index) {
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
        press_and_rub<wish_softly>(context, shared, batch);
    }
}

HWY_INLINE Wish wish_to_rest(const ContactContext& context, const Pair& pair, const Batch& batch, std::size_t index) {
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
        const Pair shifts = gather_pair(context.bodies.shifts, batch);
        update_gap(shifts, batch, 0);
        update_gap(shifts, batch, 1);
        press_and_rub<wish_to_rest>(context, shared, batch);
        if (batch.bounces || batch.reported) {
            store(load(batch.total[0]) + load(batch.points[0].impulse), batch.total[0]);
            store(load(batch.total[1]) + load(batch.points[1].impulse), batch.total[1]);
            store(load(batch.tangent_total) + load(batch.tangent_impulse), batch.tangent_total);
        }
    }
}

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
HWY_INLINE Wish wish_to_rebound(const Pair& pair, const Batch& batch, std::size_t index, const StepParameters& step) {
    const PointColumns& point = batch.points[index];
    // The hit itself may have jolted a support into the air.
    auto acts = smaller(load(point.gap), load(batch.first_gap[index])) <= splat(10 * step.slop);
    Wide target = splat(0);
    if (batch.bounces) {
        // By Moreau's law, two that were parting may close as fast. Holding them apart would add energy.
        const Wide approach = load(batch.approach[index]);
        const auto parted = hn::And(approach<splat(0), load(batch.bounce)> splat(0));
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

/// Its impulses are kept apart from those of the sub-steps, which the next step starts from.
bool bounce(const ContactContext& context, const BatchRun& run) {
    bool unsettled = false;
    for (Batch& batch : batches_of(run)) {
        Pair pair = gather_pair(context.bodies.velocities, batch);
        const std::array before{load(batch.rebound[0]), load(batch.rebound[1])};
        rub(pair, batch, larger(before[0] + before[1], splat(0)), batch.tangent_rebound);
        const std::array wishes{wish_to_rebound(pair, batch, 0, context.step),
                                wish_to_rebound(pair, batch, 1, context.step)};
        const std::array pushed{revocable(batch, 0, context.step), revocable(batch, 1, context.step)};
        const std::array<Wide, 2> changes = reconcile(wishes, pushed, load(batch.coupling));
        store(before[0] + changes[0], batch.rebound[0]);
        store(before[1] + changes[1], batch.rebound[1]);
        push_both(pair, batch, changes);
        scatter_pair(pair, context.bodies.velocities, batch);
        unsettled |= batch.bounces && (is_unsettled(batch, 0, changes[0], context.step) ||
                                       is_unsettled(batch, 1, changes[1], context.step));
    }
    return unsettled;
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

void store_impulses(const ContactContext& context, const BatchRun& run) {
    std::size_t next = 0;
    for (const Batch& batch : batches_of(run)) {
        const std::array last{finite_part(batch.points[0].impulse), finite_part(batch.points[1].impulse),
                              finite_part(batch.tangent_impulse)};
        for (std::uint32_t lane = 0; lane < lanes && next < run.contacts.size(); ++lane) {
            Contact& contact = context.contacts[run.contacts[next++]];
            contact.impulses = {{last[0].values[lane], last[1].values[lane]}, last[2].values[lane]};
            if (batch.reported && contact.reported) {
                contact.totals = {{finite_sum(batch.total[0], batch.rebound[0]).values[lane],
                                   finite_sum(batch.total[1], batch.rebound[1]).values[lane]},
                                  finite_sum(batch.tangent_total, batch.tangent_rebound).values[lane]};
            }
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

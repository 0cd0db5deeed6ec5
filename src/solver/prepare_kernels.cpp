#include <algorithm>

#include "solver/prepare_kernels.hpp"

HWY_BEFORE_NAMESPACE();
namespace graze::HWY_NAMESPACE {
namespace {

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
    std::array<Column, 2> touches;
};

/// Spare lanes repeat the first contact, and write nothing.
HWY_INLINE void read_lanes(SpanBy<ContactIndex, Contact> contacts, std::span<const ContactIndex> numbers, Batch& batch,
                           LaneFacts& facts) {
    std::uint32_t writable_a = 0;
    std::uint32_t writable_b = 0;
    bool reported = false;
    for (std::uint32_t lane = 0; lane < lanes; ++lane) {
        const ContactIndex index = numbers[lane < numbers.size() ? lane : 0];
        const Contact& contact = contacts[index];
        assert(contact.is_solid());
        facts.contacts[lane] = number_of(index);
        batch.body_a[lane] = number_of(contact.body_a);
        batch.body_b[lane] = number_of(contact.body_b);
        facts.a_responds.values[lane] = static_cast<float>(contact.a_responds);
        facts.b_responds.values[lane] = static_cast<float>(contact.b_responds);
        facts.has_second.values[lane] = static_cast<float>(contact.point_count - 1);
        batch.against_level.values[lane] = static_cast<float>(!contact.is_mutual());
        facts.touches[0].values[lane] = static_cast<float>(contact.touching & 1);
        facts.touches[1].values[lane] = static_cast<float>(contact.touching >> 1);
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
    const Row a = gather<sizeof(Inertia)>(bodies.inertias.data(), batch.body_a);
    const Row b = gather<sizeof(Inertia)>(bodies.inertias.data(), batch.body_b);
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
    const Wide singular = splat(1) / hn::Sqrt(load(first.mass) * load(second.mass));
    store(larger(smaller(coupling, singular * splat(0.99F)), singular * splat(-0.99999F)), batch.coupling);
}

HWY_INLINE void prepare_points(const ContactContext& context, const LaneFacts& facts, const Row& surface,
                               Batch& batch) {
    const Row pose_a = gather<sizeof(Pose)>(context.bodies.centers.data(), batch.body_a);
    const Row pose_b = gather<sizeof(Pose)>(context.bodies.centers.data(), batch.body_b);
    const WideVec normal = turned(pose_a, surface.x, surface.y);
    store(normal.x, batch.normal_x);
    store(normal.y, batch.normal_y);
    const Wide apart = dot({pose_b.x - pose_a.x, pose_b.y - pose_a.y}, normal);
    for (std::size_t index = 0; index < 2; ++index) {
        const Row local = gather<sizeof(Contact)>(&context.contacts.data()->points[index], facts.contacts);
        const WideVec from_a = turned(pose_a, local.x, local.y);
        const WideVec from_b = turned(pose_b, local.z, local.w);
        PointColumns& point = batch.points[index];
        store(cross(from_a, normal), point.arm_a);
        store(cross(from_b, normal), point.arm_b);
        const Wide mass = effective_mass(batch, load(point.arm_a), load(point.arm_b));
        store(index == 0 ? mass : mass * load(facts.has_second), point.mass);
        store(apart + (dot(from_b, normal) - dot(from_a, normal)), batch.gap[index]);
        store(splat(0), batch.total[index]);
        const Wide half = splat(0.5F);
        store(index == 0 ? dot(from_a, normal) : (load(batch.tangent_arm_a) + dot(from_a, normal)) * half,
              batch.tangent_arm_a);
        store(index == 0 ? dot(from_b, normal) : (load(batch.tangent_arm_b) + dot(from_b, normal)) * half,
              batch.tangent_arm_b);
    }
    store(effective_mass(batch, load(batch.tangent_arm_a), load(batch.tangent_arm_b)), batch.tangent_mass);
    store(splat(0), batch.tangent_total);
    prepare_coupling(batch);
}

/// A point that touches may close only to its resting depth. One that does not may close at any speed.
HWY_INLINE void aim_at_rest(const ContactContext& context, const LaneFacts& facts, Batch& batch) {
    for (std::size_t index = 0; index < 2; ++index) {
        const Wide room = load(batch.gap[index]) + splat(context.step.tolerances.rest());
        const Wide target = hn::IfThenElse(load(facts.touches[index]) > splat(0),
                                           larger(room, splat(0)) * splat(-context.per_sub_step), splat(no_target));
        store(context.sub_stepped ? splat(no_target) : target, batch.points[index].target);
        store(room, batch.present_gap[index]);
    }
}

/// A deep pile is not solved exactly, and with livelier bodies than this it would boil over. Those that were parting
/// are left their whole speed, which can only lose energy.
HWY_INLINE Wide bounce_in_a_pile(const Batch& batch, Wide bounce, Wide approach) {
    constexpr float liveliest = 0.7F;
    const Wide capped = hn::IfThenElse(load(batch.against_level) > splat(0), bounce, smaller(bounce, splat(liveliest)));
    return hn::IfThenElse(approach < splat(0), splat(1), capped);
}

/// By Moreau's law, two that were parting may close as fast. Holding them apart would add energy.
HWY_INLINE void aim_at_rebound(const ContactContext& context, const LaneFacts& facts, Wide bounce, Batch& batch) {
    // A weak pull lets a ball leave for long, and then its bounce is worth having at any speed.
    constexpr float longest_dropped_rise = 0.5F;
    const Pair velocities = gather_pair(context.bodies.last_velocities.data(), batch);
    const Pair pulls = gather_pair(context.bodies.accelerations.data(), batch);
    const WideVec normal = normal_of(batch);
    const Wide pull =
        larger(larger(dot({pulls.a.x, pulls.a.y}, normal), hn::Neg(dot({pulls.b.x, pulls.b.y}, normal))), splat(0));
    const Wide slowest = smaller(splat(context.step.slowest_bounce), pull * splat(longest_dropped_rise));
    for (std::size_t index = 0; index < 2; ++index) {
        PointColumns& point = batch.points[index];
        const Wide approach = hn::Neg(parting(velocities, normal, point.arm_a, point.arm_b));
        const auto is_due =
            hn::Or(load(batch.gap[index]) <= splat(context.step.tolerances.sweep()), approach < splat(0));
        const auto touches = hn::And(load(facts.touches[index]) > splat(0), is_due);
        const auto bounces = hn::And(hn::And(touches, bounce > splat(0)), hn::Abs(approach) >= slowest);
        const Wide share = context.sub_stepped ? bounce_in_a_pile(batch, bounce, approach) : bounce;
        store(hn::IfThenElse(bounces, share * approach, load(point.target)), point.target);
    }
}

}  // namespace

bool prepare(const ContactContext& context, const BatchRun& run) {
    const Wide warm_scale = splat(context.step.warm_scale / context.sub_steps);
    std::span<const ContactIndex> rest = run.contacts;
    for (Batch& batch : batches_of(run)) {
        const std::size_t count = std::min<std::size_t>(lanes, rest.size());
        LaneFacts facts;
        read_lanes(context.contacts, rest.first(count), batch, facts);
        rest = rest.subspan(count);
        prepare_masses(context.bodies, facts, batch);
        const Row surface = gather<sizeof(Contact)>(&context.contacts.data()->normal, facts.contacts);
        prepare_points(context, facts, surface, batch);
        store(surface.z, batch.friction);
        const Row impulses = gather<sizeof(Contact)>(&context.contacts.data()->impulses, facts.contacts);
        store(impulses.x * warm_scale, batch.points[0].impulse);
        store(impulses.y * warm_scale, batch.points[1].impulse);
        store(impulses.z * warm_scale, batch.tangent_impulse);
        aim_at_rest(context, facts, batch);
        if (!hn::AllFalse(Floats{}, surface.w > splat(0))) {
            aim_at_rebound(context, facts, surface.w, batch);
        }
    }
    return false;
}

}  // namespace graze::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

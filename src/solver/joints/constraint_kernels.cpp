#include "solver/joints/constraint_kernels.hpp"

#include <algorithm>
#include <cstddef>

#include "solver/wide_rows.hpp"

HWY_BEFORE_NAMESPACE();
namespace graze::HWY_NAMESPACE {
namespace {

/// The joint in each lane. A lane with nothing to do reads the ground, and the first row, which no other thread writes.
struct Joints {
    RowNumbers places;
    RowNumbers bodies_a{};
    RowNumbers bodies_b{};
    std::uint32_t movable_a = 0;
    std::uint32_t movable_b = 0;
    /// 16 bits for each constraint: the lanes that have it.
    std::uint64_t present = 0;

    HWY_INLINE Joints(std::span<const JointRow> rows, bool with_linked) {
        constexpr std::array<std::uint64_t, most_constraints + 1> firsts{0, 0x1, 0x1'0001, 0x1'0001'0001,
                                                                         0x1'0001'0001'0001};
        places.fill(rows[0].place);
        for (std::uint32_t lane = 0; lane < rows.size(); ++lane) {
            if (const JointRow& row = rows[lane]; row.constraint_count > 0 && (with_linked || !row.is_linked)) {
                places[lane] = row.place;
                bodies_a[lane] = number_of(row.a.body);
                bodies_b[lane] = number_of(row.b.body);
                movable_a |= (row.a.inverse_mass > 0 ? 1U : 0U) << lane;
                movable_b |= (row.b.inverse_mass > 0 ? 1U : 0U) << lane;
                present |= firsts[row.constraint_count] << lane;
            }
        }
    }
};

/// Returns the change of each impulse.
template <JointPass Pass>
HWY_INLINE Wide solve(Constraint* constraints, const RowNumbers& places, std::uint32_t present, Wide speed_now) {
    const auto [impulse, low, high, full_mass] = gather<sizeof(Constraint)>(&constraints->impulse, places);
    if constexpr (Pass == JointPass::warm_start) {
        return impulse;
    }
    const auto [speed, mass, leak, rest] =
        gather<sizeof(Constraint)>(Pass == JointPass::solve ? &constraints->solving : &constraints->relaxing, places);
    const Wide after = smaller(larger(impulse + (mass * (speed - speed_now) - leak * impulse), low), high);
    Column column;
    store(after, column);
    for (std::uint32_t lane = 0; lane < lanes; ++lane) {
        if ((present >> lane & 1U) != 0) {
            constraints[places[lane]].impulse = column.values[lane];
        }
    }
    return after - impulse;
}

template <JointPass Pass>
HWY_INLINE void visit(const JointContext& context, const JointRow* all_rows, const Joints& joints, Row& a, Row& b) {
    const auto [body_a, mass_a, inertia_a, rest_a] = gather<sizeof(JointRow)>(&all_rows->a, joints.places);
    const auto [body_b, mass_b, inertia_b, rest_b] = gather<sizeof(JointRow)>(&all_rows->b, joints.places);
    Constraint* constraints = context.constraints;
    for (std::uint64_t left = joints.present; left != 0; left >>= 16U, constraints += context.row_count) {
        const auto [x, y, arm_a, arm_b] = gather<sizeof(Constraint)>(&constraints->axis, joints.places);
        const auto present = static_cast<std::uint16_t>(left);
        const Wide change = solve<Pass>(constraints, joints.places, present,
                                        x * (b.x - a.x) + y * (b.y - a.y) + arm_b * b.z - arm_a * a.z);
        const std::array<std::uint8_t, 8> bits{static_cast<std::uint8_t>(present),
                                               static_cast<std::uint8_t>(present >> 8U)};
        const auto counts = hn::LoadMaskBits(Floats{}, bits.data());
        const Wide on_a = change * mass_a;
        const Wide on_b = change * mass_b;
        a.x = hn::IfThenElse(counts, a.x - x * on_a, a.x);
        a.y = hn::IfThenElse(counts, a.y - y * on_a, a.y);
        a.z = hn::IfThenElse(counts, a.z - arm_a * change * inertia_a, a.z);
        b.x = hn::IfThenElse(counts, b.x + x * on_b, b.x);
        b.y = hn::IfThenElse(counts, b.y + y * on_b, b.y);
        b.z = hn::IfThenElse(counts, b.z + arm_b * change * inertia_b, b.z);
    }
}

template <JointPass Pass>
void run_pass(const JointContext& context, std::span<JointRow> rows) {
    Motion* const velocities = context.bodies.velocities.data();
    for (std::size_t first = 0; first < rows.size(); first += lanes) {
        const Joints joints(rows.subspan(first, std::min<std::size_t>(lanes, rows.size() - first)),
                            Pass == JointPass::warm_start);
        if (joints.present != 0) {
            Row a = gather<sizeof(Motion)>(velocities, joints.bodies_a);
            Row b = gather<sizeof(Motion)>(velocities, joints.bodies_b);
            visit<Pass>(context, rows.data() - rows[0].place, joints, a, b);
            scatter(a, velocities, joints.bodies_a, joints.movable_a);
            scatter(b, velocities, joints.bodies_b, joints.movable_b);
        }
    }
}

}  // namespace
}  // namespace graze::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

namespace graze {

static_assert(offsetof(Constraint, impulse) == 16 && offsetof(Constraint, solving) == 32 &&
              offsetof(Constraint, relaxing) == 48 && sizeof(Constraint) == 64);
static_assert(number_of(BodyIndex::ground) == 0);

template <>
const ConstraintKernels& kernels_of<ConstraintKernels, GRAZE_SIMD_TARGET>() {
    using namespace HWY_NAMESPACE;
    static constexpr ConstraintKernels kernels{run_pass<JointPass::warm_start>, run_pass<JointPass::solve>,
                                               run_pass<JointPass::relax>};
    return kernels;
}

}  // namespace graze

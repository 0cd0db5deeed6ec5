#include "swarms/crowd_kernels.hpp"

#include "math/wide.hpp"

HWY_BEFORE_NAMESPACE();
namespace graze {
namespace {

using Wide = hn::ScalableTag<float>;
using Floats = hn::Vec<Wide>;
using WideInts = hn::RebindToSigned<Wide>;
using Ints = hn::Vec<WideInts>;

// Nobody presses on further than `deepest` into the one ahead, so pressure does not add up along a jam, however long.
// The gains are the shares that one sub-step corrects. With six neighbours, higher ones would overshoot.
constexpr float deepest = 0.07F;
constexpr float ease_gain = 0.3F;
constexpr float push_gain = 0.2F;
/// How far a walker counts on the one ahead to keep going. Above 0.67, a tremor would grow along a queue.
constexpr float trust = 0.5F;
/// Below this yielding, a neighbour that walks is too light to hold a member up. One that stands counts as just above
/// it.
constexpr float far_lighter = -0.8F;
constexpr float retreat_share = 0.08F;
constexpr float crush_on_one_spot = 100;
/// Of a pile only so many are looked at, as its cost would grow by the square.
constexpr std::uint32_t most_in_bucket = 16;

HWY_INLINE Floats all(float value) {
    return hn::Set(Wide(), value);
}

HWY_INLINE Floats positive_part(Floats value) {
    return hn::IfThenElseZero(value > all(0), value);
}

/// Members that lie together, one in each lane.
class Batch {
public:
    Batch(const Walkers& own, const Neighbours& neighbours, const Jostle& sums, std::uint32_t offset,
          std::uint32_t count)
        : neighbours_(neighbours), others_(*neighbours.walkers) {
        const Wide wide;
        x_ = hn::LoadU(wide, &own.x[sums.first + offset]);
        y_ = hn::LoadU(wide, &own.y[sums.first + offset]);
        wish_x_ = hn::LoadU(wide, &sums.wish_x[offset]);
        wish_y_ = hn::LoadU(wide, &sums.wish_y[offset]);
        rank_ = hn::LoadU(WideInts(), &sums.rank[offset]);
        is_at_wall_ = hn::LoadU(wide, &sums.is_at_wall[offset]);
        any_at_wall_ = !hn::AllFalse(wide, is_at_wall_ > all(0));
        fade_ = all(neighbours.is_mutual ? 1 / (deepest * neighbours.contact) : 0);
        const auto range = all(neighbours.range * neighbours.range);
        square_range_ = hn::IfThenElseZero(hn::FirstN(wide, count), range);
        place_ = neighbours.is_own ? hn::Iota(WideInts(), static_cast<std::int32_t>(sums.first + offset))
                                   : hn::Set(WideInts(), -1);
        kin_ = neighbours.is_own ? hn::LoadU(WideInts(), &sums.kin[offset]) : hn::Set(WideInts(), INT32_MIN);
        const auto stands = hn::LoadU(wide, &sums.stands[offset]) > all(0);
        for (std::size_t other = 0; other < 2; ++other) {
            const std::array<float, 2>& yielding = neighbours.yielding[other];
            yielding_[other] = hn::IfThenElse(stands, all(yielding[1]), all(yielding[0]));
        }
        ease_x_ = ease_y_ = blockers_ = pressers_ = push_x_ = push_y_ = contacts_ = crush_ = kin_touched_ = all(0);
    }

    /// Those of the run that are in `row`, or in any row for none.
    HWY_INLINE void meet_run(std::uint32_t begin, std::uint32_t end, const std::int32_t* row) {
        const Walkers::Rest* const rest = others_.rest.data();
        for (std::uint32_t place = begin; place < end; ++place) {
            if (HWY_UNLIKELY(place >= most_in_bucket && rest[place - most_in_bucket].bucket == rest[place].bucket)) {
                place = neighbours_.cells->starts[rest[place].bucket + 1] - 1;
            } else if (row == nullptr || rest[place].row == *row) {
                meet(place, rest[place]);
            }
        }
    }

    HWY_INLINE void add_to(Jostle& sums, std::uint32_t offset) const {
        const auto add = [offset](Jostle::Column<float>& column, Floats part) HWY_ATTR {
            hn::StoreU(hn::LoadU(Wide(), &column[offset]) + part, Wide(), &column[offset]);
        };
        add(sums.ease_x, ease_x_);
        add(sums.ease_y, ease_y_);
        add(sums.blockers, blockers_);
        add(sums.pressers, pressers_);
        add(sums.push_x, push_x_);
        add(sums.push_y, push_y_);
        add(sums.contacts, contacts_);
        add(sums.crush, crush_ / all(neighbours_.contact));
        add(sums.kin_touched, kin_touched_);
    }

private:
    /// A lane that is out of range adds zeros, so it does not matter who shares its batch.
    HWY_INLINE void meet(std::uint32_t place, const Walkers::Rest& other) {
        const Floats apart_x = x_ - all(others_.x[place]);
        const Floats apart_y = y_ - all(others_.y[place]);
        const Floats square = apart_x * apart_x + apart_y * apart_y;
        const auto is_self = hn::RebindMask(Wide(), place_ == hn::Set(WideInts(), static_cast<std::int32_t>(place)));
        const auto is_near = hn::AndNot(is_self, square < square_range_);
#if HWY_TARGET == HWY_SCALAR
        if (hn::AllFalse(Wide(), is_near)) {
            return;
        }
#endif
        const Floats contact = all(neighbours_.contact);
        const Floats distance = hn::Sqrt(square);
        const auto has_direction = hn::And(is_near, square > all(0));
        const Floats inverse = hn::IfThenElseZero(has_direction, all(1) / distance);
        const Floats normal_x = apart_x * inverse;
        const Floats normal_y = apart_y * inverse;
        const auto is_kin = hn::RebindMask(Wide(), kin_ == hn::Set(WideInts(), other.order));

        const auto touches = hn::And(is_near, distance < contact);
        const Floats overlap = hn::IfThenElseZero(touches, contact - distance);
        // By twice the usual depth nobody insists any more, or those that cannot make way would be crushed. Only their
        // weights then still share out the overlap.
        const Floats insistence = positive_part(all(1) - positive_part(overlap * fade_ - all(1)));
        const Floats yielding = yielding_[other.stands] * insistence;
        const Floats by_weight = all(neighbours_.yielding[0][0]) * (all(1) - insistence);
        const Floats push = overlap * (all(1) + yielding + by_weight) * all(push_gain);
        push_x_ += normal_x * push;
        push_y_ += normal_y * push;
        contacts_ += hn::IfThenElseZero(touches, all(1));
        const Floats counts = hn::IfThenElseZero(yielding > all(far_lighter), all(1));
        pressers_ += hn::IfThenElseZero(touches, counts);
        crush_ += hn::IfThenElse(has_direction, overlap, overlap * all(crush_on_one_spot));
        kin_touched_ += hn::IfThenElseZero(hn::And(is_kin, touches), all(1));
        ease(normal_x, normal_y, distance - contact * all(1 - deepest), yielding, counts, other);
        if (any_at_wall_ || other.is_at_wall) {
            retreat(normal_x, normal_y, touches, other);
        }
    }

    /// The heavier ignores part of its own approach. The lighter takes on part of the other's, and steps
    /// aside. So do two who meet head on.
    HWY_INLINE void ease(Floats normal_x, Floats normal_y, Floats room, Floats yielding, Floats counts,
                         const Walkers::Rest& other) {
        const Floats lightness = positive_part(yielding);
        const Floats own = (wish_x_ * normal_x + wish_y_ * normal_y) * (lightness - yielding - all(1));
        const Floats theirs = all(other.pace.x) * normal_x + all(other.pace.y) * normal_y;
        const auto is_coming = theirs > all(0);
        const Floats approach = own + theirs * hn::IfThenElse(is_coming, lightness, all(trust));
        const Floats excess = positive_part(approach - positive_part(room) * all(ease_gain));
        const Floats course_x = all(other.course.x);
        const Floats course_y = all(other.course.y);
        const auto opposes = wish_x_ * course_x + wish_y_ * course_y < all(0);
        const Floats dodge = excess * hn::IfThenElse(opposes, all(1), hn::IfThenElseZero(is_coming, lightness));
        const Floats aside = hn::IfThenElse(course_x * normal_y < course_y * normal_x, hn::Neg(dodge), dodge);
        blockers_ += hn::IfThenElseZero(hn::AndNot(opposes, excess > all(0)), counts);
        ease_x_ += normal_x * excess - normal_y * aside;
        ease_y_ += normal_y * excess + normal_x * aside;
    }

    /// Those who press towards each other in a doorway would jam it for good. So by a wall, one backs off.
    HWY_INLINE void retreat(Floats normal_x, Floats normal_y, hn::Mask<Wide> touches, const Walkers::Rest& other) {
        constexpr float least_approach = 0.25F;
        const Floats theirs = all(other.course.x) * normal_x + all(other.course.y) * normal_y;
        const Floats own = hn::Neg(wish_x_ * normal_x + wish_y_ * normal_y);
        const Floats least_own = all(least_approach) * hn::Sqrt(wish_x_ * wish_x_ + wish_y_ * wish_y_);
        const auto are_wedged = hn::And(touches, hn::And(own > least_own, theirs > all(least_approach)));
        const auto is_outranked = hn::RebindMask(Wide(), rank_ > hn::Set(WideInts(), other.rank));
        const auto is_by_wall = all(other.is_at_wall ? 1.0F : 0.0F) + is_at_wall_ > all(0);
        const Floats back = hn::IfThenElseZero(hn::And(are_wedged, hn::And(is_outranked, is_by_wall)),
                                               all(retreat_share * neighbours_.contact));
        ease_x_ += normal_x * back;
        ease_y_ += normal_y * back;
    }

    Floats x_, y_, fade_, wish_x_, wish_y_, is_at_wall_, square_range_;
    Floats yielding_[2];
    Ints place_, rank_, kin_;
    Floats ease_x_, ease_y_, blockers_, pressers_, push_x_, push_y_, contacts_, crush_, kin_touched_;
    bool any_at_wall_;
    const Neighbours& neighbours_;
    const Walkers& others_;
};

/// Takes members from `first` on, while they are near enough to share their neighbours. Returns how many.
std::uint32_t take_batch(const Walkers& own, std::uint32_t first, std::uint32_t most, float range, Bounds& around) {
    const Vec2 start{own.x[first], own.y[first]};
    around = {start, start};
    std::uint32_t count = 1;
    for (; count < most; ++count) {
        const Vec2 next{own.x[first + count], own.y[first + count]};
        if (std::abs(next.x - start.x) > 12 * range || std::abs(next.y - start.y) > 1.5F * range) {
            break;
        }
        around = merged(around, next);
    }
    return count;
}

void jostle(const Walkers& own, const Neighbours& neighbours, Jostle& sums) {
    const Cells& cells = *neighbours.cells;
    const Buckets buckets(cells);
    const auto lanes = static_cast<std::uint32_t>(hn::Lanes(Wide()));
    const bool spans_too_many_cells = neighbours.range * cells.scale > 48;
    for (std::uint32_t offset = 0, count = 0; offset < sums.count; offset += count) {
        Bounds around;
        count = take_batch(own, sums.first + offset, std::min(lanes, sums.count - offset), neighbours.range, around);
        Batch batch(own, neighbours, sums, offset, count);
        if (spans_too_many_cells) {
            batch.meet_run(0, cells.sorted(), nullptr);
        } else {
            const CellRange range = CellRange::of(grown(around, neighbours.range * 1.001F), cells.scale);
            for (std::int32_t row = range.top; row <= range.bottom; ++row) {
                const Buckets::Runs runs = buckets.runs(range, row);
                batch.meet_run(runs.begin, runs.end, &row);
                batch.meet_run(0, runs.wrapped_end, &row);
            }
        }
        batch.add_to(sums, offset);
    }
}

}  // namespace
}  // namespace graze
HWY_AFTER_NAMESPACE();

template <>
const graze::CrowdKernels& graze::kernels_of<graze::CrowdKernels, graze::GRAZE_SIMD_TARGET>() {
    static constexpr CrowdKernels kernels{jostle};
    return kernels;
}

#include "queries/motion_test.hpp"

#include "collide/cast.hpp"
#include "edit/mass.hpp"
#include "queries/motion_pairs.hpp"
#include "relations/seams.hpp"
#include "state/frames.hpp"
#include "state/rules.hpp"

namespace graze {
namespace {

/// Games are tuned to how far one call pushes a body out, so these are the built-in engine's figures.
constexpr int recovery_rounds = 4;
constexpr float recovery_share = 0.4F;
constexpr float slack_share = 0.05F;
/// The share of a motion to which the built-in engine finds a hit.
constexpr float search_resolution = 1.0F / 256;
/// In pixels. The most by which the unsafe fraction is moved past the safe one.
constexpr float widest_bracket = 0.04F;

struct Overlap {
    Vec2 normal;
    float depth;
    float priority;
};

/// Only faces that lie flat on each other touch at both ends. The shallow end of a tilted face would push a second
/// time, and would let a one-way shape lift a body that is too deep in it.
void drop_lifted_end(Manifold& manifold) {
    constexpr float steepest_flat = 0.0063F;  // The built-in engine's, in radians.
    const auto& [first, second] = manifold.points;
    if (manifold.count == 2 && std::abs(first.gap - second.gap) > steepest_flat * length(first.on_a - second.on_a)) {
        manifold.points[0] = manifold.deepest();
        manifold.count = 1;
    }
}

class MotionTest {
public:
    MotionTest(const Core& core, const Object& object, const MotionQuery& query, MotionResult& result)
        : core_(core),
          state_(core.state),
          object_(object),
          query_(query),
          pairs_(core, object, query),
          margin_(greater(query.margin, 1e-4F * state_.tolerances().pixel)),
          slack_(slack_share * margin_),
          span_(length(query.motion)),
          depth_(state_.tolerances().sweep() + rounding_at(extent_of(query.from.origin) + span_) / 2),
          result_(result) {}

    void run() {
        reach_ = 2 * margin_ + state_.tolerances().pixel;
        pairs_.gather(reach_);
        const bool touched = recover();
        MotionPair* stopper = sweep_and_describe(touched);
        // A ray's hit, or a one-way shape's, can prove to be no contact. It must not hide what lies behind it.
        while (stopper != nullptr && !result_.hit) {
            stopper->ignored = true;
            stopper = sweep_and_describe(touched);
        }
        result_.fractions = result_.hit ? widened(result_.fractions) : CastResult{};
        result_.travel = recovery_ + query_.motion * result_.fractions.safe;
        result_.remainder = query_.motion - query_.motion * result_.fractions.safe;
    }

private:
    /// A character undoes a sideways recovery only up to its margin plus the distance between the two fractions. In
    /// the corner of a floor and a wall it is pushed by more than its margin, and climbs the wall unless that distance
    /// is about as long as the built-in engine's search leaves it.
    [[nodiscard]] CastResult widened(CastResult fractions) const {
        if (fractions.unsafe == 0 || fractions.safe == 1 || span_ == 0) {
            return fractions;
        }
        const float width = lesser(search_resolution, widest_bracket * state_.tolerances().pixel / span_);
        return {fractions.safe, lesser(greater(fractions.unsafe, fractions.safe + width), 1.0F)};
    }

    [[nodiscard]] bool may_touch(const MotionPair& pair, Vec2 shift) const {
        return !pair.ignored && pair.least_gap(shift) <= margin_ + depth_;
    }

    /// Finds the contact of the grown shape.
    void find_contact(MotionPair& pair, Vec2 shift) const {
        Piece grown_piece = pair.own;
        grown_piece.radius += margin_;
        const Vec2 offset = unrotated(pair.rotation, shift);
        Manifold& manifold = pair.contact;
        pair.contact_shift = shift;
        pair.has_contact = !pair.own.is_ray() && !pair.target.is_ray();
        if (!pair.has_contact) {
            manifold = collide(pair.target, grown_piece, offset, 0);
            return;
        }
        const Separation apart = separation(pair.target, grown_piece, offset, Corners::square_if_sharp, 0);
        pair.axis = rotated(pair.rotation, apart.normal);
        pair.clearance = apart.distance + margin_ - dot(pair.axis, shift);
        new (&manifold) Manifold(collide(pair.target, grown_piece, offset, 0, apart));  // In place, to spare a copy.
        // Within the margin the floor is always the deeper contact, so only a body that has sunk can snag.
        if (manifold.count > 0 && manifold.distance < -margin_ - 2 * depth_ &&
            !state_.bodies[state_.owner(pair.collider).body].is_rigid()) {
            const Scanner own = scanner_of(state_, state_.lists[object_.colliders][pair.own_shape]);
            smooth_seam(core_, {pair.collider, pair.piece_index, pair.target, own, grown_piece, offset, 0}, manifold);
        }
        drop_lifted_end(manifold);
        // Clipping to a face can cut off the deepest vertex, and a hit with no depth would let the body through.
        if (manifold.count == 1) {
            manifold.points[0].gap = manifold.distance;
        }
    }

    /// The contact once the body has moved by `shift`. A move straight along the normal, as most of a recovery is,
    /// changes nothing but the gaps.
    Manifold contact_at(MotionPair& pair, Vec2 shift) const {
        const Vec2 moved = unrotated(pair.rotation, shift - pair.contact_shift);
        const float lift = dot(pair.contact.normal, moved);
        if (!pair.has_contact || pair.contact.count == 0 || std::abs(cross(pair.contact.normal, moved)) > depth_ ||
            std::abs(lift) > margin_ + depth_) {
            find_contact(pair, shift);
            return pair.contact;
        }
        Manifold lifted{pair.contact.normal, pair.contact.distance + lift};
        for (std::uint32_t index = 0; index < pair.contact.count; ++index) {
            const ManifoldPoint& point = pair.contact.points[index];
            lifted.points[lifted.count] = {point.on_a, point.on_b + moved, point.gap + lift};
            lifted.count += point.gap + lift <= 0 ? 1 : 0;
        }
        return lifted;
    }

    /// Drops the points that a one-way shape does not hold.
    void keep_valid(const MotionPair& pair, Manifold& manifold) const {
        const Vec2 down = state_.collider_details[pair.collider].down;
        const BodyIndex body = state_.owner(pair.collider).body;
        const float rise =
            state_.bodies[body].is_fixed() ? 0 : -dot(state_.velocities[body].linear, rotated(pair.rotation, down));
        const float deepest = greater(state_.collider_details[pair.collider].one_way_margin, margin_ + 2 * depth_) +
                              greater(rise, 0) * state_.last_seconds;
        const std::uint32_t count = pushes_up(manifold.normal, down) ? manifold.count : 0;
        manifold.count = 0;
        for (std::uint32_t index = 0; index < count; ++index) {
            if (-manifold.points[index].gap <= deepest) {
                manifold.points[manifold.count++] = manifold.points[index];
            }
        }
    }

    template <class Pair>
    void find_round_overlaps(std::span<const Pair> pairs, SmallVector<Overlap, 32>& overlaps) const {
        std::uint32_t count = overlaps.size();
        overlaps.resize(count + static_cast<std::uint32_t>(pairs.size()));
        for (const Pair& pair : pairs) {
            const RoundPair::Gap gap = pair.gap_at(recovery_, margin_);
            overlaps[count] = {gap.normal, margin_ - gap.distance, pair.priority};
            count += gap.distance <= margin_ ? 1 : 0;
        }
        overlaps.resize(count);
    }

    void find_overlaps(SmallVector<Overlap, 32>& overlaps) {
        overlaps.clear();
        pairs_.visit_round([&](auto round) { find_round_overlaps(round, overlaps); });
        for (MotionPair& pair : pairs_.general()) {
            pair.ignored = false;  // Another contact may have lifted the body out of a one-way shape.
            if (!may_touch(pair, recovery_)) {
                continue;
            }
            Manifold manifold = contact_at(pair, recovery_);
            if (manifold.count > 0 && pair.one_way) {
                keep_valid(pair, manifold);
                pair.ignored = manifold.count == 0;
            }
            for (std::uint32_t index = 0; index < manifold.count; ++index) {
                overlaps.push_back({rotated(pair.rotation, manifold.normal), -manifold.points[index].gap,
                                    state_.bodies[state_.owner(pair.collider).body].settings.collision_priority});
            }
        }
    }

    [[nodiscard]] Vec2 push_out_of(std::span<const Overlap> overlaps) const {
        float priorities = 0;
        for (const Overlap& overlap : overlaps) {
            priorities += overlap.priority;
        }
        const float half_share = recovery_share / 2 * static_cast<float>(overlaps.size()) / priorities;
        Vec2 push;
        for (const Overlap& overlap : overlaps) {
            const float excess = overlap.depth - slack_ - dot(overlap.normal, push);
            // Twice the excess, or 0. A comparison would become a branch that nothing predicts.
            push += overlap.normal * (half_share * overlap.priority) * (excess + std::abs(excess));
        }
        return is_finite(push) && extent_of(push) > 1e-5F * state_.tolerances().pixel ? push : Vec2{};
    }

    /// Returns whether anything was within the margin.
    bool recover() {
        for (int round = 0; round < recovery_rounds; ++round) {
            SmallVector<Overlap, 32> overlaps;
            find_overlaps(overlaps);
            const Vec2 push = overlaps.empty() ? Vec2{} : push_out_of(overlaps);
            if (push == Vec2{}) {
                return round > 0 || !overlaps.empty();
            }
            recovery_ += push;
            if (length_squared(recovery_) > (reach_ - margin_) * (reach_ - margin_)) {
                reach_ = 3 * length(recovery_) + margin_;
                pairs_.gather(reach_);
                find_overlaps(overlaps);  // Marks again the one-way shapes that the body is passing through.
            }
        }
        return true;
    }

    /// Nothing if the pair lets the body go as far as `limit`.
    [[nodiscard]] std::optional<CastResult> sweep_pair(const MotionPair& pair, float limit) const {
        const Vec2 motion = unrotated(pair.rotation, query_.motion);
        const Vec2 offset = unrotated(pair.rotation, recovery_);
        const Vec2 down = pair.one_way ? state_.collider_details[pair.collider].down : Vec2{};
        if (pair.least_gap(recovery_) < 0 && is_sunk(pair, offset)) {
            return dot(motion, down) < 0 ? std::nullopt : std::optional(CastResult{0, 0});
        }
        const std::optional<CastHit> hit = cast(pair.target, pair.own, motion, depth_, limit, offset);
        // A ray is cast along itself alone, so it also finds the slope that its body is sliding down.
        const bool slides = hit && pair.own.kind == Kind::sliding_ray && -dot(motion, hit->normal) < depth_;
        if (!hit || slides || (pair.one_way && !pushes_up(hit->normal, down))) {
            return std::nullopt;
        }
        return around(*hit);
    }

    [[nodiscard]] CastResult around(const CastHit& hit) const {
        return {greater(hit.fraction - 2 * depth_ / hit.approach, 0), hit.fraction};
    }

    [[nodiscard]] bool is_sunk(const MotionPair& pair, Vec2 offset) const {
        if (pair.own.is_ray() || pair.target.is_ray()) {
            const Manifold manifold = collide(pair.target, pair.own, offset, 0);
            return manifold.count > 0 && manifold.distance < -depth_;
        }
        return separation(pair.target, pair.own, offset, Corners::square_if_sharp, 0).distance < -depth_;
    }

    /// Returns whether this is the first stop so far.
    bool stop(CastResult at, std::uint32_t own_shape) {
        CastResult& fractions = result_.fractions;
        const bool is_first = stopped_shape_ == no_index || at.unsafe < fractions.unsafe;
        stopped_shape_ = is_first ? own_shape : stopped_shape_;
        fractions = {lesser(at.safe, fractions.safe), lesser(at.unsafe, fractions.unsafe)};
        return is_first;
    }

    template <class Pair>
    void sweep_round(std::span<const Pair> pairs) {
        const Vec2 direction = normalized(query_.motion);
        for (const Pair& pair : pairs) {
            if (pair.is_within(recovery_, -depth_)) {
                stop({0, 0}, pair.own_shape);
                return;
            }
            const std::optional<CastHit> hit = pair.cast(recovery_, direction, span_, depth_);
            if (hit && hit->fraction <= 1) {
                stop(around(*hit), pair.own_shape);
            }
        }
    }

    /// Returns the pair that stops the body, unless that is a round one or there is none.
    MotionPair* sweep() {
        stopped_shape_ = no_index;
        result_.fractions = {};
        pairs_.visit_round([&](auto round) { sweep_round(round); });
        MotionPair* stopper = nullptr;
        for (MotionPair& pair : pairs_.general()) {
            const bool is_swept = pair.own.kind != Kind::separation_ray || query_.collide_separation_ray;
            const Vec2 end = recovery_ + query_.motion * result_.fractions.unsafe;
            if (!is_swept || pair.ignored || lesser(pair.least_gap(recovery_), pair.least_gap(end)) > 0) {
                continue;
            }
            const std::optional<CastResult> hit = sweep_pair(pair, result_.fractions.unsafe);
            stopper = hit && stop(*hit, pair.own_shape) ? &pair : stopper;
        }
        return stopper;
    }

    MotionPair* sweep_and_describe(bool touched) {
        MotionPair* const stopper = sweep();
        if (stopped_shape_ != no_index || (touched && query_.recovery_as_collision)) {
            describe();
        }
        return stopper;
    }

    [[nodiscard]] bool describes(std::uint32_t own_shape) const {
        return stopped_shape_ == no_index || own_shape == stopped_shape_;
    }
    [[nodiscard]] bool is_deepest(float depth) const { return depth >= lesser(slack_, span_) && depth > result_.depth; }

    template <class Pair>
    void describe_round(std::span<const Pair> pairs, Vec2 shift) {
        const Pair* deepest = nullptr;
        float depth = -infinity;
        for (const Pair& pair : pairs) {
            const float own_depth =
                describes(pair.own_shape) ? margin_ - pair.gap_at(shift, margin_).distance : -infinity;
            deepest = own_depth > depth ? &pair : deepest;
            depth = greater(own_depth, depth);
        }
        if (deepest != nullptr && is_deepest(depth)) {
            const Collider& collider = state_.colliders[deepest->collider];
            const Vec2 normal = deepest->gap_at(shift, margin_).normal;
            const Vec2 arm =
                collider.center - state_.objects[collider.object].transform.origin + deepest->rim_at(collider, normal);
            fill(deepest->collider, deepest->own_shape, arm, normal, depth);
        }
    }

    void describe() {
        const Vec2 shift = recovery_ + query_.motion * result_.fractions.unsafe;
        pairs_.visit_round([&](auto round) { describe_round(round, shift); });
        for (MotionPair& pair : pairs_.general()) {
            if (!may_touch(pair, shift) || !describes(pair.own_shape)) {
                continue;
            }
            Manifold manifold = contact_at(pair, shift);
            if (manifold.count > 0 && pair.one_way) {
                keep_valid(pair, manifold);
            }
            if (manifold.count > 0 && is_deepest(-manifold.deepest().gap)) {
                fill(pair.collider, pair.own_shape, arm_to(state_, pair.collider, manifold.deepest().on_a),
                     rotated(pair.rotation, manifold.normal), -manifold.deepest().gap);
            }
        }
    }

    /// `arm` leads from the collider's object to the point.
    void fill(ColliderIndex collider, std::uint32_t own_shape, Vec2 arm, Vec2 normal, float depth) {
        const Object& owner = state_.owner(collider);
        result_.hit = true;
        result_.collider = state_.shape_ref(collider);
        result_.own_shape = own_shape;
        result_.point = owner.transform.origin + arm;
        result_.normal = normal;
        result_.collider_velocity = velocity_at(state_, owner, arm);
        result_.depth = depth;
    }

    const Core& core_;
    const State& state_;
    const Object& object_;
    const MotionQuery& query_;
    MotionPairs pairs_;
    float margin_;
    float slack_;
    float span_;
    float depth_;  ///< At which the sweep counts a hit.
    float reach_ = 0;
    Vec2 recovery_;
    std::uint32_t stopped_shape_ = no_index;
    MotionResult& result_;
};

}  // namespace

MotionResult test_motion(const Core& core, const Object& object, const MotionQuery& query) {
    MotionResult result;
    MotionTest(core, object, query, result).run();
    return result;
}

}  // namespace graze

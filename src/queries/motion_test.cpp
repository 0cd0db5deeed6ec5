/// The test behind move_and_slide and move_and_collide, in Godot's three phases: recover, sweep, describe.

#include "collide/cast.hpp"
#include "graze/world.hpp"
#include "queries/motion_pairs.hpp"
#include "world/bodies.hpp"
#include "world/checks.hpp"
#include "world/rules.hpp"
#include "world/seams.hpp"

namespace graze {
namespace {

/// Games are tuned to how far one call pushes a body out, so these are the built-in engine's figures.
constexpr int recovery_rounds = 4;
constexpr float recovery_share = 0.4F;
constexpr float slack_share = 0.05F;

struct Overlap {
    Vec2 normal;
    float depth;
    float priority;
};

class MotionTest {
public:
    MotionTest(const Core& core, const Object& object, const MotionQuery& query)
        : core_(core),
          state_(core.state),
          object_(object),
          query_(query),
          pairs_(core, object, query),
          margin_(greater(query.margin, 1e-4F * state_.tolerances().pixel)),
          slack_(slack_share * margin_),
          span_(length(query.motion)),
          depth_(state_.tolerances().sweep() + rounding_at(extent_of(query.from.origin) + span_) / 2) {}

    MotionResult run() {
        reach_ = 2 * margin_ + state_.tolerances().pixel / 4;
        pairs_.gather(reach_);
        const bool touched = recover();
        MotionResult result;
        const MotionPair* stopper = sweep(result.fractions);
        if (stopper != nullptr || (touched && query_.recovery_as_collision)) {
            describe(stopper, result);
        }
        result.fractions = result.hit ? result.fractions : CastResult{};
        result.travel = recovery_ + query_.motion * result.fractions.safe;
        result.remainder = query_.motion - query_.motion * result.fractions.safe;
        return result;
    }

private:
    /// Whether the pair may be within the margin once the body has moved by `distance`.
    [[nodiscard]] bool may_touch(const MotionPair& pair, float distance) const {
        return !pair.ignored && pair.clearance <= margin_ + distance + depth_;
    }

    /// The contact of the grown shape once the body has moved by `shift`.
    Manifold contact_at(MotionPair& pair, Vec2 shift) const {
        Piece grown_piece = pair.own;
        grown_piece.radius += margin_;
        const Vec2 offset = unrotated(pair.frame.rotation, shift);
        Manifold manifold = collide(pair.target, grown_piece, offset, 0);
        if (shift == Vec2{} && !pair.own.is_ray() && !pair.target.is_ray()) {
            pair.clearance = manifold.distance + margin_;
        }
        // Within the margin the floor is always the deeper contact, so only a body that has sunk can snag.
        if (manifold.count > 0 && manifold.distance < -margin_ - 2 * depth_ &&
            !state_.bodies[state_.owner(pair.collider).body].is_rigid()) {
            smooth_seam(core_, {pair.collider, pair.piece_index, pair.target, object_, grown_piece, offset, 0},
                        manifold);
        }
        return manifold;
    }

    /// Drops the points that a one-way shape does not hold.
    void keep_valid(const MotionPair& pair, Manifold& manifold) const {
        const Vec2 down = state_.geometry(pair.collider).down;
        const std::uint32_t body = state_.owner(pair.collider).body;
        const float rise = state_.bodies[body].is_fixed()
                               ? 0
                               : -dot(state_.velocities[body].linear, rotated(pair.frame.rotation, down));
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

    void find_overlaps(SmallVector<Overlap, 32>& overlaps) {
        for (MotionPair& pair : pairs_) {
            if (!may_touch(pair, strayed_)) {
                continue;
            }
            Manifold manifold = contact_at(pair, recovery_);
            if (manifold.count > 0 && pair.one_way) {
                keep_valid(pair, manifold);
                pair.ignored = manifold.count == 0;
            }
            for (std::uint32_t index = 0; index < manifold.count; ++index) {
                overlaps.push_back({rotated(pair.frame.rotation, manifold.normal), -manifold.points[index].gap,
                                    state_.bodies[state_.owner(pair.collider).body].settings.collision_priority});
            }
        }
    }

    [[nodiscard]] Vec2 push_out_of(std::span<const Overlap> overlaps) const {
        float priorities = 0;
        for (const Overlap& overlap : overlaps) {
            priorities += overlap.priority;
        }
        const float share = recovery_share * static_cast<float>(overlaps.size()) / priorities;
        Vec2 push;
        for (const Overlap& overlap : overlaps) {
            const float excess = overlap.depth - dot(overlap.normal, push) - slack_;
            if (excess > 1e-5F * state_.tolerances().pixel) {
                push += overlap.normal * (excess * share * overlap.priority);
            }
        }
        return is_finite(push) ? push : Vec2{};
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
            strayed_ = length(recovery_);
            if (strayed_ + margin_ > reach_) {
                reach_ = 3 * strayed_ + margin_;
                pairs_.gather(reach_);
            }
        }
        return true;
    }

    /// Nothing if the pair lets the body go as far as `limit`.
    [[nodiscard]] std::optional<CastResult> sweep_pair(const MotionPair& pair, float limit) const {
        const Vec2 motion = unrotated(pair.frame.rotation, query_.motion);
        const Vec2 offset = unrotated(pair.frame.rotation, recovery_);
        const Vec2 down = pair.one_way ? state_.geometry(pair.collider).down : Vec2{};
        if (pair.clearance - strayed_ < 0 && is_sunk(pair, offset)) {
            return dot(motion, down) < 0 ? std::nullopt : std::optional(CastResult{0, 0});
        }
        const std::optional<CastHit> hit = cast(pair.target, pair.own, motion, depth_, limit, offset);
        if (!hit || (pair.one_way && !pushes_up(hit->normal, down))) {
            return std::nullopt;
        }
        return CastResult{greater(hit->fraction - 2 * depth_ / hit->approach, 0), hit->fraction};
    }

    [[nodiscard]] bool is_sunk(const MotionPair& pair, Vec2 offset) const {
        if (pair.own.is_ray() || pair.target.is_ray()) {
            const Manifold manifold = collide(pair.target, pair.own, offset, 0);
            return manifold.count > 0 && manifold.distance < -depth_;
        }
        return separation(pair.target, pair.own, offset, Corners::square_if_sharp, 0).distance < -depth_;
    }

    /// Returns the pair that stops the body, if any.
    const MotionPair* sweep(CastResult& fractions) {
        const MotionPair* stopper = nullptr;
        for (const MotionPair& pair : pairs_) {
            const bool is_swept = pair.own.kind != Kind::separation_ray || query_.collide_separation_ray;
            if (!is_swept || pair.ignored || pair.clearance - strayed_ > span_ * fractions.unsafe) {
                continue;
            }
            if (const std::optional<CastResult> hit = sweep_pair(pair, fractions.unsafe)) {
                stopper = stopper == nullptr || hit->unsafe < fractions.unsafe ? &pair : stopper;
                fractions = {lesser(hit->safe, fractions.safe), lesser(hit->unsafe, fractions.unsafe)};
            }
        }
        return stopper;
    }

    void describe(const MotionPair* stopper, MotionResult& result) {
        const Vec2 shift = recovery_ + query_.motion * result.fractions.unsafe;
        const float distance = strayed_ + span_ * result.fractions.unsafe;
        const float shallowest = lesser(slack_, span_);
        for (MotionPair& pair : pairs_) {
            if (!may_touch(pair, distance) || (stopper != nullptr && pair.own_shape != stopper->own_shape)) {
                continue;
            }
            Manifold manifold = contact_at(pair, shift);
            if (manifold.count > 0 && pair.one_way) {
                keep_valid(pair, manifold);
            }
            const float depth = manifold.count > 0 ? -manifold.deepest().gap : -infinity;
            if (depth >= shallowest && depth > result.depth) {
                fill(pair, manifold, result);
            }
        }
    }

    void fill(const MotionPair& pair, const Manifold& manifold, MotionResult& result) const {
        const Vec2 arm = rotated(pair.frame.rotation, manifold.deepest().on_a);
        result.hit = true;
        result.collider = state_.shape_ref(pair.collider);
        result.own_shape = pair.own_shape;
        result.point = pair.frame.position + arm;
        result.normal = rotated(pair.frame.rotation, manifold.normal);
        result.collider_velocity = velocity_at(state_, state_.owner(pair.collider), arm);
        result.depth = -manifold.deepest().gap;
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
    float strayed_ = 0;  ///< The length of the recovery.
};

}  // namespace

Result<MotionResult> World::test_motion(ObjectId body, const MotionQuery& query) const {
    if (!is_finite(query.from) || !is_finite(query.motion) || !is_finite(query.margin)) {
        return Error{ErrorCode::not_finite, __func__, "the transform, the motion or the margin is not finite"};
    }
    return with<Result<MotionResult>>(find_body(core_->state, body, __func__), [&](std::uint32_t) {
        return MotionTest(*core_, core_->state.objects[body.index], query).run();
    });
}

}  // namespace graze

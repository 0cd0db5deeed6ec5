#include "step/pair_path.hpp"

#include "collide/cast.hpp"
#include "collide/manifold.hpp"
#include "collide/placed.hpp"
#include "math/trigonometry.hpp"

namespace graze {
namespace {

/// A turning path is followed in at most this many straight parts.
constexpr float most_parts = 32;
/// The cosine beyond which two normals count as on the same side of a shape.
constexpr float same_side = 0.5F;

/// A circle about its own centre of mass is the same at any angle.
float visible_turn(const Step& step, BodyIndex body) {
    const float turn = step.scratch.shifts[body].angular;
    return step.state.bodies[body].swing > step.parameters.tolerances.sweep() ? turn : 0;
}

/// The body's centre of mass, with the axes of the collider's geometry.
Pose center_of(const State& state, BodyIndex body, ColliderIndex collider) {
    return {state.centers[body].position, state.geometry_at(collider, state.centers[body]).rotation};
}

}  // namespace

PairPath::PairPath(const Step& step, const Contact& contact)
    : held_a_(step.state.geometry(contact.collider_a).piece_at(contact.piece)),
      held_b_(step.state.geometry(contact.collider_b).piece_at(contact.piece)),
      rotation_a_(center_of(step.state, contact.body_a, contact.collider_a).rotation),
      start_(relative(center_of(step.state, contact.body_a, contact.collider_a),
                      center_of(step.state, contact.body_b, contact.collider_b))),
      center_a_(step.state.seen_by(contact.collider_a, {step.state.inertias[contact.body_a].local_center}).position),
      center_b_(step.state.seen_by(contact.collider_b, {step.state.inertias[contact.body_b].local_center}).position),
      shift_(unrotated(rotation_a_,
                       step.scratch.shifts[contact.body_b].linear - step.scratch.shifts[contact.body_a].linear)),
      turn_a_(visible_turn(step, contact.body_a)),
      turn_b_(visible_turn(step, contact.body_b)),
      chord_(unrotated(small_turn(turn_a_), start_.position + shift_) - start_.position),
      bend_(std::abs(turn_b_ - turn_a_) * step.state.bodies[contact.body_b].swing +
            std::abs(turn_a_) * (graze::length(shift_) + std::abs(turn_a_) * graze::length(start_.position)) / 2),
      tolerance_(step.parameters.tolerances.sweep() + rounding_at(extent_of(start_.position) + extent_of(shift_))) {}

Pose PairPath::pose_at(float fraction) const {
    const Vec2 rotation = rotated(small_turn((turn_b_ - turn_a_) * fraction), start_.rotation);
    const Vec2 center = unrotated(small_turn(turn_a_ * fraction), start_.position + shift_ * fraction);
    return {center + center_a_ - rotated(rotation, center_b_), rotation};
}

Separation PairPath::separation_at(float fraction) const {
    const PlacedPiece placed(b_, pose_at(fraction));
    if (a_.is_ray() || b_.is_ray()) {
        const Manifold manifold = collide(a_, *placed, {}, 0);
        return {manifold.count > 0 ? manifold.distance : tolerance_, manifold.normal};
    }
    return separation(a_, *placed, {}, Corners::square_if_sharp);
}

/// Each part is cast with B at its last angle, and what that finds is checked at the true pose.
std::optional<Impact> PairPath::first_reaching(float depth) const {
    const auto parts = static_cast<int>(clamped(std::ceil(2 * bend_ / depth), 1, most_parts));
    const float share = 1 / static_cast<float>(parts);
    Vec2 from = start_.position;
    // A hit that is too shallow at the true pose still counts if B then turns up on the far side of a thin A.
    std::optional<Impact> shallow;
    for (int part = 1; part <= parts; ++part) {
        const float end = static_cast<float>(part) * share;
        const Vec2 to = unrotated(small_turn(turn_a_ * end), start_.position + shift_ * end);
        const PlacedPiece placed(b_, pose_at(end));
        const std::optional<CastHit> hit = cast(a_, *placed, to - from, depth, 1, from - to);
        from = to;
        if (hit && bend_ == 0) {
            return Impact{hit->fraction, hit->normal};
        }
        if (bend_ == 0) {
            continue;
        }
        const float fraction = hit ? end - share * (1 - hit->fraction) : end;
        const Separation apart = separation_at(fraction);
        if (shallow && dot(apart.normal, shallow->normal) < -same_side) {
            return shallow;
        }
        if (apart.distance < (hit ? -depth / 2 : -depth)) {
            return Impact{fraction, apart.normal};
        }
        shallow = hit ? std::optional(Impact{fraction, apart.normal}) : std::nullopt;
    }
    return shallow && dot(separation_at(1).normal, shallow->normal) < -same_side ? shallow : std::nullopt;
}

/// The move along `normal` that leaves B `depth` deep at the end of its path, if the two then still overlap.
std::optional<Vec2> PairPath::push_back(Vec2 normal, float depth) const {
    if (a_.is_ray() || b_.is_ray()) {
        return std::nullopt;
    }
    const PlacedPiece placed(b_, pose_at(1));
    const float overlap =
        reach_along(a_, normal) + a_.skin_along(normal) + reach_along(*placed, -normal) + (*placed).skin_along(normal);
    const Vec2 push = normal * (overlap - depth);
    const Separation apart = separation(a_, *placed, push, Corners::square_if_sharp);
    return overlap > depth && apart.distance < -depth / 2 && dot(apart.normal, normal) > same_side ? std::optional(push)
                                                                                                   : std::nullopt;
}

std::optional<Impact> PairPath::find_impact(float sink, float allowed, float deepest) const {
    const float start = separation_at(0).distance;
    // One that is buried is left to be pushed out.
    if (start - length() > -lesser(allowed, deepest) || start < -1.5F * deepest) {
        return std::nullopt;
    }
    const float sunk = greater(-start, 0);
    const float depth = greater(lesser(sunk + sink, deepest), sunk + 4 * tolerance_);
    std::optional<Impact> impact = first_reaching(depth);
    if (!impact) {
        return impact;
    }
    const Separation end = separation_at(1);
    if (end.distance < 0 && end.distance > -1.5F * deepest && dot(end.normal, impact->normal) > same_side) {
        if (end.distance >= -greater(allowed, depth + tolerance_)) {
            return std::nullopt;
        }
        // The built-in engine first sees a hit where the step ends, and games aim by the normal that it finds there.
        impact->normal = a_.is_round() ? end.normal : impact->normal;
    }
    const Vec2 to_world = rotated(rotation_a_, small_turn(turn_a_));
    if (const std::optional<Vec2> push = push_back(impact->normal, depth)) {
        impact->push_back = rotated(to_world, *push);
    }
    impact->normal = rotated(to_world, impact->normal);
    return impact;
}

}  // namespace graze

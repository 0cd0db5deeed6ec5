#include "step/contact_points.hpp"

#include "collide/placed.hpp"
#include "math/trigonometry.hpp"
#include "relations/seams.hpp"
#include "state/rules.hpp"

namespace graze {
namespace {

/// Two pieces in the frame of A's geometry.
struct Encounter {
    Piece a;
    Piece b;
    Pose pose;  ///< Of B's geometry.
    Manifold manifold;
    bool overlapping = false;  ///< As they stand, whatever becomes of the manifold.
    bool lasts = true;         ///< Whether the manifold depends on the two poses alone.
};

void smooth_seams(const Step& step, const Contact& contact, Encounter& it, float margin) {
    const State& state = step.state;
    if (state.inertias[contact.body_a].inverse_mass == 0) {
        const std::uint32_t piece = state.geometry(contact.collider_a).segments ? contact.piece : 0;
        it.lasts &= !smooth_seam(step.core,
                                 {contact.collider_a,
                                  piece,
                                  it.a,
                                  scanner_of(state, contact.collider_b),
                                  it.b,
                                  {},
                                  margin,
                                  2 * state.colliders[contact.collider_b].outer_radius},
                                 it.manifold);
        return;
    }
    if (state.inertias[contact.body_b].inverse_mass > 0) {
        return;
    }
    const Geometry& level = state.geometry(contact.collider_b);
    const PlacedPiece moving(it.a, inverse(it.pose));
    const HeldPiece piece = level.piece_at(contact.piece);
    Manifold seen = collide(*piece, *moving, {}, margin);
    if (smooth_seam(step.core,
                    {contact.collider_b,
                     level.segments ? contact.piece : 0,
                     *piece,
                     scanner_of(state, contact.collider_a),
                     *moving,
                     {},
                     margin,
                     2 * state.colliders[contact.collider_a].outer_radius},
                    seen)) {
        seen.normal = rotated(it.pose.rotation, seen.normal);
        for (ManifoldPoint& point : seen.points) {
            point = {it.pose * point.on_a, it.pose * point.on_b, point.gap};
        }
        it.manifold = swapped(seen);
        it.lasts = false;
    }
}

/// Whether the shapes pass is decided when they first touch, and holds until they are apart or the one-way
/// shape is turned over.
void apply_one_way(const State& state, Contact& contact, Encounter& it) {
    const Manifold& manifold = it.manifold;
    constexpr float turned_over = -0.7F;
    const float lift = one_way_lift(state, contact, manifold.normal, it.pose.rotation);
    const bool valid = lift > least_lift;
    if (!it.overlapping) {
        contact.passage = Passage::undecided;
    } else if (contact.passage == Passage::undecided && manifold.count > 0) {
        contact.passage = valid ? Passage::solid : Passage::open;
    } else if (manifold.count > 0 && lift < turned_over) {
        contact.passage = Passage::open;
    }
    if (contact.passage == Passage::open || (contact.passage == Passage::undecided && !valid)) {
        it.manifold.count = 0;
    }
    it.lasts = false;
}

/// Points keep their order along the tangent, so only a change in their number needs matching.
void carry_impulses(Contact& contact, const Manifold& manifold, const std::array<LocalPoint, 2>& points) {
    std::array<float, 2>& normal = contact.impulses.normal;
    const auto distance = [](const LocalPoint& a, const LocalPoint& b) { return length_squared(a.on_b - b.on_b); };
    if (contact.point_count == 0 || dot(contact.normal, manifold.normal) < 0.7F) {
        contact.impulses = {};
    } else if (contact.point_count == 1 && manifold.count == 2) {
        if (distance(points[1], contact.points[0]) < distance(points[0], contact.points[0])) {
            normal = {0, normal[0]};
        }
    } else if (contact.point_count == 2 && manifold.count == 1) {
        normal = {normal[distance(points[0], contact.points[1]) < distance(points[0], contact.points[0]) ? 1 : 0], 0};
    }
}

void store_points(const State& state, Contact& contact, const Encounter& it) {
    Manifold manifold = it.manifold;
    if (manifold.count > 0) {
        const Pose offset_a = state.offset_of(contact.collider_a);
        const Pose offset_b = state.offset_of(contact.collider_b);
        manifold.normal = rotated(offset_a.rotation, manifold.normal);
        std::array<LocalPoint, 2> points;
        for (std::uint32_t index = 0; index < 2; ++index) {
            const ManifoldPoint& point = manifold.points[std::min(index, manifold.count - 1)];
            points[index] = {offset_a * point.on_a - state.inertias[contact.body_a].local_center,
                             offset_b * to_local(it.pose, point.on_b) - state.inertias[contact.body_b].local_center};
        }
        carry_impulses(contact, manifold, points);
        contact.normal = manifold.normal;
        contact.points = points;
    }
    contact.point_count = static_cast<std::uint8_t>(manifold.count);
}

float leeway_for(const State& state, const Contact& contact, const Encounter& it, float margin) {
    if (!it.lasts || margin == 0) {
        return 0;
    }
    const Tolerances tolerances = state.tolerances();
    if (it.manifold.count == 0) {
        return greater(it.manifold.distance - margin / 2, 0);
    }
    // The point of a round shape moves as it rolls, and a stale one would act as a corner.
    const float size =
        lesser(state.colliders[contact.collider_a].outer_radius, state.colliders[contact.collider_b].outer_radius);
    return it.a.is_round() || it.b.is_round() ? tolerances.rest() : lesser(tolerances.reuse(), 0.03F * size);
}

/// Balls that are spawned on one spot would all part along one line, and stand there as a tower.
Vec2 off_the_spot(const State& state, const Contact& contact) {
    constexpr float golden_angle = 2.39996F;
    const std::uint32_t turns = (3 * number_of(contact.body_a) + number_of(contact.body_b)) % 64;
    return rotation_of(golden_angle * static_cast<float>(turns)) * state.tolerances().sweep();
}

}  // namespace

float one_way_lift(const State& state, const Contact& contact, Vec2 normal, Vec2 rotation) {
    const auto lift = [&](ColliderIndex collider, Vec2 outwards) {
        return state.colliders[collider].one_way ? -dot(outwards, state.collider_details[collider].down) : 1;
    };
    return lesser(lift(contact.collider_a, normal), lift(contact.collider_b, unrotated(rotation, -normal)));
}

void find_points(const Step& step, Contact& contact, const Pose& pose) {
    const State& state = step.state;
    const Tolerances tolerances = state.tolerances();
    const Vec2 origin = pose.position + state.inertias[contact.body_a].local_center -
                        rotated(pose.rotation, state.inertias[contact.body_b].local_center);
    const Pose origin_pose{origin == Vec2{} && contact.is_mutual() ? off_the_spot(state, contact) : origin,
                           pose.rotation};
    const Pose pose_b = state.between(contact.collider_a, contact.collider_b, origin_pose);
    const PlacedPiece placed(*state.geometry(contact.collider_b).piece_at(contact.piece), pose_b);
    const float margin = (contact.a_responds || contact.b_responds) ? tolerances.margin() : 0;
    const HeldPiece own = state.geometry(contact.collider_a).piece_at(contact.piece);
    Encounter it{*own, *placed, pose_b, collide(*own, *placed, {}, margin)};
    it.overlapping = it.manifold.count > 0 && it.manifold.distance <= 0;
    if (!contact.is_mutual() && it.manifold.count > 0 && margin > 0) {
        smooth_seams(step, contact, it, margin);
    }
    if (contact.one_way) {
        apply_one_way(state, contact, it);
    }
    store_points(state, contact, it);
    contact.found_at = pose;
    contact.leeway = leeway_for(state, contact, it, margin);
}

}  // namespace graze

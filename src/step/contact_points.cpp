#include "step/contact_points.hpp"

#include "collide/cast.hpp"
#include "collide/placed.hpp"
#include "relations/seams.hpp"
#include "state/rules.hpp"

namespace graze {
namespace {

/// Two pieces in the frame of A's origin.
struct Encounter {
    Piece a;
    Piece b;
    Pose pose;    ///< Of B's origin.
    Vec2 offset;  ///< How far B has been swept.
    Manifold manifold;
    bool overlapping = false;  ///< As they stand, whatever becomes of the manifold.
    bool lasts = true;         ///< Whether the manifold depends on the two poses alone.
};

/// A fast pair gets the points at which its sweep hits, or none. The solver then lets it close just that gap. Points
/// from mere nearness would deflect a body that is about to miss.
void sweep(Encounter& it, Vec2 motion, const Tolerances& tolerances) {
    const float depth = tolerances.sweep() + rounding_at(extent_of(it.pose.position));
    const bool within_reach = it.manifold.distance * it.manifold.distance < length_squared(motion);
    const std::optional<CastHit> hit = within_reach ? cast(it.a, it.b, motion, depth) : std::nullopt;
    it.lasts = !within_reach;
    it.manifold.count = 0;
    if (hit) {
        it.offset = motion * hit->fraction;
        it.manifold = collide(it.a, it.b, it.offset, tolerances.speculation());
    }
}

/// Two bodies that can bounce are swept at any speed. With a contact across their gap they would take a third's hit
/// as one lump, instead of passing it on as the balls of a Newton's cradle do.
bool needs_sweep(const Contact& contact, const Encounter& it, Vec2 travel, const Tolerances& tolerances) {
    if (contact.bounce > 0 && !contact.against_level && !it.a.is_ray() && !it.b.is_ray()) {
        return it.manifold.distance > -tolerances.sweep() / 2;
    }
    return !it.overlapping && length_squared(travel) > tolerances.speculation() * tolerances.speculation();
}

void smooth_seams(const Step& step, const Contact& contact, Encounter& it, float margin) {
    const State& state = step.state;
    if (state.inertias[contact.body_a].inverse_mass == 0) {
        const std::uint32_t piece = state.geometry(contact.collider_a).segments ? contact.piece : 0;
        it.lasts &= !smooth_seam(
            step.core,
            {contact.collider_a, piece, it.a, state.owner(contact.collider_b), it.b, it.offset, margin, it.offset},
            it.manifold);
        return;
    }
    if (state.inertias[contact.body_b].inverse_mass > 0) {
        return;
    }
    const Geometry& level = state.geometry(contact.collider_b);
    const Pose swept{it.pose.position + it.offset, it.pose.rotation};
    const PlacedPiece moving(it.a, inverse(swept));
    const Piece piece = level.piece_at(contact.piece);
    Manifold seen = collide(piece, *moving, {}, margin);
    if (smooth_seam(step.core,
                    {contact.collider_b,
                     level.segments ? contact.piece : 0,
                     piece,
                     state.owner(contact.collider_a),
                     *moving,
                     {},
                     margin,
                     -unrotated(swept.rotation, it.offset)},
                    seen)) {
        seen.normal = rotated(swept.rotation, seen.normal);
        for (ManifoldPoint& point : seen.points) {
            point = {swept * point.on_a, swept * point.on_b, point.gap};
        }
        it.manifold = swapped(seen);
        it.lasts = false;
    }
}

/// Whether the shapes pass is decided when they first touch, and holds until they are apart.
void apply_one_way(const State& state, Contact& contact, Encounter& it) {
    const Manifold& manifold = it.manifold;
    const bool valid =
        (!state.colliders[contact.collider_a].one_way ||
         pushes_up(manifold.normal, state.geometry(contact.collider_a).down)) &&
        (!state.colliders[contact.collider_b].one_way ||
         pushes_up(-manifold.normal, rotated(it.pose.rotation, state.geometry(contact.collider_b).down)));
    if (!it.overlapping) {
        contact.passage = Passage::undecided;
    } else if (contact.passage == Passage::undecided && manifold.count > 0) {
        contact.passage = valid ? Passage::solid : Passage::open;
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
    const Manifold& manifold = it.manifold;
    if (manifold.count > 0) {
        std::array<LocalPoint, 2> points;
        for (std::uint32_t index = 0; index < 2; ++index) {
            const ManifoldPoint& point = manifold.points[std::min(index, manifold.count - 1)];
            points[index] = {point.on_a - state.inertias[contact.body_a].local_center,
                             to_local(it.pose, point.on_b - it.offset) - state.inertias[contact.body_b].local_center};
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
    return it.a.radius + it.b.radius > 0 ? tolerances.slop() : lesser(tolerances.reuse(), 0.03F * size);
}

}  // namespace

void find_points(const Step& step, Contact& contact, const Pose& pose, Vec2 travel) {
    const State& state = step.state;
    const Tolerances tolerances = state.tolerances();
    const Vec2 origin = pose.position + state.inertias[contact.body_a].local_center -
                        rotated(pose.rotation, state.inertias[contact.body_b].local_center);
    const Pose origin_pose{origin, pose.rotation};
    const PlacedPiece placed(state.geometry(contact.collider_b).piece_at(contact.piece), origin_pose);
    const bool jumps = step.scratch.travels[contact.body_a].jumps || step.scratch.travels[contact.body_b].jumps;
    const float margin = (contact.a_responds || contact.b_responds) && !jumps ? tolerances.speculation() : 0;
    const Piece own = state.geometry(contact.collider_a).piece_at(contact.piece);
    Encounter it{own, *placed, origin_pose, {}, collide(own, *placed, {}, margin)};
    it.overlapping = it.manifold.count > 0 && it.manifold.distance <= 0;
    if (margin > 0 && needs_sweep(contact, it, travel, tolerances)) {
        sweep(it, unrotated(state.centers[contact.body_a].rotation, travel), tolerances);
    }
    if (contact.against_level && it.manifold.count > 0 && margin > 0) {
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

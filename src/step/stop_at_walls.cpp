#include "step/stop_at_walls.hpp"

#include "collide/cast.hpp"
#include "collide/manifold.hpp"
#include "collide/placed.hpp"
#include "collide/separation.hpp"
#include "edit/placement.hpp"
#include "math/trigonometry.hpp"
#include "state/rules.hpp"

namespace graze {
namespace {

/// Replaces `first` if a ball, at `start` and of `radius`, hits the collider earlier along `shift`.
void cast_ball(const State& state, ColliderIndex collider, Vec2 start, float radius, Vec2 shift, CastHit& first) {
    const Pose frame = state.owner(collider).pose();
    const Geometry& geometry = state.geometry(collider);
    const Vec2 from = to_local(frame, start);
    const Vec2 motion = unrotated(frame.rotation, shift);
    const Vec2 no_normal;
    const float depth = state.tolerances().sweep() + rounding_at(extent_of(from));
    geometry.for_each_piece(swept(grown({from, from}, radius), motion), [&](const Piece& piece, std::uint32_t) {
        Piece ball{&from, &no_normal, 1, 0};
        const float clearance = piece.is_ray() ? 0 : separation(piece, ball, {}, Corners::exact).distance;
        // One that begins this deep may still go a little deeper, but its centre stays outside.
        ball.radius = greater(lesser(0.9F * clearance, radius), 4 * depth);
        const std::optional<CastHit> hit = clearance > 0 ? cast(piece, ball, motion, depth) : std::nullopt;
        if (hit && hit->fraction < first.fraction &&
            (!state.colliders[collider].one_way || pushes_up(hit->normal, geometry.down))) {
            first = {hit->fraction, rotated(frame.rotation, hit->normal)};
        }
    });
}

/// The normal at which the ball hits as seen from the collider's own moving body, or zero. What moves along with the
/// ball, or swings after it like a flipper, is not in its way, though it ends up on its path.
Vec2 normal_in_passing(const State& state, ColliderIndex collider, Vec2 start, float radius, Vec2 shift,
                       float seconds) {
    const BodyIndex body = state.owner(collider).body;
    const Velocity& surface = state.bodies[body].surface;
    const Motion belt = state.bodies[body].is_rigid() ? Motion{} : Motion{surface.linear, surface.angular};
    const Motion moved = bounded((state.velocities[body] + belt * -1) * seconds);
    const Vec2 center = state.centers[body].position;
    const Vec2 carried = center + rotated(small_turn(moved.angular), start + moved.linear - center);
    CastHit hit{1};
    cast_ball(state, collider, carried, radius, start + shift - carried, hit);
    return hit.normal;
}

}  // namespace

/// It sweeps a ball half as thick as each shape, which sliding along a surface never touches. The body keeps its
/// velocity, so the next step's contact stops or bounces it, and reports that.
Vec2 stop_at_walls(Core& core, BodyIndex body, Vec2 shift, float seconds) {
    State& state = core.state;
    const Object& object = state.objects[state.bodies[body].object];
    const bool continuous = state.bodies[body].settings.continuous;
    const auto wanted = [&](const Traits& traits) {
        return traits.category != Category::area && (traits.is & object.filter.mask) != 0;
    };
    CastHit first{1};
    state.for_each_live(object, [&](ColliderIndex own) {
        if (state.geometry(own).kind() != Kind::convex || state.colliders[own].one_way) {
            return;
        }
        const Vec2 start = state.colliders[own].center - shift;
        const float radius = state.colliders[own].inner_radius / 2;
        Found found;
        core.collect(wanted, swept(grown({start, start}, radius), shift), found);
        std::sort(found.begin(), found.end());  // The first of two equal hits gives the normal.
        for (const ColliderIndex other : found) {
            const Object& owner = state.owner(other);
            if ((!continuous && state.bodies[owner.body].is_rigid()) || !is_stopped_by(state, object, owner)) {
                continue;
            }
            CastHit hit = first;
            cast_ball(state, other, start, radius, shift, hit);
            if (hit.fraction < first.fraction &&
                (state.bodies[owner.body].is_fixed() ||
                 dot(normal_in_passing(state, other, start, radius, shift, seconds), hit.normal) > 0)) {
                first = hit;
            }
        }
    });
    if (first.fraction < 1) {
        state.centers[body].position -= shift * (1 - first.fraction);
        follow_center(core, body);
    }
    return first.normal;
}

}  // namespace graze

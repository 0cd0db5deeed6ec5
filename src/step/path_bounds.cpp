#include "step/path_bounds.hpp"

#include "edit/colliders.hpp"
#include "queries/points_and_rays.hpp"
#include "state/rules.hpp"

namespace graze {
namespace {

/// Whether the body flies further than so many times its padded reach.
bool flies_beyond(const Step& step, BodyIndex body, float reaches) {
    const float far = reaches * (step.state.reaches[body] + 2 * step.parameters.tolerances.padding());
    return length_squared(step.scratch.shifts[body].linear) > far * far;
}

/// Bounds reach two steps ahead, so that a body in steady flight searches in every other step at most. On a long
/// flight the contacts of that second step would cost more than the search.
void cover(const Step& step, BodyIndex index, Vec2 path) {
    const State& state = step.state;
    const Body& body = state.bodies[index];
    const Object& object = state.objects[body.object];
    const float turning = lesser(std::abs(step.scratch.shifts[index].angular), 2) * body.swing;
    const Vec2 ahead = flies_beyond(step, index, 4) ? Vec2{} : path;
    state.for_each_live(object, [&](ColliderIndex collider) {
        const Bounds needed = grown(swept(state.bounds_of(collider, object.pose()), path), turning);
        if (!encloses(state.bounds[collider], needed) || state.geometry(collider).segments) {
            const Tolerances& tolerances = step.parameters.tolerances;
            set_body_bounds(step.core, collider,
                            grown(swept(needed, ahead), tolerances.margin() + tolerances.padding()));
        }
    });
}

/// The share of the flight after which the body's centre is in a wall, if it would go on right through that piece.
/// A body that only grazes the piece slides on to the next ones, and needs those.
float share_to_wall(const Step& step, BodyIndex body) {
    const State& state = step.state;
    const Object& object = state.objects[state.bodies[body].object];
    const Vec2 from = state.centers[body].position;
    const Vec2 path = step.scratch.shifts[body].linear;
    std::uint32_t stops_all = all_layers;
    state.for_each_live(object, [&](ColliderIndex collider) { stops_all &= state.filter_of(collider, object).mask; });
    const RayHit hit = intersect_ray(step.core, {from, from + path}, {stops_all}, Category::fixed);
    if (!hit.hit) {
        return 1;
    }
    const ColliderIndex index = state.lists[state.objects[index_of(hit.shape.object)].colliders][hit.shape.shape];
    const Collider& wall = state.colliders[index];
    const float beyond = -dot(path, hit.normal) * (1 - hit.fraction);
    const bool stops = !wall.one_way && is_stopped_by(state, {body, stops_all}, index);
    return stops && beyond > 2 * (wall.outer_radius + state.reaches[body]) ? hit.fraction : 1;
}

}  // namespace

void cover_path(const Step& step, BodyIndex body) {
    cover(step, body, step.scratch.shifts[body].linear);
}

bool cover_path_to_wall(const Step& step, BodyIndex body) {
    const float share = flies_beyond(step, body, 8) ? share_to_wall(step, body) : 1;
    cover(step, body, step.scratch.shifts[body].linear * share);
    return share < 1;
}

}  // namespace graze

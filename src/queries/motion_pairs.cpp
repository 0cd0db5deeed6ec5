#include "queries/motion_pairs.hpp"

#include "collide/placed.hpp"
#include "math/trigonometry.hpp"
#include "queries/candidates.hpp"
#include "state/rules.hpp"

namespace graze {
namespace {

/// For a handful of items, where mispredicted branches are most of what a sort costs.
void sort_few(Found& items) {
    if (items.size() > 12) {
        std::sort(items.begin(), items.end());
        return;
    }
    for (std::uint32_t end = 1; end < items.size(); ++end) {
        ColliderIndex carried = items[end];
        for (std::uint32_t place = 0; place < end; ++place) {
            const ColliderIndex item = items[place];
            items[place] = item < carried ? item : carried;
            carried = item < carried ? carried : item;
        }
        items[end] = carried;
    }
}

}  // namespace

MotionPairs::MotionPairs(const Core& core, const Object& object, const MotionQuery& query)
    : core_(core), object_(object), query_(query), pose_{query.from.origin, object.rotation} {
    const ObjectIndex index = core.state.bodies[object.body].object;
    const bool turned = query.from.x != object.transform.x || query.from.y != object.transform.y;
    pose_.rotation = turned ? rotation_in(query.from) : pose_.rotation;
    stretch_ = turned ? stretch_in(query.from, pose_.rotation) : Transform{};
    restretched_ = turned && !same_basis(stretch_, core.state.object_details[index].stretch());
}

void MotionPairs::gather(float reach) {
    const State& state = core_.state;
    round_.clear();
    general_.clear();
    points_.clear();
    state.for_each_solid(object_, [&](const Geometry& geometry, ColliderIndex collider) {
        const Collider& own = state.colliders[collider];
        if (!restretched_) {
            gather_for(geometry, own.shape_index, reach);
            return;
        }
        // A character that has just been flipped is tested before a step has baked its new scale.
        const Transform map = stretch_ * state.collider_details[collider].transform;
        if (const auto baked = bake(Geometry::of(state.forms.source(own.form)), map, state.tolerances().curve())) {
            gather_for(*baked, own.shape_index, reach);
        }
    });
    for (MotionPair& pair : general_) {
        pair.own.vertices = &points_[pair.first_point];
        pair.own.normals = pair.own.vertices + pair.own.count;
    }
}

/// Sorted, as the order of pushes changes the outcome.
void MotionPairs::find_near(const Geometry& own, float reach, Found& found) const {
    const State& state = core_.state;
    const std::uint64_t mask = object_.filter.mask;
    const auto wanted = [&](const Traits& traits) { return (traits.is & mask) != 0; };
    core_.collect(wanted, Mover{&own, pose_, query_.motion, reach}.bounds(), found);
    const Vec2 middle = pose_ * own.center + query_.motion * 0.5F;
    const float radius = own.outer_radius + reach + length(query_.motion) / 2 + 4 * rounding_at(extent_of(middle));
    const ObjectIndex self{static_cast<std::uint32_t>(&object_ - state.objects.data())};
    std::uint32_t count = 0;
    for (const ColliderIndex index : found) {
        const Collider& collider = state.colliders[index];
        const float both = radius + collider.outer_radius;
        found[count] = index;
        count += static_cast<std::uint32_t>(length_squared(collider.center - middle) <= both * both) &
                 static_cast<std::uint32_t>(collider.object != self);
    }
    found.resize(count);
    sort_few(found);
}

/// Characters that share one spot would all be pushed the same way, and never part. Each gets a direction of its own,
/// by the golden angle, and the two of a pair are taken to be a hair apart along the difference.
Vec2 MotionPairs::nudge_from(ObjectIndex other) const {
    const State& state = core_.state;
    if (state.objects[other].transform.origin != pose_.position ||
        !state.bodies[state.objects[other].body].is_kinematic()) [[likely]] {
        return {};
    }
    const auto direction = [](ObjectIndex object) {
        return rotation_of(static_cast<float>(number_of(object) % 4096) * 2.39996F);
    };
    return normalized(direction(state.bodies[object_.body].object) - direction(other)) * state.tolerances().rest();
}

void MotionPairs::gather_for(const Geometry& own, std::uint32_t own_shape, float reach) {
    const State& state = core_.state;
    const bool is_round = own.inner_radius == own.outer_radius && own.inner_radius > 0;
    const Vec2 own_arm = rotated(pose_.rotation, own.center);
    Found found;
    find_near(own, reach, found);
    for (const ColliderIndex index : found) {
        const Collider& collider = state.colliders[index];
        const Object& other = state.objects[collider.object];
        if (!is_stopped_by(state, object_, other) || !accepts(state, query_.accept, collider.object)) {
            continue;
        }
        if (is_round && collider.inner_radius == collider.outer_radius && !collider.one_way) {
            round_.push_back({pose_.position - collider.center + own_arm + nudge_from(collider.object),
                              own.outer_radius + collider.outer_radius,
                              state.bodies[other.body].settings.collision_priority, index, own_shape});
        } else {
            add(own, own_shape, index, reach);
        }
    }
}

std::uint32_t MotionPairs::place(const Piece& piece, const Pose& pose) {
    const std::uint32_t first = points_.size();
    points_.resize(first + 2 * piece.count);
    place_points(piece, pose, &points_[first]);
    return first;
}

void MotionPairs::add(const Geometry& own, std::uint32_t own_shape, ColliderIndex collider, float reach) {
    const State& state = core_.state;
    const Pose frame = state.owner(collider).pose();
    Mover mover = Mover{&own, pose_, query_.motion, reach}.seen_from(frame);
    mover.pose.position += unrotated(frame.rotation, nudge_from(state.colliders[collider].object));
    const bool one_way = state.colliders[collider].one_way && !own.piece.is_ray();
    for_each_near_piece(
        state.geometry(collider), mover, [&](const Piece& target, std::uint32_t index, const Piece& piece) {
            general_.push_back(
                {target, piece, frame, collider, index, own_shape, place(piece, mover.pose), {}, -infinity, one_way});
        });
}

}  // namespace graze

#include "queries/motion_pairs.hpp"

#include "collide/placed.hpp"
#include "math/trigonometry.hpp"
#include "queries/candidates.hpp"
#include "state/frames.hpp"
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

/// The bounds of a long slanting motion hold far more than it can touch.
void keep_near_line(const State& state, Vec2 point, Vec2 direction, float distance, Found& colliders) {
    const ColliderIndex* end = std::remove_if(colliders.begin(), colliders.end(), [&](ColliderIndex index) {
        const Collider& collider = state.colliders[index];
        return std::abs(cross(direction, collider.center - point)) > distance + collider.outer_radius * 1.00001F;
    });
    colliders.resize(static_cast<std::uint32_t>(end - colliders.begin()));
}

/// A circle or an ellipse.
bool is_disc(const Geometry& geometry) {
    return geometry.piece.count == 1 && geometry.kind() == Kind::convex && geometry.piece.is_round();
}

Oval turned(const Oval& oval, Vec2 rotation) {
    return {rotated(rotation, oval.x), rotated(rotation, oval.y)};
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
    oval_.clear();
    general_.clear();
    points_.clear();
    state.for_each_solid(object_, [&](const Geometry& geometry, ColliderIndex collider) {
        const Collider& own = state.colliders[collider];
        if (!restretched_) {
            gather_for({geometry, state.offset_of(collider), own.shape_index, state.filter_of(collider, object_).mask},
                       reach);
            return;
        }
        // A character that has just been flipped is tested before a step has baked its new scale.
        const auto [offset, stretch] = split(stretch_, state.collider_details[collider].transform);
        if (const auto baked = bake(Geometry::of(state.forms.source(own.form)), stretch)) {
            gather_for({*baked, offset, own.shape_index, state.filter_of(collider, object_).mask}, reach);
        }
    });
    for (MotionPair& pair : general_) {
        pair.own.vertices = &points_[pair.first_point];
        pair.own.normals = pair.own.vertices + pair.own.count;
        if (pair.target.vertices == nullptr) {
            pair.target.vertices = pair.own.vertices + pair.own.vector_count();
            pair.target.normals = pair.target.vertices + pair.target.count;
        }
    }
}

/// Sorted, as the order of pushes changes the outcome.
void MotionPairs::find_near(const OwnShape& own, float reach, Found& found) const {
    const State& state = core_.state;
    const std::uint64_t mask = own.mask;
    const auto wanted = [&](const Traits& traits) { return (traits.is & mask) != 0; };
    const Pose pose = pose_ * own.offset;
    core_.collect(wanted, Mover{&own.geometry, pose, query_.motion, reach}.bounds(), found);
    const Vec2 middle = pose * own.geometry.center + query_.motion * 0.5F;
    const float span = length(query_.motion);
    const float radius = own.geometry.outer_radius + reach + span / 2 + 4 * rounding_at(extent_of(middle));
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
    if (count > 8 && span > own.geometry.outer_radius) {
        keep_near_line(state, middle, query_.motion / span, radius - span / 2 + 4 * rounding_at(span), found);
    }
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

void MotionPairs::gather_for(const OwnShape& own, float reach) {
    const State& state = core_.state;
    const float radius = own.geometry.outer_radius;
    const bool is_round = own.geometry.inner_radius == radius && radius > 0;
    const Vec2 own_arm = rotated(pose_.rotation, own.offset * own.geometry.center);
    Found found;
    find_near(own, reach, found);
    for (const ColliderIndex index : found) {
        const Collider& collider = state.colliders[index];
        const Object& other = state.objects[collider.object];
        if (!is_stopped_by(state, {object_.body, own.mask}, index) || !accepts(state, query_.accept, collider.object)) {
            continue;
        }
        const auto round_pair = [&] {
            return RoundPair{pose_.position - collider.center + own_arm + nudge_from(collider.object),
                             radius + collider.outer_radius, state.bodies[other.body].settings.collision_priority,
                             index, own.index};
        };
        if (is_round && collider.inner_radius == collider.outer_radius && !collider.one_way) {
            round_.push_back(round_pair());
        } else if (is_disc(own.geometry) && is_disc(state.geometry(index)) && !collider.one_way) {
            add_oval(own, round_pair());
        } else {
            add(own, index, reach);
        }
    }
}

void MotionPairs::add_oval(const OwnShape& own, const RoundPair& pair) {
    const Piece& other = core_.state.geometry(pair.collider).piece;
    const OvalSum ovals(turned(other.oval(), world_pose_of(core_.state, pair.collider).rotation),
                        turned(own.geometry.piece.oval(), rotated(pose_.rotation, own.offset.rotation)));
    oval_.push_back(
        {pair.apart, other.radius + own.geometry.piece.radius, pair.priority, pair.collider, pair.own_shape, ovals});
}

std::uint32_t MotionPairs::place(const Piece& piece, const Pose& pose) {
    const std::uint32_t first = points_.size();
    points_.resize(first + piece.vector_count());
    place_points(piece, pose, &points_[first]);
    return first;
}

void MotionPairs::add(const OwnShape& own, ColliderIndex collider, float reach) {
    const State& state = core_.state;
    const Geometry& level = state.geometry(collider);
    const Vec2 rotation = world_pose_of(state, collider).rotation;
    Mover mover = mover_against(state, collider, {&own.geometry, pose_, query_.motion, reach}, own.offset);
    mover.pose.position += unrotated(rotation, nudge_from(state.colliders[collider].object));
    const bool one_way = state.colliders[collider].one_way && !own.geometry.piece.is_ray();
    for_each_near_piece(level, mover, [&](const Piece& target, std::uint32_t index, const Piece& piece) {
        general_.emplace_back(target, piece, rotation, collider, index, own.index, place(piece, mover.pose), one_way);
        if (level.segments && level.segments->is_stretched()) {
            place(target, {});
            general_[general_.size() - 1].target.vertices = nullptr;
        }
    });
}

}  // namespace graze

#include "swarms/slide.hpp"

#include "math/trigonometry.hpp"
#include "queries/points_and_rays.hpp"

namespace graze {
namespace {

constexpr float most_strides = 64;

/// A convex piece lies wholly behind the plane at its nearest point, so a move of any length that keeps in front of
/// that plane cannot enter it.
struct Plane {
    float distance;
    Vec2 normal;
    const Barrier* barrier;
};

using Planes = SmallVector<Plane, 32>;

/// A piece behind a nearer plane is left out. Its corner would be a ghost collision on a wall of tiles.
void drop_hidden(Planes& planes, Vec2 center, float radius, float seam) {
    std::sort(planes.begin(), planes.end(), [](const Plane& a, const Plane& b) {
        return a.distance != b.distance ? a.distance < b.distance : a.barrier < b.barrier;
    });
    std::uint32_t kept = 1;
    for (std::uint32_t index = 1; index < planes.size(); ++index) {
        const auto hides = [&](const Plane& nearer) {
            return planes[index].barrier->reach_beyond(center, nearer.normal) <= seam - nearer.distance - radius;
        };
        if (std::none_of(planes.begin(), planes.begin() + kept, hides)) {
            planes[kept++] = planes[index];
        }
    }
    planes.resize(kept);
}

/// The move on the last of `planes` that is nearest to `wanted`, and crosses none of the others.
Vec2 nearest_on_last(std::span<const Plane> planes, Vec2 wanted) {
    constexpr float least_slope = 1e-4F;
    const Vec2 foot = planes.back().normal * -greater(planes.back().distance, 0);
    const Vec2 along = perpendicular(planes.back().normal);
    float low = -infinity;
    float high = infinity;
    for (const Plane& other : planes.first(planes.size() - 1)) {
        const float slope = dot(along, other.normal);
        const float room = dot(foot, other.normal) + greater(other.distance, 0);
        low = slope > least_slope ? greater(-room / slope, low) : low;
        high = slope < -least_slope ? lesser(-room / slope, high) : high;
    }
    return low <= high ? foot + along * clamped(dot(wanted, along), low, high) : Vec2{};
}

/// Seidel's incremental method. Standing still is always allowed, so there is an answer.
Vec2 nearest_allowed(std::span<const Plane> planes, Vec2 wanted) {
    Vec2 move = wanted;
    for (std::size_t index = 0; index < planes.size(); ++index) {
        if (dot(move, planes[index].normal) < -greater(planes[index].distance, 0)) {
            move = nearest_on_last(planes.first(index + 1), wanted);
        }
    }
    return move;
}

Slide take_stride(Surroundings& surroundings, Vec2 from, Vec2 motion, float radius, ObjectIndex ignored) {
    const State& state = surroundings.core().state;
    const float most_push = longest_stride * radius;
    const float longest = length(motion) + most_push;
    Planes planes;
    for (const Barrier& barrier : surroundings.gather(grown({from, from}, radius + longest))) {
        const Gap gap = barrier.gap_to(from, radius);
        if (gap.distance < longest &&
            (ignored == ObjectIndex::none || state.colliders[barrier.collider].object != ignored)) {
            planes.push_back({gap.distance, gap.normal, &barrier});
        }
    }
    if (planes.empty()) {
        return {from + motion};
    }
    drop_hidden(planes, from, radius, lesser(state.tolerances().seam(), radius / 16));
    for (const Plane& plane : planes) {
        if (plane.distance < 0) {
            motion += plane.normal * greater(lesser(-plane.distance, most_push) - dot(motion, plane.normal), 0);
        }
    }
    const float size = length(motion);
    const Vec2 move = nearest_allowed(planes, size > longest ? motion * (longest / size) : motion);
    return {from + move, planes[0].distance < -radius && dot(move, planes[0].normal) < most_push / 2};
}

/// A barrier that is within `clearance` of the point.
const Barrier* find_holder(Surroundings& surroundings, Vec2 point, float clearance) {
    for (const Barrier& barrier : surroundings.gather(grown({point, point}, clearance))) {
        if (barrier.gap_to(point, clearance).distance <= 0) {
            return &barrier;
        }
    }
    return nullptr;
}

}  // namespace

Slide slide(Surroundings& surroundings, Vec2 from, Vec2 motion, float radius, ObjectIndex ignored) {
    if (surroundings.is_empty(grown(swept({from, from}, motion), radius))) {
        return {from + motion};
    }
    // Rounding must not carry a small circle across a line.
    radius = greater(radius, 4 * rounding_at(extent_of(from) + extent_of(motion)));
    const auto strides = static_cast<int>(lesser(length(motion) / (longest_stride * radius) + 0.99F, most_strides));
    const Vec2 stride = strides > 1 ? motion / static_cast<float>(strides) : motion;
    Slide result = take_stride(surroundings, from, stride, radius, ignored);
    for (int taken = 1; taken < strides && result.end != from; ++taken) {
        from = result.end;
        result = take_stride(surroundings, from, stride, radius, ignored);
    }
    return result;
}

Vec2 way_out(Surroundings& surroundings, Vec2 center, float radius) {
    constexpr int rings = 16;
    constexpr int directions = 8;
    const Core& core = surroundings.core();
    const Barrier* const holder = find_holder(surroundings, center, 0);
    if (holder == nullptr) {
        return center;
    }
    const ObjectId buried_in = core.state.id_of(core.state.colliders[holder->collider].object);
    const QueryFilter others{.mask = surroundings.mask(),
                             .accept = [buried_in](ObjectId it, std::uint64_t) { return it != buried_in; }};
    float reach = radius;
    for (int ring = 0; ring < rings; ++ring, reach *= 1.3F) {
        for (int direction = 0; direction < directions; ++direction) {
            const Vec2 place = center + rotation_of(static_cast<float>(direction) * (2 * pi / directions)) * reach;
            if (find_holder(surroundings, place, radius) == nullptr &&
                !intersect_ray(core, {center, place}, others).hit) {
                return place;
            }
        }
    }
    return center;
}

}  // namespace graze

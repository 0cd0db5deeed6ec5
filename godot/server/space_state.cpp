#include "server/space_state.hpp"

#include <algorithm>

#include "base/platform.hpp"
#include "generated/server/engine.hpp"
#include "server/viewport_picking.hpp"

namespace graze::gd {
namespace {

/// Queries find only live objects.
const ObjectRecord& object_of(const ShapeRef& shape) {
    return store->objects[index_of({shape.user_data})];
}

Object collider_of(std::uint64_t instance_id) {
    return instance_id != 0 ? Object::from_id(instance_id) : Object();
}

std::size_t room_for(std::size_t count, std::int32_t max_results) {
    return std::min(count, static_cast<std::size_t>(std::max(max_results, 0)));
}

std::int32_t write_shapes(std::span<const ShapeRef> found, ShapeResult* results, std::int32_t max_results) {
    const std::size_t count = room_for(found.size(), max_results);
    std::ranges::transform(found.first(count), results, [](const ShapeRef& shape) {
        const std::uint64_t id = object_of(shape).instance_id;
        return ShapeResult{{shape.user_data}, id, collider_of(id), static_cast<std::int32_t>(shape.shape)};
    });
    return static_cast<std::int32_t>(count);
}

}  // namespace

std::int32_t write_pairs(std::span<const PointPair> pairs, void* results, std::int32_t max_results) {
    const std::size_t count = room_for(pairs.size(), max_results);
    static_assert(sizeof(PointPair) == 2 * sizeof(Vec2));
    std::ranges::copy(pairs.first(count), static_cast<PointPair*>(results));
    return static_cast<std::int32_t>(count);
}

bool SpaceState::is_excluded(Rid rid) const {
    return engine::PhysicsDirectSpaceState2DExtension::is_body_excluded_from_query(object(), rid);
}

QueryFilter SpaceState::filter(std::uint32_t mask, bool bodies, bool areas) const {
    const auto accept = [this](ObjectId /*object*/, std::uint64_t rid) {
        // A result will need its instance id, which can arrive while the search goes on.
        prefetch(&store->objects[index_of({rid})]);
        return !is_excluded({rid});
    };
    return {mask, bodies, areas, accept};
}

bool SpaceState::intersect_ray(Vec2 from, Vec2 to, std::uint32_t mask, bool bodies, bool areas, bool hit_from_inside,
                               RayResult* result) {
    const Call call(Intent::read);
    const Result<RayHit> hit = world_.intersect_ray({from, to, hit_from_inside}, filter(mask, bodies, areas));
    if (!call.check(hit) || !hit->hit) {
        return false;
    }
    const std::uint64_t id = object_of(hit->shape).instance_id;
    *result = {hit->position,          hit->normal,
               {hit->shape.user_data}, id,
               collider_of(id),        static_cast<std::int32_t>(hit->shape.shape)};
    return true;
}

std::int32_t SpaceState::intersect_point(Vec2 position, std::uint64_t canvas_id, std::uint32_t mask, bool bodies,
                                         bool areas, ShapeResult* results, std::int32_t max_results) {
    const Call call(Intent::read);
    std::vector<ShapeRef> own;
    std::vector<ShapeRef>& found = store->lock.on_owner_thread() ? found_ : own;
    QueryFilter wanted{mask, bodies, areas};
    const bool picking = is_viewport_picking(wanted, results, max_results);
    const auto accept = [&](ObjectId /*object*/, std::uint64_t rid) {
        const ObjectRecord& candidate = store->objects[index_of({rid})];
        const std::uint64_t canvas = candidate.on_canvas_layer ? store->details(candidate).canvas_id : 0;
        return canvas == canvas_id && (!picking || candidate.pickable) && !is_excluded({rid});
    };
    wanted.accept = std::ref(accept);
    wanted.max_results = picking ? wanted.max_results : static_cast<std::uint32_t>(std::max(max_results, 0));
    if (!call.check(world_.intersect_point(position, wanted, found))) {
        return 0;
    }
    if (picking) {
        keep_topmost(found);
    }
    return write_shapes(found, results, max_results);
}

std::int32_t SpaceState::intersect_shape(Rid shape, const Transform& transform, Vec2 motion, float margin,
                                         std::uint32_t mask, bool bodies, bool areas, ShapeResult* results,
                                         std::int32_t max_results) {
    const Call call(Intent::read);
    const ShapeRecord* const probe = call.shape(shape);
    std::vector<ShapeRef> own;
    std::vector<ShapeRef>& found = store->lock.on_owner_thread() ? found_ : own;
    QueryFilter wanted = filter(mask, bodies, areas);
    wanted.max_results = static_cast<std::uint32_t>(std::max(max_results, 0));
    if (probe == nullptr ||
        !call.check(world_.intersect_shape({probe->shape, transform, motion, margin}, wanted, found))) {
        return 0;
    }
    return write_shapes(found, results, max_results);
}

bool SpaceState::cast_motion(Rid shape, const Transform& transform, Vec2 motion, float margin, std::uint32_t mask,
                             bool bodies, bool areas, float* safe, float* unsafe) {
    const Call call(Intent::read);
    const ShapeRecord* const probe = call.shape(shape);
    if (probe == nullptr) {
        return false;
    }
    const Result<CastResult> cast =
        world_.cast_shape({probe->shape, transform, motion, margin}, filter(mask, bodies, areas));
    call.check(cast);
    *safe = cast->safe;
    *unsafe = cast->unsafe;
    return true;
}

bool SpaceState::collide_shape(Rid shape, const Transform& transform, Vec2 motion, float margin, std::uint32_t mask,
                               bool bodies, bool areas, void* results, std::int32_t max_results,
                               std::int32_t* result_count) {
    const Call call(Intent::read);
    std::vector<PointPair> pairs;
    if (const ShapeRecord* const probe = call.shape(shape)) {
        call.check(world_.collide_shape({probe->shape, transform, motion, margin}, filter(mask, bodies, areas), pairs));
    }
    *result_count = write_pairs(pairs, results, max_results);
    return *result_count > 0;
}

bool SpaceState::rest_info(Rid shape, const Transform& transform, Vec2 motion, float margin, std::uint32_t mask,
                           bool bodies, bool areas, ShapeRestInfo* result) {
    const Call call(Intent::read);
    const ShapeRecord* const probe = call.shape(shape);
    if (probe == nullptr) {
        return false;
    }
    const Result<RestInfo> rest =
        world_.rest_info({probe->shape, transform, motion, margin}, filter(mask, bodies, areas));
    if (!call.check(rest) || !rest->hit) {
        return false;
    }
    *result = {rest->point,
               rest->normal,
               {rest->shape.user_data},
               object_of(rest->shape).instance_id,
               static_cast<std::int32_t>(rest->shape.shape),
               rest->velocity};
    return true;
}

}  // namespace graze::gd

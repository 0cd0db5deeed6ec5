#include "extras/batches.hpp"

#include <algorithm>

#include "extras/preconditions.hpp"
#include "server/motion_call.hpp"

namespace graze::gd {
namespace {

/// Kept between calls of `set_positions`, which holds the lock alone.
std::vector<ObjectId> placed_ids;
std::vector<Space*> placed_homes;
std::vector<const ObjectRecord*> placed_with_effects;

/// A body or an area, from an array that a script may have filled with anything.
const ObjectRecord* object_in(const Call& call, const Variant& item) {
    const std::optional<Rid> rid = call.unbox<Rid>(item);
    return rid ? call.object(*rid, Kind::none) : nullptr;
}

Dictionary describe(std::span<const RayHit> hits, std::span<const Vec2> ends) {
    PackedVector2Array position;
    PackedVector2Array normal;
    PackedInt64Array collider_id;
    PackedInt32Array shape;
    TypedArray<Rid> rid;
    const std::span rids = rid.resize(hits.size());
    const std::span positions = position.allocate(hits.size());
    const std::span normals = normal.allocate(hits.size());
    const std::span ids = collider_id.allocate(hits.size());
    const std::span shapes = shape.allocate(hits.size());
    for (std::size_t ray = 0; ray < hits.size(); ++ray) {
        const RayHit& hit = hits[ray];
        positions[ray] = hit.hit ? hit.position : ends[ray];
        normals[ray] = hit.normal;
        ids[ray] = hit.hit ? static_cast<std::int64_t>(store->objects[index_of({hit.shape.user_data})].instance_id) : 0;
        rids[ray] = Rid{hit.shape.user_data};
        shapes[ray] = hit.hit ? static_cast<std::int32_t>(hit.shape.shape) : -1;
    }
    Dictionary result;
    result.set("position", position);
    result.set("normal", normal);
    result.set("collider_id", collider_id);
    result.set("rid", rid);
    result.set("shape", shape);
    return result;
}

/// Each run of objects that share a World goes there in one call.
void place_gathered(const Call& call, std::span<const Vec2> places) {
    for (std::size_t first = 0, end = 0; first < placed_ids.size(); first = end) {
        while (end < placed_ids.size() && placed_homes[end] == placed_homes[first]) {
            ++end;
        }
        call.check(placed_homes[first]->world.set_positions(std::span(placed_ids).subspan(first, end - first),
                                                            places.subspan(first, end - first)));
    }
    for (const ObjectRecord* const object : placed_with_effects) {
        finish_placement(call, *object);
    }
}

}  // namespace

Dictionary intersect_rays(Rid space, const PackedVector2Array& from, const PackedVector2Array& to, std::uint32_t mask,
                          bool collide_with_areas) {
    if (!is_selected()) {
        return {};
    }
    const Call call(Intent::read);
    const Space* const found = call.space(space);
    if (found == nullptr || !call.require(from.size() == to.size(), "from and to differ in length")) {
        return {};
    }
    std::vector<Ray> rays(from.size());
    std::ranges::transform(from.items(), to.items(), rays.begin(), [](Vec2 start, Vec2 end) {
        return Ray{start, end};
    });
    std::vector<RayHit> hits(rays.size());
    return call.check(found->world.intersect_rays(rays, {.mask = mask, .areas = collide_with_areas}, hits))
               ? describe(hits, to.items())
               : Dictionary();
}

void set_positions(const TypedArray<Rid>& objects, const PackedVector2Array& positions) {
    if (!is_selected()) {
        return;
    }
    const Call call(Intent::write);
    const std::span<const Vec2> places = positions.items();
    if (!call.require(objects.size() == places.size(), "objects and positions differ in length") ||
        !call.require(std::ranges::all_of(places, [](Vec2 place) { return is_finite(place); }),
                      "a position is not finite")) {
        return;
    }
    placed_ids.clear();
    placed_homes.clear();
    placed_with_effects.clear();
    for (const Variant& item : objects.items()) {
        const ObjectRecord* const object = object_in(call, item);
        if (object == nullptr) {
            return;
        }
        store->note_change(*object, Change::moved);
        placed_ids.push_back(object->id);
        placed_homes.push_back(object->home);
        if (placement_has_effects(*object)) {
            placed_with_effects.push_back(object);
        }
    }
    place_gathered(call, places);
}

void set_velocities(const TypedArray<Rid>& bodies, const PackedVector2Array& velocities) {
    if (!is_selected()) {
        return;
    }
    const Call call(Intent::write);
    const std::span<const Variant> items = bodies.items();
    const std::span<const Vec2> values = velocities.items();
    const auto is_body = [&](const Variant& item) {
        const std::optional<Rid> rid = call.unbox<Rid>(item);
        return rid && call.object(*rid, Kind::body) != nullptr;
    };
    if (call.require(items.size() == values.size(), "bodies and velocities differ in length") &&
        call.require(std::ranges::all_of(values, [](Vec2 value) { return is_finite(value); }),
                     "a velocity is not finite") &&
        std::ranges::all_of(items, is_body)) {
        for (std::size_t place = 0; place < items.size(); ++place) {
            MotionCall(items[place].as<Rid>()).set_linear_velocity(values[place], Lasting::yes);
        }
    }
}

PackedVector2Array get_positions(const TypedArray<Rid>& objects) {
    if (!is_selected()) {
        return {};
    }
    const Call call(Intent::read);
    PackedVector2Array positions;
    Vec2* next = positions.allocate(objects.size()).data();
    for (const Variant& item : objects.items()) {
        const ObjectRecord* const object = object_in(call, item);
        if (object == nullptr) {
            return {};
        }
        *next++ = object->home->world.transform(object->id)->origin;
    }
    return positions;
}

}  // namespace graze::gd

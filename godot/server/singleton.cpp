#include "server/singleton.hpp"

#include <algorithm>

#include "generated/server/engine.hpp"
#include "server/explain.hpp"
#include "server/frame.hpp"

namespace graze::gd {
namespace {

/// In the order of `Obstacle`.
constexpr std::array reason_names{"different_spaces",  "a_has_no_shapes",  "b_has_no_shapes",       "a_mask_misses_b",
                                  "b_mask_misses_a",   "a_not_monitoring", "b_not_monitoring",      "a_not_monitorable",
                                  "b_not_monitorable", "exception",        "body_cannot_scan_area", "both_static"};
static_assert(reason_names.size() == static_cast<std::size_t>(Obstacle::both_static) + 1);

bool is_selected(const char* call = __builtin_FUNCTION()) {
    if (store == nullptr) {
        log_error(call, how_to_select_graze);
    }
    return store != nullptr;
}

bool may_flush(const Call& call) {
    return call.require(store->lock.on_owner_thread(),
                        "it syncs nodes and sends signals, so it needs the main thread") &&
           call.require(!store->flushing, "physics signals are being sent; use call_deferred");
}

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
    const std::span positions = position.allocate(hits.size());
    const std::span normals = normal.allocate(hits.size());
    const std::span ids = collider_id.allocate(hits.size());
    const std::span shapes = shape.allocate(hits.size());
    for (std::size_t ray = 0; ray < hits.size(); ++ray) {
        const RayHit& hit = hits[ray];
        positions[ray] = hit.hit ? hit.position : ends[ray];
        normals[ray] = hit.normal;
        ids[ray] = hit.hit ? static_cast<std::int64_t>(store->objects[index_of({hit.shape.user_data})].instance_id) : 0;
        shapes[ray] = hit.hit ? static_cast<std::int32_t>(hit.shape.shape) : -1;
    }
    Dictionary result;
    result.set("position", position);
    result.set("normal", normal);
    result.set("collider_id", collider_id);
    result.set("shape", shape);
    return result;
}

struct SavedSpace final : Extension {
    static constexpr const char* class_name = "GrazeSnapshot";
    static constexpr const char* parent_name = "RefCounted";

    explicit SavedSpace(const Space& saved) : space(saved.rid) { saved.world.save(snapshot); }

    Rid space;
    Snapshot snapshot;
};

class Singleton final : public Extension {
public:
    static constexpr const char* class_name = "Graze";
    static constexpr const char* parent_name = "Object";

    Dictionary explain(Rid a, Rid b) const;
    TypedArray<Rid> area_get_overlaps(Rid area) const;
    void area_set_continuous(Rid area, bool enabled);
    Dictionary intersect_rays(Rid space, const PackedVector2Array& from, const PackedVector2Array& to,
                              std::uint32_t mask) const;
    void set_positions(const TypedArray<Rid>& objects, const PackedVector2Array& positions);
    PackedVector2Array get_positions(const TypedArray<Rid>& objects) const;
    void space_step(Rid space, float delta);
    RefOf<"GrazeSnapshot"> space_save(Rid space) const;
    engine::global::Error space_restore(Rid space, const RefOf<"GrazeSnapshot">& snapshot);
    std::int64_t space_hash(Rid space) const;

private:
    /// Kept between calls of `set_positions`, which holds the lock alone.
    std::vector<ObjectId> ids_;
    std::vector<Space*> homes_;
};

Dictionary Singleton::explain(Rid a, Rid b) const {
    Dictionary result;
    if (!is_selected()) {
        return result;
    }
    const Call call(Intent::read);
    const ObjectRecord* const first = call.object(a, Kind::none);
    const ObjectRecord* const second = first != nullptr ? call.object(b, Kind::none) : nullptr;
    const std::optional<Explanation> explanation =
        second != nullptr ? gd::explain(call, *first, *second) : std::nullopt;
    if (!explanation) {
        return result;
    }
    PackedStringArray reasons;
    std::ranges::transform(explanation->obstacles, reasons.allocate(explanation->obstacles.size()).begin(),
                           [](Obstacle obstacle) { return String(reason_names[static_cast<std::size_t>(obstacle)]); });
    result.set("overlapping", explanation->overlapping);
    result.set("a_scans_b", explanation->a_scans_b);
    result.set("b_scans_a", explanation->b_scans_a);
    result.set("reasons", reasons);
    result.set("text", explanation->text);
    return result;
}

TypedArray<Rid> Singleton::area_get_overlaps(Rid area) const {
    TypedArray<Rid> result;
    if (!is_selected()) {
        return result;
    }
    if (const ObjectCall call = read_area(area); call.space_rid()) {
        const World& world = call.record().home->world;
        std::vector<ObjectId> found;
        call.check(world.area_overlaps(call.record().id, found));
        std::ranges::transform(found, result.resize(found.size()).begin(),
                               [&world](ObjectId id) { return Rid{*world.user_data(id)}; });
    }
    return result;
}

void Singleton::area_set_continuous(Rid area, bool enabled) {
    if (is_selected()) {
        edit_area(area).set_field(&AreaSettings::continuous, enabled);
    }
}

Dictionary Singleton::intersect_rays(Rid space, const PackedVector2Array& from, const PackedVector2Array& to,
                                     std::uint32_t mask) const {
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
    return call.check(found->world.intersect_rays(rays, {.mask = mask}, hits)) ? describe(hits, to.items())
                                                                               : Dictionary();
}

void Singleton::set_positions(const TypedArray<Rid>& objects, const PackedVector2Array& positions) {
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
    ids_.clear();
    homes_.clear();
    for (const Variant& item : objects.items()) {
        const ObjectRecord* const object = object_in(call, item);
        if (object == nullptr) {
            return;
        }
        ids_.push_back(object->id);
        homes_.push_back(object->home);
    }
    for (std::size_t first = 0, end = 0; first < ids_.size(); first = end) {
        while (end < ids_.size() && homes_[end] == homes_[first]) {
            ++end;
        }
        call.check(homes_[first]->world.set_positions(std::span(ids_).subspan(first, end - first),
                                                      places.subspan(first, end - first)));
    }
}

PackedVector2Array Singleton::get_positions(const TypedArray<Rid>& objects) const {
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

void Singleton::space_step(Rid space, float delta) {
    if (!is_selected()) {
        return;
    }
    if (const Call call(Intent::read);
        call.space(space) == nullptr || !may_flush(call) ||
        !call.require(delta >= 0 && is_finite(delta), "delta is negative or not finite")) {
        return;
    }
    // Godot's own last step may be waiting for its flush, whose handlers may free the space.
    Flush().deliver(space, Flush::Spaces::any);
    if (const Call call(Intent::write); Space* const found = call.space(space)) {
        step_space(call, *found, delta);
    }
    Flush().deliver(space, Flush::Spaces::any);
}

RefOf<"GrazeSnapshot"> Singleton::space_save(Rid space) const {
    if (!is_selected()) {
        return {};
    }
    const Call call(Intent::read);
    const Space* const found = call.space(space);
    return found != nullptr ? create<SavedSpace>(*found)->object() : Object();
}

engine::global::Error Singleton::space_restore(Rid space, const RefOf<"GrazeSnapshot">& snapshot) {
    if (!is_selected()) {
        return engine::global::ERR_UNAVAILABLE;
    }
    {
        const Call call(Intent::write);
        Space* const found = call.space(space);
        const SavedSpace* const saved = instance_of<SavedSpace>(snapshot);
        if (found == nullptr || !call.require(saved != nullptr, "the snapshot is null") ||
            !call.require(saved->space == space, "the snapshot is of another space")) {
            return engine::global::ERR_INVALID_PARAMETER;
        }
        if (!may_flush(call)) {
            return engine::global::ERR_BUSY;
        }
        found->outbox.collect(*found);
        if (!call.check(found->world.restore(saved->snapshot, Restore::motion))) {
            return engine::global::FAILED;
        }
        ++found->samples;
        found->outbox.expect();
    }
    Flush().deliver(space, Flush::Spaces::any, Outbox::Cause::restore);
    return engine::global::OK;
}

std::int64_t Singleton::space_hash(Rid space) const {
    if (!is_selected()) {
        return 0;
    }
    const Call call(Intent::read);
    const Space* const found = call.space(space);
    return found != nullptr ? static_cast<std::int64_t>(found->world.hash()) : 0;
}

}  // namespace

void register_singleton() {
    const Class<SavedSpace> snapshot_class(Exposure::abstract);
    Class<Singleton>(Exposure::abstract)
        .method<&Singleton::explain>("explain", {"a", "b"})
        .method<&Singleton::area_get_overlaps>("area_get_overlaps", {"area"})
        .method<&Singleton::area_set_continuous>("area_set_continuous", {"area", "enabled"})
        .method<&Singleton::intersect_rays>("intersect_rays", {"space", "from", "to", "mask"}, {all_layers})
        .method<&Singleton::set_positions>("set_positions", {"objects", "positions"})
        .method<&Singleton::get_positions>("get_positions", {"objects"})
        .method<&Singleton::space_step>("space_step", {"space", "delta"})
        .method<&Singleton::space_save>("space_save", {"space"})
        .method<&Singleton::space_restore>("space_restore", {"space", "snapshot"})
        .method<&Singleton::space_hash>("space_hash", {"space"});
    add_singleton(Singleton::class_name, create<Singleton>()->object());
}

}  // namespace graze::gd

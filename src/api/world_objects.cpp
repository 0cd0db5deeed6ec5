/// `World`'s calls for bodies and areas alike, and for areas.

#include <atomic>

#include "api/checks.hpp"
#include "api/engine.hpp"
#include "edit/colliders.hpp"
#include "edit/objects.hpp"
#include "edit/placement.hpp"
#include "graze/world.hpp"

namespace graze {
namespace {

constexpr std::uint32_t positions_per_slice = 2048;

/// Runs `edit` and notes it, if all `checks` pass.
template <class Edit>
Status edit_if(Core& core, std::initializer_list<Status> checks, const Edit& edit) {
    const Status status = all_of(checks);
    if (status) {
        core.note_edit();
        edit();
    }
    return status;
}

const Transform& latest_transform(const State& state, const Object& object) {
    return !object.is_area() && state.bodies[object.body].has_target ? state.bodies[object.body].target
                                                                     : object.transform;
}

struct BatchFaults {
    std::atomic<bool> unknown{false};
    std::atomic<bool> not_finite{false};
    std::atomic<bool> unordered{false};  ///< Then an id may come twice, and threads could race for it.
};

void inspect(const State& state, std::span<const ObjectId> objects, std::span<const Vec2> positions, Slice slice,
             BatchFaults& faults) {
    bool known = true;
    bool finite = true;
    bool ordered = true;
    for (std::uint32_t place = slice.begin; place < slice.end; ++place) {
        known &= state.has(objects[place]);
        finite &= is_finite(positions[place]);
        ordered &= place == 0 || objects[place - 1].index < objects[place].index;
    }
    if (!known) {
        faults.unknown = true;
    }
    if (!finite) {
        faults.not_finite = true;
    }
    if (!ordered) {
        faults.unordered = true;
    }
}

/// Areas are moved on threads. Bodies wake others, so they follow one by one.
void move_all(Core& core, Team& team, std::span<const ObjectId> objects, std::span<const Vec2> positions) {
    State& state = core.state;
    SmallVector<bool, 1024> has_bodies;  // By slice.
    has_bodies.resize(static_cast<std::uint32_t>(objects.size() / positions_per_slice + 1));
    std::fill(has_bodies.begin(), has_bodies.end(), false);
    team.for_each(objects.size(), positions_per_slice, [&](Slice slice) {
        for (std::uint32_t place = slice.begin; place < slice.end; ++place) {
            Object& object = state.objects[index_of(objects[place])];
            if (!object.is_area()) {
                has_bodies[place / positions_per_slice] = true;
            } else if (object.transform.origin != positions[place]) {
                object.transform.origin = positions[place];
                place_area(core, index_of(objects[place]));
            }
        }
    });
    for (std::size_t begin = 0; begin < objects.size(); begin += positions_per_slice) {
        const std::size_t end =
            has_bodies[begin / positions_per_slice] ? std::min(objects.size(), begin + positions_per_slice) : begin;
        for (std::size_t place = begin; place < end; ++place) {
            if (const Object& object = state.objects[index_of(objects[place])]; !object.is_area()) {
                const Transform& latest = latest_transform(state, object);
                set_transform(core, index_of(objects[place]), {latest.x, latest.y, positions[place]});
            }
        }
    }
}

}  // namespace

Result<ObjectId> World::create_body(const BodyDef& def) {
    ObjectId id;
    const Status status = edit_if(*core_,
                                  {check(def.transform, __func__), check(def.velocity, __func__),
                                   check(def.settings, __func__), check_room(core_->state, 1, 1, __func__)},
                                  [&] { id = core_->state.id_of(graze::create_body(*core_, def)); });
    return status ? Result(id) : status.error();
}

Result<ObjectId> World::create_area(const AreaDef& def) {
    ObjectId id;
    const Status status = edit_if(
        *core_,
        {check(def.transform, __func__), check(def.settings, __func__), check_room(core_->state, 1, 1, __func__)},
        [&] { id = core_->state.id_of(graze::create_area(*core_, def)); });
    return status ? Result(id) : status.error();
}

Status World::destroy(ObjectId object) {
    return edit_if(*core_, {find_object(core_->state, object, __func__)},
                   [&] { destroy_object(*core_, index_of(object)); });
}

Result<ObjectId> World::move_to(World& other, ObjectId object) {
    const Result<ObjectIndex> found = find_object(core_->state, object, __func__);
    if (!found || &other == this) {
        return found ? Result(object) : found.error();
    }
    Core& there = *other.core_;
    ObjectId id;
    const Status status =
        edit_if(there, {check_room(there.state, 1, core_->state.objects[*found].colliders.size, __func__)}, [&] {
            id = there.state.id_of(take_object(there));
            copy_object(there, index_of(id), core_->state, *found);
            core_->note_edit();
            destroy_object(*core_, *found);
        });
    return status ? Result(id) : status.error();
}

bool World::exists(ObjectId object) const {
    return core_->state.has(object);
}

Result<std::uint64_t> World::user_data(ObjectId object) const {
    return with<Result<std::uint64_t>>(find_object(core_->state, object, __func__),
                                       [&](ObjectIndex index) { return core_->state.objects[index].user_data; });
}

Status World::set_user_data(ObjectId object, std::uint64_t user_data) {
    return edit_if(*core_, {find_object(core_->state, object, __func__)},
                   [&] { graze::set_user_data(core_->state, index_of(object), user_data); });
}

Result<bool> World::is_area(ObjectId object) const {
    return with<Result<bool>>(find_object(core_->state, object, __func__),
                              [&](ObjectIndex index) { return core_->state.objects[index].is_area(); });
}

Status World::set_enabled(ObjectId object, bool enabled) {
    return edit_if(*core_, {find_object(core_->state, object, __func__)},
                   [&] { graze::set_enabled(*core_, index_of(object), enabled); });
}

Result<bool> World::is_enabled(ObjectId object) const {
    return with<Result<bool>>(find_object(core_->state, object, __func__),
                              [&](ObjectIndex index) { return core_->state.objects[index].enabled; });
}

Status World::set_filter(ObjectId object, Filter filter) {
    return edit_if(*core_, {find_object(core_->state, object, __func__)},
                   [&] { graze::set_filter(*core_, index_of(object), filter); });
}

Result<Filter> World::filter(ObjectId object) const {
    return with<Result<Filter>>(find_object(core_->state, object, __func__),
                                [&](ObjectIndex index) { return core_->state.objects[index].filter; });
}

Status World::set_transform(ObjectId object, const Transform& transform) {
    if (!core_->state.has(object) || !is_finite(transform)) [[unlikely]] {
        return all_of({find_object(core_->state, object, __func__), check(transform, __func__)});
    }
    graze::set_transform(*core_, index_of(object), transform);
    return {};
}

Result<Transform> World::transform(ObjectId object) const {
    return with<Result<Transform>>(find_object(core_->state, object, __func__),
                                   [&](ObjectIndex index) { return core_->state.objects[index].transform; });
}

Result<Transform> World::target_transform(ObjectId object) const {
    const State& state = core_->state;
    return with<Result<Transform>>(find_object(state, object, __func__),
                                   [&](ObjectIndex index) { return latest_transform(state, state.objects[index]); });
}

Status World::set_positions(std::span<const ObjectId> objects, std::span<const Vec2> positions) {
    if (objects.size() != positions.size()) {
        return failure(ErrorCode::size_mismatch, __func__, "there must be as many positions as objects");
    }
    BatchFaults faults;
    core_->threads.run(objects.size() > 8 * std::size_t{positions_per_slice}, [&](Team& team) {
        team.for_each(objects.size(), positions_per_slice,
                      [&](Slice slice) { inspect(core_->state, objects, positions, slice, faults); });
        if (!faults.unknown && !faults.not_finite) {
            Team alone;
            move_all(*core_, faults.unordered ? alone : team, objects, positions);
        }
    });
    return all_of({require(!faults.unknown, ErrorCode::unknown_id, __func__, "an id names no object of this world"),
                   require(!faults.not_finite, ErrorCode::not_finite, __func__, "a position is not finite")});
}

Result<Bounds> World::bounds(ObjectId object) const {
    const State& state = core_->state;
    return with<Result<Bounds>>(find_object(state, object, __func__), [&](ObjectIndex index) {
        const Object& it = state.objects[index];
        Bounds all = no_bounds;
        state.for_each_solid(it, [&](const Geometry&, ColliderIndex collider) {
            all = merged(all, state.bounds_of(collider, it.pose()));
        });
        return all == no_bounds ? Bounds{it.transform.origin, it.transform.origin} : all;
    });
}

Result<std::uint32_t> World::add_shape(ObjectId object, const ShapeInstance& instance) {
    const State& state = core_->state;
    const Status status = edit_if(
        *core_, {find_object(state, object, __func__), check(instance, __func__), check_room(state, 0, 1, __func__)},
        [&] {
            append_shape(*core_, index_of(object), instance);
            shapes_changed(*core_, index_of(object));
        });
    return status ? Result(state.objects[index_of(object)].colliders.size - 1) : status.error();
}

Status World::set_shape(ObjectId object, std::uint32_t index, const ShapeInstance& instance) {
    const Result<ColliderIndex> collider = find_shape(core_->state, object, index, __func__);
    return edit_if(*core_, {collider, check(instance, __func__)}, [&] {
        if (graze::set_shape(*core_, *collider, instance)) {
            shapes_changed(*core_, index_of(object));
        }
    });
}

Status World::set_shape_transform(ObjectId object, std::uint32_t index, const Transform& transform) {
    const Result<ColliderIndex> collider = find_shape(core_->state, object, index, __func__);
    return edit_if(*core_, {collider, check(transform, __func__)}, [&] {
        if (transform != core_->state.collider_details[*collider].transform) {
            move_shape(*core_, *collider, transform);
            shapes_changed(*core_, index_of(object));
        }
    });
}

Status World::remove_shape(ObjectId object, std::uint32_t index) {
    return edit_if(*core_, {find_shape(core_->state, object, index, __func__)}, [&] {
        erase_shape(*core_, index_of(object), index);
        shapes_changed(*core_, index_of(object));
    });
}

Result<ShapeInstance> World::shape(ObjectId object, std::uint32_t index) const {
    return with<Result<ShapeInstance>>(find_shape(core_->state, object, index, __func__),
                                       [&](ColliderIndex collider) { return instance_of(core_->state, collider); });
}

Result<std::uint32_t> World::shape_count(ObjectId object) const {
    return with<Result<std::uint32_t>>(find_object(core_->state, object, __func__),
                                       [&](ObjectIndex index) { return core_->state.objects[index].colliders.size; });
}

Status World::set_area_settings(ObjectId area, const AreaSettings& settings) {
    return edit_if(*core_, {find_area(core_->state, area, __func__), check(settings, __func__)},
                   [&] { graze::set_area_settings(*core_, index_of(area), settings); });
}

Result<AreaSettings> World::area_settings(ObjectId area) const {
    return with<Result<AreaSettings>>(find_area(core_->state, area, __func__),
                                      [&](ObjectIndex index) { return graze::area_settings(core_->state, index); });
}

}  // namespace graze

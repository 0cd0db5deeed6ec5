#include "server/lifetime.hpp"

#include <algorithm>
#include <tuple>

#include "server/joint_links.hpp"
#include "server/waking.hpp"

namespace graze::gd {
namespace {

/// Each once, in an order that RIDs play no part in, as edits must reach a World alike on every machine.
std::vector<ObjectRecord*> users_of(const ShapeRecord& shape) {
    std::vector<ObjectRecord*> users;
    for (const std::uint32_t user : shape.users) {
        if (user != ShapeRecord::vacant) {
            users.push_back(&store->objects[user]);
        }
    }
    std::ranges::sort(users, {}, [](const ObjectRecord* user) { return std::pair(user->id, user->home->rid); });
    users.erase(std::unique(users.begin(), users.end()), users.end());
    return users;
}

void apply_exception(const ObjectRecord& body, const ObjectRecord& other, bool excepted) {
    if (body.home == other.home) {
        body.home->world.set_exception(body.id, other.id, excepted);
    }
}

/// Its home's World has just let go of it.
void note_departure(const ObjectRecord& object) {
    Space& home = *object.home;
    --home.residents;
    store->note_change(object, Change::edited);
    if (store->details(object).arrival != home.samples) {
        home.outbox.departures.remember(store->objects.rid_of(object), object.instance_id);
    }
}

void note_arrival(ObjectRecord& object, Space& home, ObjectId id) {
    object.home = &home;
    object.id = id;
    ++home.residents;
    store->note_change(object, Change::edited);
    store->details(object).arrival = home.samples;
    store->details(object).reshaping.reset();
}

void forget_relations(Rid body, const BodyExtras& extras) {
    for (const Rid other : extras.exceptions) {
        erase_one(store->object_details[index_of(other)].extras->excepted_by, body);
    }
    for (const Rid other : extras.excepted_by) {
        erase_one(store->object_details[index_of(other)].extras->exceptions, body);
    }
    for (const Rid joint : extras.joints) {
        unlink(*store->joints.find(joint));
    }
}

}  // namespace

bool move_home(const Call& call, ObjectRecord& object, Space& home) {
    const Result<ObjectId> id = object.home->world.move_to(home.world, object.id);
    if (!call.check(id)) {
        return false;
    }
    home.pending.held.insert(object.home->pending.held.extract(store->objects.rid_of(object)));
    note_departure(object);
    note_arrival(object, home, *id);
    if (const BodyExtras* const extras = store->details(object).extras.get()) {
        for (const Rid other : extras->exceptions) {
            apply_exception(object, *store->objects.find(other), true);
        }
        for (const Rid other : extras->excepted_by) {
            apply_exception(*store->objects.find(other), object, true);
        }
    }
    link_joints(call, object);
    return true;
}

void forget_visitors(const ObjectRecord& area, bool areas) {
    ++store->details(area).epochs[areas ? 1 : 0];
    if (Journal* const journal = area.home->journal) {
        journal->forget_listed(store->objects.rid_of(area), areas);
    }
}

Rid create_object(const Call& call, Kind kind) {
    constexpr AreaSettings raw_area{
        .monitors_bodies = false, .monitors_areas = false, .monitorable = false, .overrides = raw_overrides};
    const Rid rid = store->objects.add(kind);
    ObjectRecord& object = store->objects[index_of(rid)];
    if (index_of(rid) == store->object_details.size()) {
        store->object_details.emplace_back();
        store->join_order.emplace_back();
    }
    object.mode = kind == Kind::area ? BodyMode::fixed : BodySettings{}.mode;
    World& limbo = store->limbo.world;
    const Result<ObjectId> id = kind == Kind::area ? limbo.create_area({.settings = raw_area, .user_data = rid.id})
                                                   : limbo.create_body({.user_data = rid.id});
    if (!call.check(id)) {
        store->objects.remove(object);
        return {};
    }
    limbo.set_enabled(*id, false);
    note_arrival(object, store->limbo, *id);
    return rid;
}

void join_space(const Call& call, ObjectRecord& object, Space& space) {
    if (object.is_in(space)) {
        return;
    }
    leave_space(call, object);
    const bool changes_home = object.home != &space;
    if (changes_home && !move_home(call, object, space)) {
        return;
    }
    object.in_space = call.check(space.world.set_enabled(object.id, true));
    store->join_order[store->objects.index(object)] = ++store->joins;
    link_joints(call, object);
    ObjectDetails& details = store->details(object);
    // The shapes that it was built with count as an edit in its first space.
    if (changes_home && ++details.spaces_joined == 1 && !details.shapes.empty()) {
        note_reshaping(object);
    }
}

void leave_space(const Call& call, ObjectRecord& object) {
    if (std::exchange(object.in_space, false)) {
        object.home->world.set_enabled(object.id, false);
        link_joints(call, object);
        forget_visitors(object, false);
        forget_visitors(object, true);
    }
}

ShapeUse begin_use(ShapeRecord& shape, const ObjectRecord& user) {
    if (shape.vacancies.empty()) {
        shape.users.push_back(store->objects.index(user));
        return {store->shapes.index(shape), static_cast<std::uint32_t>(shape.users.size() - 1)};
    }
    const std::uint32_t place = shape.vacancies.back();
    shape.vacancies.pop_back();
    shape.users[place] = store->objects.index(user);
    return {store->shapes.index(shape), place};
}

void end_use(ShapeUse use) {
    ShapeRecord& shape = store->shapes[use.shape];
    shape.users[use.place] = ShapeRecord::vacant;
    shape.vacancies.push_back(use.place);
}

void remove_shape(ObjectRecord& object, std::uint32_t index) {
    std::vector<ShapeUse>& uses = store->details(object).shapes;
    object.home->world.remove_shape(object.id, index);
    end_use(uses[index]);
    uses.erase(uses.begin() + index);
    note_reshaping(object);
    store->note_change(object, Change::reshaped);
}

void update_users(const Call& call, const ShapeRecord& shape) {
    for (const ObjectRecord* const user : users_of(shape)) {
        const std::vector<ShapeUse>& uses = store->details(*user).shapes;
        for (std::uint32_t index = 0; index < uses.size(); ++index) {
            if (uses[index].shape == store->shapes.index(shape)) {
                ShapeInstance instance = *user->home->world.shape(user->id, index);
                instance.shape = shape.shape;
                call.check(user->home->world.set_shape(user->id, index, instance));
            }
        }
        wake_after_edit(*user);
        store->note_change(*user, Change::reshaped);
    }
}

void set_exception(ObjectRecord& body, ObjectRecord& other, bool excepted) {
    const Rid body_rid = store->objects.rid_of(body);
    const Rid other_rid = store->objects.rid_of(other);
    std::vector<Rid>& exceptions = store->details(body).make_extras().exceptions;
    std::vector<Rid>& excepted_by = store->details(other).make_extras().excepted_by;
    const bool has_entry = exceptions.size() < excepted_by.size() ? std::ranges::count(exceptions, other_rid) > 0
                                                                  : std::ranges::count(excepted_by, body_rid) > 0;
    if (has_entry && !excepted) {
        erase_one(exceptions, other_rid);
        erase_one(excepted_by, body_rid);
    } else if (excepted && !has_entry) {
        exceptions.push_back(other_rid);
        excepted_by.push_back(body_rid);
    }
    apply_exception(body, other, excepted);
    wake_after_edit(body);
    store->note_change(body, Change::moved);
}

void remove_exception(const Call& call, ObjectRecord& body, ObjectRecord& other) {
    set_exception(body, other, false);
    lift_joint_exceptions(call, body, store->objects.rid_of(other));
}

bool are_excepted(const ObjectRecord& a, const ObjectRecord& b) {
    const BodyExtras* const extras = store->details(a).extras.get();
    const Rid other = store->objects.rid_of(b);
    const auto joins_silently = [other](Rid rid) {
        const JointRecord& joint = *store->joints.find(rid);
        return joint.keeps_bodies_apart() && (joint.body_a == other || joint.body_b == other) && is_enabled(joint);
    };
    return extras != nullptr &&
           (std::ranges::count(extras->exceptions, other) + std::ranges::count(extras->excepted_by, other) > 0 ||
            std::ranges::any_of(extras->joints, joins_silently));
}

void free_object(ObjectRecord& object) {
    ObjectDetails& details = store->details(object);
    object.home->world.destroy(object.id);
    object.home->pending.held.erase(store->objects.rid_of(object));
    note_departure(object);
    if (details.extras) {
        forget_relations(store->objects.rid_of(object), *details.extras);
    }
    std::ranges::for_each(details.shapes, end_use);
    details.shapes.clear();
    details.trail.reset();
    details.canvas_id = 0;
    details.spaces_joined = 0;
    details.mass_at_mode_change = 1;
    details.listener = Listener::nobody;
    store->objects.remove(object);
    store->retire(std::tuple(std::move(details.callbacks), std::move(details.state), std::move(details.extras)));
}

void free_shape(ShapeRecord& shape) {
    for (ObjectRecord* const user : users_of(shape)) {
        const std::vector<ShapeUse>& uses = store->details(*user).shapes;
        for (auto index = static_cast<std::uint32_t>(uses.size()); index-- > 0;) {
            if (uses[index].shape == store->shapes.index(shape)) {
                remove_shape(*user, index);
            }
        }
    }
    store->shapes.remove(shape);
}

void free_space(const Call& call, SpaceRecord& record) {
    Space& space = *record.space;
    for (std::uint32_t index = 0; space.residents > 0; ++index) {
        ObjectRecord& object = store->objects[index];
        if (object.home == &space) {
            leave_space(call, object);
            if (!move_home(call, object, store->limbo)) {
                return;
            }
        }
    }
    space.active = false;
    std::erase(store->active_spaces, space.rid);
    store->spaces.remove(record);
}

void abandon_leaks() {
    std::size_t leaked = 0;
    for (const ObjectRecord& object : store->objects.slots()) {
        leaked += object.home != nullptr ? 1 : 0;
        ObjectDetails& details = store->details(object);
        std::construct_at(&details.callbacks);
        if (details.extras) {
            std::construct_at(&details.extras->force_callback);
            std::construct_at(&details.extras->force_userdata);
        }
    }
    if (leaked > 0) {
        log_warning(engine_name, std::to_string(leaked) + " bodies or areas were never freed");
    }
}

}  // namespace graze::gd

/// Replacing the World, and having the server's records point into it.

#include "rewinding/nodes.hpp"
#include "rewinding/space_history.hpp"
#include "server/held_motion.hpp"
#include "server/joint_links.hpp"
#include "server/lifetime.hpp"

namespace graze::gd {
namespace {

void give_shapes(World& world, ObjectId object, std::span<const ShapeInstance> shapes) {
    for (std::uint32_t count = *world.shape_count(object); count > shapes.size(); --count) {
        world.remove_shape(object, count - 1);
    }
    for (std::uint32_t index = 0; index < shapes.size(); ++index) {
        if (!world.set_shape(object, index, shapes[index])) {
            (void)world.add_shape(object, shapes[index]);
        }
    }
}

void follow_settings(Space& space) {
    const WorldSettings settings = space.world.settings();
    space.defaults.gravity = settings.gravity;
    space.defaults.linear_damp = settings.linear_damp;
    space.defaults.angular_damp = settings.angular_damp;
}

}  // namespace

/// Putting back the nodes has touched more.
void SpaceHistory::gather_due() {
    for (const Journal::Entry& entry : journal_.objects) {
        due_objects_.push_back(entry.object.id);
        if (entry.change == Change::reshaped) {
            reshaped_.push_back(entry.object.id);
        }
    }
    for (const Rid joint : journal_.joints) {
        due_joints_.push_back(joint.id);
    }
    for (Keys* keys : {&due_objects_, &due_joints_, &reshaped_}) {
        sort_and_merge(*keys);
    }
}

void SpaceHistory::put_back_relations(const Call& call, ObjectRecord& object, const ObjectState& saved) {
    if (saved.in_space != object.in_space && !collision_node_of(object)) {
        saved.in_space ? join_space(call, object, space_) : leave_space(call, object);
    }
    store->join_order[store->objects.index(object)] = saved.turn;
    ObjectDetails& details = store->details(object);
    if (!details.extras && saved.exceptions.empty() && saved.conveyor == Velocity{}) {
        return;
    }
    BodyExtras& extras = details.make_extras();
    extras.conveyor = saved.conveyor;
    if (extras.exceptions != saved.exceptions) {
        while (!extras.exceptions.empty()) {
            set_exception(object, *store->objects.find(extras.exceptions.back()), false);
        }
        for (const Rid rid : saved.exceptions) {
            if (ObjectRecord* const other = store->objects.find(rid)) {
                set_exception(object, *other, true);
            }
        }
    }
}

/// Those that the saved World lacks wait in limbo. Returns the ones that are to come back, in the order of their ids.
std::vector<Rid> SpaceHistory::set_newcomers_aside(const Call& call) {
    absent_.clear();
    for (const std::uint64_t key : due_objects_) {
        if (ObjectRecord* const object = resident(key); object != nullptr && objects_.find(key) == nullptr) {
            absent_.push_back(object);
        }
    }
    std::ranges::sort(absent_, {}, &ObjectRecord::id);
    std::vector<Rid> newcomers;
    for (ObjectRecord* const object : absent_) {
        space_.world.set_enabled(object->id, false);
        move_home(call, *object, store->limbo);
        if (object->in_space || !collision_node_of(*object) || node_in_tree(object->instance_id)) {
            newcomers.push_back(store->objects.rid_of(*object));
        }
    }
    return newcomers;
}

std::vector<SpaceHistory::Reshaped> SpaceHistory::read_reshaped() const {
    std::vector<Reshaped> reshaped;
    for (const std::uint64_t key : reshaped_) {
        if (const ObjectRecord* const object = resident(key)) {
            std::vector<ShapeInstance>& shapes = reshaped.emplace_back(Reshaped{{key}}).shapes;
            while (const Result<ShapeInstance> shape =
                       space_.world.shape(object->id, static_cast<std::uint32_t>(shapes.size()))) {
                shapes.push_back(*shape);
            }
        }
    }
    return reshaped;
}

void SpaceHistory::point_objects() {
    for (const std::uint64_t key : due_objects_) {
        const ObjectState* const saved = objects_.find(key);
        if (ObjectRecord* const object = saved != nullptr ? resident(key) : nullptr) {
            object->id = saved->id;
            object->mode = kind_of({key}) == Kind::body ? space_.world.body_settings(saved->id)->mode : BodyMode::fixed;
        }
    }
}

void SpaceHistory::point_joints() {
    for (const std::uint64_t key : due_joints_) {
        const JointState* const saved = joints_.find(key);
        JointRecord* const joint = store->joints.find({key});
        if (saved == nullptr) {
            continue;
        }
        if (joint != nullptr && (saved->node == 0 || node_in_tree(saved->node))) {
            replace_joint(*joint, saved->record);
        } else {
            space_.world.destroy_joint(saved->record.id);
        }
    }
}

void SpaceHistory::point_guests(const Loose& loose) {
    for (const Loose::Swarm& swarm : loose.swarms) {
        if (std::ranges::count(space_.guests, swarm.node, &Space::Visit::node) == 0) {
            space_.world.destroy_swarm(swarm.id);
        }
    }
    for (const Space::Visit& visit : space_.guests) {
        const auto saved = std::ranges::find(loose.swarms, visit.node, &Loose::Swarm::node);
        visit.guest->adopt(space_.world, saved != loose.swarms.end() ? saved->id : SwarmId{});
    }
    std::ranges::sort(space_.guests, {}, [](const Space::Visit& it) { return it.guest->swarm(); });
}

/// Does again what the game did that a rewind does not undo. The journal has it once more, for the next rewind.
void SpaceHistory::reconcile(const Call& call, std::span<const Rid> newcomers, std::span<const Reshaped> reshaped) {
    World& world = space_.world;
    for (const std::uint64_t key : due_objects_) {
        const ObjectState* const saved = objects_.find(key);
        const ObjectRecord* const object = resident(key);
        if (saved != nullptr && object == nullptr) {
            world.destroy(saved->id);
        } else if (object != nullptr && *world.is_enabled(object->id) != object->in_space) {
            world.set_enabled(object->id, object->in_space);
        }
        journal_.note({key}, Change::moved);
    }
    for (const Rid rid : newcomers) {
        ObjectRecord& object = *store->objects.find(rid);
        if (move_home(call, object, space_)) {
            world.set_enabled(object.id, object.in_space);
        }
    }
    for (const Reshaped& it : reshaped) {
        give_shapes(world, resident(it.object.id)->id, it.shapes);
        journal_.note(it.object, Change::reshaped);
    }
    for (const std::uint64_t key : due_joints_) {
        journal_.joints.push_back({key});
        JointRecord* const joint = store->joints.find({key});
        if (joint != nullptr && (joint->home == nullptr || !joint->home->world.joint(joint->id))) {
            set_joint(call, *joint, JointDef(joint->def));
        }
    }
}

void SpaceHistory::put_back(const Call& call, const Loose& loose, const std::function<void(World&)>& replace) {
    gather_due();
    for (const std::uint64_t key : due_objects_) {
        if (const ObjectState* const saved = objects_.find(key); saved != nullptr && resident(key) != nullptr) {
            put_back_relations(call, *resident(key), *saved);
        }
    }
    const std::vector<Rid> newcomers = set_newcomers_aside(call);
    gather_due();
    const std::vector<Reshaped> reshaped = read_reshaped();
    for (const std::uint64_t key : due_joints_) {
        if (JointRecord* const joint = store->joints.find({key}); joint != nullptr && joint->home == &space_) {
            joint->home = nullptr;
        }
    }
    replace(space_.world);
    point_objects();
    point_joints();
    point_guests(loose);
    restore_pending(space_, loose.pending);
    reconcile(call, newcomers, reshaped);
    follow_settings(space_);
    space_.outbox.has_uncollected_events = false;
    space_.outbox.bodies.clear();
    space_.outbox.crossings.clear();
    space_.outbox.broken_joints.clear();
    ++space_.samples;
    for (Keys* due : {&due_objects_, &due_listings_, &due_joints_, &reshaped_}) {
        due->clear();
    }
}

}  // namespace graze::gd

/// `World`'s calls for itself, its step, its events and its joints.

#include "graze/world.hpp"
#include "api/checks.hpp"
#include "api/engine.hpp"
#include "edit/joints.hpp"
#include "relations/area_events.hpp"
#include "relations/contacts.hpp"
#include "relations/islands.hpp"
#include "relations/overlaps.hpp"
#include "step/step.hpp"

namespace graze {
namespace {

Result<JointIndex> find_joint(const State& state, JointId id, const char* call) {
    if (!state.has(id)) {
        return Error{ErrorCode::unknown_id, call, "no joint of this world has that id"};
    }
    return index_of(id);
}

template <class Id>
void list_ids(std::span<const std::uint32_t> generations, std::vector<Id>& ids) {
    ids.clear();
    for (std::uint32_t index = 0; index < generations.size(); ++index) {
        if (generations[index] % 2 == 1) {
            ids.push_back({index, generations[index]});
        }
    }
}

}  // namespace

World::World(const Hardware& hardware) : core_(std::make_unique<detail::Engine>(hardware)) {}
World::World(World&& other) noexcept = default;
World& World::operator=(World&& other) noexcept = default;
World::~World() = default;

WorldSettings World::settings() const {
    return core_->state.settings;
}

Status World::set_settings(const WorldSettings& settings) {
    const Status status = check(settings, __func__);
    if (status) {
        store_settings(core_->state, settings);
    }
    return status;
}

void World::list_objects(std::vector<ObjectId>& ids) const {
    list_ids(core_->state.generations, ids);
}

void World::list_joints(std::vector<JointId>& ids) const {
    list_ids(core_->state.joint_generations, ids);
}

void World::list_swarms(std::vector<SwarmId>& ids) const {
    list_ids(core_->state.swarms.generations, ids);
}

Status World::step(float seconds) {
    if (!is_finite(seconds)) {
        return Error{ErrorCode::not_finite, __func__, "the time is not finite"};
    }
    if (seconds < 0) {
        return Error{ErrorCode::out_of_range, __func__, "the time is negative"};
    }
    const Crowding crowding = run_step(*core_, core_->scratch, core_->swarm_scratch, core_->threads, seconds);
    if (crowding.of_contacts || crowding.of_overlaps) {
        return Error{ErrorCode::limit_reached, __func__,
                     crowding.of_contacts
                         ? "too many bodies overlap (max_contact_pairs); those in the crowd pass through each other"
                         : "too many areas overlap (max_overlap_pairs); those in the crowd detect nothing new"};
    }
    return require(!crowding.of_paths, ErrorCode::limit_reached, __func__,
                   "a crowd's path grid has too many cells (max_path_cells), or too many for its number of goals "
                   "(max_route_cells), so members walk straight; raise path_cell");
}

std::span<const AreaEvent> World::area_events() const {
    return core_->events.areas;
}

void World::update_area_events() {
    if (core_->events.outdated || !core_->state.departures.empty()) {
        take_lasting_departures(*core_);
        publish_area_events(*core_);
    }
}

std::span<const BodyEvent> World::body_events() const {
    return core_->events.bodies;
}

Statistics World::statistics() const {
    const State& state = core_->state;
    std::vector<BodyIndex> active;
    state.active_bodies.list(active);
    return {static_cast<std::uint32_t>(active.size()), state.contact_slots.in_use(), count_islands(state)};
}

void World::contact_positions(std::vector<Vec2>& points) const {
    const State& state = core_->state;
    std::vector<ContactIndex> active;
    state.active_contacts.list(active);
    points.clear();
    for (const ContactIndex index : active) {
        const Contact& contact = state.contacts[index];
        const bool awake = state.active_bodies.has(contact.body_a) || state.active_bodies.has(contact.body_b);
        for (std::uint32_t point = 0; awake && point < contact.point_count; ++point) {
            if (gap_at(state, contact, point) <= state.tolerances().margin() / 4) {
                points.push_back(state.centers[contact.body_a].position + arm_of(state, contact, point, true));
            }
        }
    }
}

Result<JointId> World::create_joint(const JointDef& def) {
    const State& state = core_->state;
    const Status status =
        all_of({check(state, def, __func__), require(state.joint_slots.in_use() < max_objects, ErrorCode::limit_reached,
                                                     __func__, "the world is full (max_objects)")});
    if (!status) {
        return status.error();
    }
    core_->note_edit();
    const JointIndex index = graze::create_joint(*core_, def);
    return JointId{number_of(index), state.joint_generations[index]};
}

Status World::set_joint(JointId joint, const JointDef& def) {
    const State& state = core_->state;
    if (const Status status = all_of({find_joint(state, joint, __func__), check(state, def, __func__)}); !status) {
        return status;
    }
    const JointDef& before = state.joints[index_of(joint)].def;
    if (def.kind != before.kind || def.body_a != before.body_a || def.body_b != before.body_b) {
        return Error{ErrorCode::wrong_kind, __func__, "a joint cannot change its kind or its bodies"};
    }
    core_->note_edit();
    graze::set_joint(*core_, index_of(joint), def);
    return {};
}

Result<JointDef> World::joint(JointId joint) const {
    return with<Result<JointDef>>(find_joint(core_->state, joint, __func__),
                                  [&](JointIndex index) { return core_->state.joints[index].def; });
}

Status World::destroy_joint(JointId joint) {
    return with<Status>(find_joint(core_->state, joint, __func__), [&](JointIndex index) {
        core_->note_edit();
        graze::destroy_joint(*core_, index);
        return Status{};
    });
}

}  // namespace graze

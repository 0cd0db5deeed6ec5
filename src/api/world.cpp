/// `World`'s calls for itself, its step and its events.

#include "graze/world.hpp"
#include "api/checks.hpp"
#include "api/engine.hpp"
#include "relations/area_events.hpp"
#include "relations/contacts.hpp"
#include "relations/islands.hpp"
#include "relations/overlaps.hpp"
#include "step/step.hpp"

namespace graze {
namespace {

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
        return failure(ErrorCode::not_finite, __func__, "the time is not finite");
    }
    if (seconds < 0) {
        return failure(ErrorCode::out_of_range, __func__, "the time is negative");
    }
    const Crowding crowding = run_step(*core_, core_->scratch, core_->swarm_scratch, core_->threads, seconds);
    if (crowding.of_contacts || crowding.of_overlaps) {
        return failure(ErrorCode::limit_reached, __func__,
                       crowding.of_contacts
                           ? "too many bodies overlap (max_contact_pairs); those in the crowd pass through each other"
                           : "too many areas overlap (max_overlap_pairs); those in the crowd detect nothing new");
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

std::span<const ContactEvent> World::contact_events() const {
    return core_->events.contacts;
}

std::span<const JointId> World::broken_joints() const {
    return core_->events.broken_joints;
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

}  // namespace graze

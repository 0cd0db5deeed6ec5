/// `World`'s calls for itself, its events and its joints.

#include "graze/world.hpp"

#include "math/simd.hpp"
#include "world/area_events.hpp"
#include "world/checks.hpp"
#include "world/joints.hpp"
#include "world/reports.hpp"
#include "world/sleep.hpp"

namespace graze {
namespace {

Result<std::uint32_t> find_joint(const State& state, JointId id, const char* call) {
    if (!state.has(id)) {
        return Error{ErrorCode::unknown_id, call, "no joint of this world has that id"};
    }
    return id.index;
}

}  // namespace

Core::Core(const Hardware& hardware)
    : index(kernels_for<TreeKernels>(choose_simd(hardware.simd))),
      solver(choose_simd(hardware.simd)),
      threads(hardware) {
    state.body_slots.take(state.bodies, state.centers, state.velocities, state.inertias, state.reaches);
    state.bodies[ground_body].settings.mode = BodyMode::fixed;
    cover_bodies();
}

void Core::cover_bodies() {
    const std::size_t count = state.bodies.size();
    state.active_bodies.cover(count);
    state.listing_bodies.cover(count);
    if (count > scratch.shifts.size()) {
        for (std::vector<Motion>* rows :
             {&scratch.accelerations, &scratch.shifts, &scratch.travels, &scratch.first_velocities}) {
            rows->resize(count + count / 8);
        }
    }
}

World::World(const Hardware& hardware) : core_(std::make_unique<Core>(hardware)) {}
World::World(World&& other) noexcept = default;
World& World::operator=(World&& other) noexcept = default;
World::~World() = default;

WorldSettings World::settings() const {
    return core_->state.settings;
}

Status World::set_settings(const WorldSettings& settings) {
    const Status status = check(settings, __func__);
    if (status) {
        core_->state.settings = settings;
    }
    return status;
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
    std::vector<std::uint32_t> active;
    state.active_bodies.list(active);
    return {static_cast<std::uint32_t>(active.size()), state.contact_slots.in_use(), count_islands(state)};
}

void World::contact_positions(std::vector<Vec2>& points) const {
    const State& state = core_->state;
    std::vector<std::uint32_t> active;
    state.active_contacts.list(active);
    points.clear();
    for (const std::uint32_t index : active) {
        const Contact& contact = state.contacts[index];
        const bool awake = state.active_bodies.has(contact.body_a) || state.active_bodies.has(contact.body_b);
        for (std::uint32_t point = 0; awake && point < contact.point_count; ++point) {
            if (gap_at(state, contact, point) <= state.tolerances().speculation() / 4) {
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
    const std::uint32_t index = graze::create_joint(*core_, def);
    return JointId{index, state.joint_generations[index]};
}

Status World::set_joint(JointId joint, const JointDef& def) {
    const State& state = core_->state;
    if (const Status status = all_of({find_joint(state, joint, __func__), check(state, def, __func__)}); !status) {
        return status;
    }
    const JointDef& before = state.joints[joint.index].def;
    if (def.kind != before.kind || def.body_a != before.body_a || def.body_b != before.body_b) {
        return Error{ErrorCode::wrong_kind, __func__, "a joint cannot change its kind or its bodies"};
    }
    core_->note_edit();
    graze::set_joint(*core_, joint.index, def);
    return {};
}

Result<JointDef> World::joint(JointId joint) const {
    return with<Result<JointDef>>(find_joint(core_->state, joint, __func__),
                                  [&](std::uint32_t index) { return core_->state.joints[index].def; });
}

Status World::destroy_joint(JointId joint) {
    return with<Status>(find_joint(core_->state, joint, __func__), [&](std::uint32_t index) {
        core_->note_edit();
        graze::destroy_joint(*core_, index);
        return Status{};
    });
}

}  // namespace graze

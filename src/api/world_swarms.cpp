/// `World`'s calls that change crowds and bullets.

#include "api/engine.hpp"
#include "api/swarm_checks.hpp"
#include "swarms/roster.hpp"
#include "swarms/walking.hpp"

namespace graze {
namespace {

Result<SwarmId> create_swarm(detail::Engine& engine, const SwarmSettings& settings, const Status& checked,
                             const char* call) {
    Swarms& swarms = engine.state.swarms;
    const Status status = all_of({checked, require(swarms.slots.in_use() < max_swarms, ErrorCode::limit_reached, call,
                                                   "the world has too many crowds and sets of bullets (max_swarms)")});
    if (!status) {
        return status.error();
    }
    const SwarmIndex swarm = swarms.slots.take(swarms.settings, swarms.populations);
    swarms.generations.resize(swarms.settings.size());
    ++swarms.generations[swarm];
    swarms.settings[swarm] = settings;
    engine.swarm_scratch.works.resize(std::max(engine.swarm_scratch.works.size(), swarms.settings.size()));
    return swarms.id_of(swarm);
}

/// Calls `finish(member, place)` for each new member.
template <class Finish>
Result<MemberId> add_members(detail::Engine& engine, const Result<SwarmIndex>& found, std::span<const Vec2> positions,
                             const Status& checked, const char* call, const Finish& finish) {
    Swarms& swarms = engine.state.swarms;
    const bool has_room = !found || positions.size() <= max_members - swarms.populations[*found].count;
    const Status status =
        all_of({found, checked, require_all_finite(call, "a position is not finite", positions),
                require(has_room, ErrorCode::limit_reached, call, "there would be too many members (max_members)")});
    if (!status) {
        return status.error();
    }
    Population& population = swarms.populations[*found];
    const MemberId first = swarms.last_member + 1;
    for (std::size_t place = 0; place < positions.size(); ++place) {
        finish(add_member(population, ++swarms.last_member, positions[place]), place);
    }
    tidy_if_many_came(population, swarms.settings[*found], engine.swarm_scratch.works[*found].sorting);
    return first;
}

/// Calls `edit(population, member, place)` for each of `ids` that is alive.
template <class Edit>
Status edit_members(State& state, const Result<SwarmIndex>& found, std::span<const MemberId> ids,
                    std::initializer_list<Status> checks, const Edit& edit) {
    return use_swarm(found, checks, [&](SwarmIndex swarm) {
        Population& population = state.swarms.populations[swarm];
        for (std::size_t place = 0; place < ids.size(); ++place) {
            if (Member* const member = find_member(population, ids[place])) {
                edit(population, *member, place);
            }
        }
    });
}

}  // namespace

Result<SwarmId> World::create_crowd(const CrowdSettings& settings) {
    return create_swarm(*core_, {.is_crowd = true, .crowd = settings}, check(settings, __func__), __func__);
}

Result<SwarmId> World::create_bullets(const BulletSettings& settings) {
    return create_swarm(*core_, {.bullets = settings}, check(settings, __func__), __func__);
}

Status World::destroy_swarm(SwarmId swarm) {
    Swarms& swarms = core_->state.swarms;
    return use_swarm(find_swarm(core_->state, swarm, __func__), {}, [&](SwarmIndex index) {
        swarms.populations[index] = {};
        core_->swarm_scratch.works[index] = {};
        ++swarms.generations[index];
        swarms.slots.release(index);
    });
}

Status World::set_swarm_enabled(SwarmId swarm, bool enabled) {
    return use_swarm(find_swarm(core_->state, swarm, __func__), {},
                     [&](SwarmIndex index) { core_->state.swarms.settings[index].enabled = enabled; });
}

Status World::set_crowd_settings(SwarmId crowd, const CrowdSettings& settings) {
    return use_swarm(find_crowd(core_->state, crowd, __func__), {check(settings, __func__)},
                     [&](SwarmIndex index) { core_->state.swarms.settings[index].crowd = settings; });
}

Result<CrowdSettings> World::crowd_settings(SwarmId crowd) const {
    return with<Result<CrowdSettings>>(find_crowd(core_->state, crowd, __func__),
                                       [&](SwarmIndex index) { return core_->state.swarms.settings[index].crowd; });
}

Status World::set_bullet_settings(SwarmId bullets, const BulletSettings& settings) {
    return use_swarm(find_bullets(core_->state, bullets, __func__), {check(settings, __func__)},
                     [&](SwarmIndex index) { core_->state.swarms.settings[index].bullets = settings; });
}

Result<BulletSettings> World::bullet_settings(SwarmId bullets) const {
    return with<Result<BulletSettings>>(find_bullets(core_->state, bullets, __func__),
                                        [&](SwarmIndex index) { return core_->state.swarms.settings[index].bullets; });
}

Result<MemberId> World::spawn(SwarmId crowd, std::span<const Vec2> positions, std::uint64_t user_data) {
    return add_members(*core_, find_crowd(core_->state, crowd, __func__), positions, {}, __func__,
                       [&](const Member& member, std::size_t) {
                           core_->state.swarms.populations[index_of(crowd)].details[member.entry].user_data = user_data;
                       });
}

Result<MemberId> World::fire(SwarmId bullets, std::span<const Vec2> positions, std::span<const Vec2> velocities,
                             std::uint64_t user_data) {
    const Status checked = all_of({require(positions.size() == velocities.size(), ErrorCode::size_mismatch, __func__,
                                           "positions and velocities differ in length"),
                                   require_all_finite(__func__, "a velocity is not finite", velocities)});
    return add_members(*core_, find_bullets(core_->state, bullets, __func__), positions, checked, __func__,
                       [&](Member& bullet, std::size_t place) {
                           core_->state.swarms.populations[index_of(bullets)].details[bullet.entry].user_data =
                               user_data;
                           bullet.aim = velocities[place];
                           bullet.pace = velocities[place];
                           bullet.is_marked = true;
                       });
}

Status World::remove_members(SwarmId swarm, std::span<const MemberId> ids) {
    return edit_members(core_->state, find_swarm(core_->state, swarm, __func__), ids, {},
                        [](Population& population, Member& member, std::size_t) {
                            strike_off(population, member);
                            --population.count;
                        });
}

Status World::clear_members(SwarmId swarm) {
    return use_swarm(find_swarm(core_->state, swarm, __func__), {},
                     [&](SwarmIndex index) { graze::clear_members(core_->state.swarms.populations[index]); });
}

Status World::set_velocities(SwarmId swarm, std::span<const MemberId> ids, std::span<const Vec2> velocities) {
    return edit_members(core_->state, find_swarm(core_->state, swarm, __func__), ids,
                        {require(ids.size() == velocities.size(), ErrorCode::size_mismatch, __func__,
                                 "ids and velocities differ in length"),
                         require_all_finite(__func__, "a velocity is not finite", velocities)},
                        [&](Population& population, Member& member, std::size_t place) {
                            member.aim = velocities[place];
                            member.task = member.aim == Vec2{} ? Task::stand : Task::walk;
                            population.fastest_walk = greater(length(member.aim), population.fastest_walk);
                        });
}

Status World::set_colors(SwarmId swarm, std::span<const MemberId> ids, const Tint& color) {
    return edit_members(
        core_->state, find_swarm(core_->state, swarm, __func__), ids,
        {require_finite(__func__, "the color is not finite", color[0], color[1], color[2], color[3])},
        [&](Population& population, Member& member, std::size_t) { population.details[member.entry].color = color; });
}

Status World::set_rows(SwarmId swarm, std::span<const MemberId> ids, std::uint32_t row) {
    return edit_members(
        core_->state, find_swarm(core_->state, swarm, __func__), ids, {},
        [&](Population& population, Member& member, std::size_t) { population.details[member.entry].row = row; });
}

Status World::send(SwarmId crowd, std::span<const MemberId> ids, Vec2 point) {
    std::uint32_t order = 0;
    const auto party = static_cast<std::uint8_t>(lesser(std::sqrt(static_cast<float>(ids.size())), UINT8_MAX));
    return edit_members(core_->state, find_crowd(core_->state, crowd, __func__), ids,
                        {require_finite(__func__, "the point is not finite", point)},
                        [&](Population& population, Member& member, std::size_t) {
                            order = order != 0 ? order : population.last_order % INT32_MAX + 1;
                            population.last_order = order;
                            member.task = Task::go;
                            member.aim = point;
                            member.order = order;
                            member.party = party;
                        });
}

Status World::stop(SwarmId crowd, std::span<const MemberId> ids) {
    return edit_members(core_->state, find_crowd(core_->state, crowd, __func__), ids, {},
                        [](Population&, Member& member, std::size_t) { member.task = Task::stand; });
}

Status World::chase(SwarmId crowd, std::span<const MemberId> ids) {
    return edit_members(core_->state, find_crowd(core_->state, crowd, __func__), ids, {},
                        [](Population&, Member& member, std::size_t) { member.task = Task::chase; });
}

Status World::push(SwarmId crowd, std::span<const MemberId> ids, Vec2 from, float speed) {
    return edit_members(core_->state, find_crowd(core_->state, crowd, __func__), ids,
                        {require_finite(__func__, "the point or the speed is not finite", from, speed)},
                        [&](Population& population, Member& member, std::size_t) {
                            const Vec2 away = member.position != from ? member.position - from
                                                                      : scatter_of(population.ids[member.entry]);
                            member.knock =
                                limited(member.knock * (member.timer / knock_seconds) + normalized(away) * speed);
                            member.timer = knock_seconds;
                        });
}

}  // namespace graze

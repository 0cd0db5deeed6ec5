/// `World`'s calls that read crowds and bullets.

#include "api/engine.hpp"
#include "api/swarm_checks.hpp"
#include "swarms/roster.hpp"
#include "swarms/searches.hpp"

namespace graze {
namespace {

Status check_distance(float distance, const char* call) {
    return all_of({require_finite(call, "the radius or margin is not finite, or beyond 1e15", distance),
                   require(distance >= 0, ErrorCode::out_of_range, call, "the radius or margin is negative")});
}

Status check_rect(const Bounds& rect, const char* call) {
    return require_finite(call, "the rectangle is not finite", rect.min, rect.max);
}

Status check_outline(std::span<const Vec2> outline, const char* call) {
    return all_of({require(outline.empty() || outline.size() >= 3, ErrorCode::out_of_range, call,
                           "the outline has fewer than 3 vertices"),
                   require(outline.size() <= max_vertices, ErrorCode::limit_reached, call,
                           "the outline has more than max_vertices vertices"),
                   require_all_finite(call, "a vertex of the outline is not finite", outline)});
}

Bounds upright(const Bounds& rect) {
    return {lesser(rect.min, rect.max), greater(rect.min, rect.max)};
}

/// Replaces `list` with `read(population, entry)` for each living member, by rising id.
template <class Item, class Read>
Status list_members(const State& state, SwarmId swarm, const char* call, std::vector<Item>& list, const Read& read) {
    list.clear();
    return use_swarm(find_swarm(state, swarm, call), {}, [&](SwarmIndex index) {
        const Population& population = state.swarms.populations[index];
        list.resize(population.count);
        Item* next = list.data();
        for (std::size_t entry = 0; entry < population.ids.size(); ++entry) {
            if (population.places[entry] != no_index) {
                *next++ = read(population, entry);
            }
        }
    });
}

const SwarmWork* work_of(const detail::Engine& engine, SwarmId swarm) {
    const ArrayBy<SwarmIndex, SwarmWork>& works = engine.swarm_scratch.works;
    return works.covers(index_of(swarm)) && works[index_of(swarm)].generation == swarm.generation
               ? &works[index_of(swarm)]
               : nullptr;
}

}  // namespace

Result<std::uint32_t> World::member_count(SwarmId swarm) const {
    return with<Result<std::uint32_t>>(find_swarm(core_->state, swarm, __func__),
                                       [&](SwarmIndex index) { return core_->state.swarms.populations[index].count; });
}

Result<MemberState> World::member(SwarmId swarm, MemberId id) const {
    const Result<SwarmIndex> found = find_swarm(core_->state, swarm, __func__);
    if (!found) {
        return found.error();
    }
    const SwarmView view(core_->state, *found);
    const Member* const it = find_member(view.population, id);
    if (it == nullptr) {
        return failure(ErrorCode::unknown_id, __func__, "no member of this swarm has that id");
    }
    return state_of(view.population, view.settings, *it);
}

Status World::member_ids(SwarmId swarm, std::vector<MemberId>& ids) const {
    return list_members(core_->state, swarm, __func__, ids,
                        [](const Population& population, std::size_t entry) { return population.ids[entry]; });
}

Status World::member_positions(SwarmId swarm, std::vector<Vec2>& positions) const {
    return list_members(core_->state, swarm, __func__, positions, [](const Population& population, std::size_t entry) {
        if (constexpr std::size_t ahead = 24;
            entry + ahead < population.places.size() && population.places[entry + ahead] != no_index) {
            prefetch(&population.members[population.places[entry + ahead]]);
        }
        return population.members[population.places[entry]].position;
    });
}

Status World::members_to_draw(SwarmId swarm, const Bounds& region, std::vector<MemberState>& members) const {
    members.clear();
    return use_swarm(find_swarm(core_->state, swarm, __func__), {check_rect(region, __func__)}, [&](SwarmIndex index) {
        list_for_drawing({core_->state, index}, upright(region), members);
    });
}

Status World::find_in_circle(SwarmId swarm, Vec2 center, float radius, std::vector<MemberId>& found) const {
    found.clear();
    return use_swarm(find_swarm(core_->state, swarm, __func__),
                     {require_finite(__func__, "the centre is not finite", center), check_distance(radius, __func__)},
                     [&](SwarmIndex index) {
                         graze::find_in_circle({core_->state, index}, center, radius, found);
                     });
}

Status World::find_in_rect(SwarmId swarm, const Bounds& rect, std::vector<MemberId>& found) const {
    found.clear();
    return use_swarm(find_swarm(core_->state, swarm, __func__), {check_rect(rect, __func__)}, [&](SwarmIndex index) {
        graze::find_in_rect({core_->state, index}, upright(rect), found);
    });
}

Status World::find_touching(SwarmId swarm, const TouchQuery& query, std::vector<MemberId>& found) const {
    const State& state = core_->state;
    found.clear();
    return use_swarm(find_swarm(state, swarm, __func__),
                     {find_object(state, query.object, __func__), check_distance(query.margin, __func__),
                      check(query.transform.value_or(Transform{}), __func__)},
                     [&](SwarmIndex index) {
                         graze::find_touching(state, {state, index}, index_of(query.object),
                                              query.transform.value_or(*target_transform(query.object)), query.margin,
                                              found);
                     });
}

Status World::find_nearest(SwarmId swarm, std::span<const Vec2> points, float radius, std::uint32_t blockers,
                           std::vector<MemberId>& nearest) const {
    constexpr std::uint32_t points_per_slice = 64;
    nearest.clear();
    return use_swarm(find_swarm(core_->state, swarm, __func__),
                     {require_all_finite(__func__, "a point is not finite", points), check_distance(radius, __func__)},
                     [&](SwarmIndex index) {
                         nearest.resize(points.size());
                         core_->threads.run(points.size() > 8 * std::size_t{points_per_slice}, [&](Team& team) {
                             team.for_each(points.size(), points_per_slice, [&](Slice slice) {
                                 for (std::uint32_t place = slice.begin; place < slice.end; ++place) {
                                     nearest[place] = graze::find_nearest(*core_, {core_->state, index}, points[place],
                                                                          radius, blockers);
                                 }
                             });
                         });
                     });
}

Status World::pick_members(SwarmId swarm, Vec2 point, std::span<const Vec2> outline,
                           std::vector<MemberId>& found) const {
    found.clear();
    return use_swarm(find_swarm(core_->state, swarm, __func__),
                     {require_finite(__func__, "the point is not finite", point), check_outline(outline, __func__)},
                     [&](SwarmIndex index) {
                         pick_at({core_->state, index}, point, outline, found);
                     });
}

Status World::pick_members_in(SwarmId swarm, const Bounds& rect, std::span<const Vec2> outline,
                              std::vector<MemberId>& found) const {
    found.clear();
    return use_swarm(find_swarm(core_->state, swarm, __func__),
                     {check_rect(rect, __func__), check_outline(outline, __func__)}, [&](SwarmIndex index) {
                         pick_in({core_->state, index}, upright(rect), outline, found);
                     });
}

std::span<const MemberId> World::arrivals(SwarmId crowd) const {
    const SwarmWork* const work = work_of(*core_, crowd);
    return work != nullptr ? std::span(work->arrivals) : std::span<const MemberId>();
}

std::span<const BulletHit> World::bullet_hits(SwarmId bullets) const {
    const SwarmWork* const work = work_of(*core_, bullets);
    return work != nullptr ? std::span(work->hits) : std::span<const BulletHit>();
}

}  // namespace graze

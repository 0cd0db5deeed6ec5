#include "swarms/walking.hpp"

#include "swarms/roster.hpp"
#include "swarms/slide.hpp"

namespace graze {
namespace {

/// One that stands counts as this much lighter, and so makes way.
constexpr float standing_weight = 0.125F;
/// However heavy, a member feels those that it gives way to. It would otherwise never come to rest among them.
constexpr float most_yielding = 0.95F;
/// Past this, a member runs out of the pile in a direction of its own. Pushes alone would take minutes to spread a
/// large one.
constexpr float worst_crush = 1.2F;
/// One that is jostled in a doorway touches it only now and then.
constexpr std::uint8_t wall_memory = 90;
/// A buried member searches for a way out once in so many steps.
constexpr std::uint32_t steps_between_searches = 8;

Vec2 shortened(Vec2 v, float longest) {
    const float square = length_squared(v);
    return square > longest * longest ? v * (longest / std::sqrt(square)) : v;
}

std::int32_t signed_order(const Member& member) {
    const auto order = static_cast<std::int32_t>(member.order);
    return member.task == Task::go ? order : member.task == Task::arrived ? -order : 0;
}

/// Drawn anew every two seconds or so, in case the one that should back off has no room to.
std::int32_t rank_of(const Member& member, const Population& crowd) {
    return static_cast<std::int32_t>(((member.entry * 0x9E3779B9U) ^ (crowd.beats / 128 * 0x85EBCA6BU)) >> 1);
}

Neighbours neighbours_of(const SwarmStep& step, SwarmIndex crowd, SwarmIndex other) {
    const CrowdSettings& own = step.swarms.settings[crowd].crowd;
    const CrowdSettings& theirs = step.swarms.settings[other].crowd;
    const float contact = own.radius + theirs.radius;
    const bool is_mutual = (theirs.filter.mask & own.filter.layer) != 0;
    Neighbours neighbours{
        &step.scratch.works[other].walkers, &step.swarms.populations[other].cells, crowd == other, is_mutual, contact,
        contact + look_ahead * own.radius};
    for (const std::size_t they_stand : {0U, 1U}) {
        for (const std::size_t it_stands : {0U, 1U}) {
            const float their_weight = theirs.weight * (they_stand != 0 ? standing_weight : 1);
            const float own_weight = own.weight * (it_stands != 0 ? standing_weight : 1);
            neighbours.yielding[they_stand][it_stands] =
                is_mutual
                    ? clamped((their_weight - own_weight) / (their_weight + own_weight), -most_yielding, most_yielding)
                    : 1;
        }
    }
    return neighbours;
}

/// Moves one slice of a crowd.
class Walk {
public:
    Walk(const SwarmStep& step, SwarmIndex crowd, Slice slice)
        : step_(step),
          settings_(step.swarms.settings[crowd].crowd),
          population_(step.swarms.populations[crowd]),
          work_(step.scratch.works[crowd]),
          output_(step.scratch.outputs[slice.worker]),
          bodies_(step.core, {.mask = settings_.filter.mask}, 3 * settings_.radius),
          walls_(step.core, {.mask = settings_.filter.mask, .fixed_only = true}, settings_.path_cell),
          sums_{.first = slice.begin, .count = slice.end - slice.begin} {}

    void run(bool is_first_sub_step) {
        for (std::uint32_t lane = 0; lane < sums_.count; ++lane) {
            Member& member = population_.members[sums_.first + lane];
            member.start = is_first_sub_step && !member.is_marked ? member.position : member.start;
            member.is_marked = false;
            note_wish(member, lane);
        }
        for (const Neighbours& neighbours : step_.scratch.neighbours) {
            step_.scratch.kernels.jostle(work_.walkers, neighbours, sums_);
        }
        for (std::uint32_t lane = 0; lane < sums_.count; ++lane) {
            move(population_.members[sums_.first + lane], lane);
        }
    }

private:
    Vec2 wish_of(const Member& member, std::uint32_t lane) {
        if (member.task == Task::walk) {
            output_.fastest_walk = greater(length(member.aim), output_.fastest_walk);
            return limited(member.aim * step_.seconds);
        }
        const Vec2* const goal = goal_of(member, settings_);
        if (goal == nullptr) {
            return {};
        }
        const Route* const route = work_.paths.route_of(sums_.first + lane);
        const Vec2 way = route != nullptr ? route->way_from(walls_, member.position) : *goal - member.position;
        return shortened(way, lesser(settings_.speed * step_.seconds, max_magnitude));
    }

    void note_wish(Member& member, std::uint32_t lane) {
        const Vec2 wish = wish_of(member, lane) * member.effort;
        member.faces_left = 8 * std::abs(wish.x) > std::abs(wish.y) ? wish.x < 0 : member.faces_left;
        const Vec2* const goal = goal_of(member, settings_);
        const float size = extent_of(wish);
        const bool has_course =
            size > 1e-18F && (goal == nullptr || extent_of(*goal - member.position) > 4 * settings_.radius);
        const Vec2 course = has_course ? wish * (127 / size) : Vec2{};
        member.course = {static_cast<std::int8_t>(course.x), static_cast<std::int8_t>(course.y)};
        sums_.wish_x[lane] = wish.x;
        sums_.wish_y[lane] = wish.y;
        sums_.is_at_wall[lane] = member.by_wall > 0 ? 1 : 0;
        sums_.rank[lane] = has_course ? rank_of(member, population_) : 0;
        sums_.stands[lane] = member.stands() ? 1 : 0;
        const std::int32_t order = signed_order(member);
        sums_.kin[lane] = order != 0 ? -order : INT32_MIN;
    }

    /// What the neighbours leave of a wish.
    [[nodiscard]] Vec2 eased(const Member& member, Vec2 wish, std::uint32_t lane) const {
        const Vec2 ease = limited({sums_.ease_x[lane], sums_.ease_y[lane]});
        const float most_lean = member.course != decltype(member.course){} ? 0.2F : 0;
        const Vec2 stride = wish + ease + perpendicular(ease) * (static_cast<float>(member.lean) * (most_lean / 128));
        return shortened(stride, greater(length(wish), longest_stride * settings_.radius));
    }

    [[nodiscard]] Vec2 push_on(const Member& member, std::uint32_t lane) const {
        constexpr float snug_contacts = 6;
        const float most = longest_stride * settings_.radius;
        const Vec2 sum = limited({sums_.push_x[lane], sums_.push_y[lane]});
        const Vec2 push = shortened(sum * (snug_contacts / greater(sums_.contacts[lane], snug_contacts)), most);
        return sums_.crush[lane] > worst_crush ? push + scatter_of(population_.ids[member.entry]) * most : push;
    }

    [[nodiscard]] float least_wish() const {
        return lesser(0.03F * settings_.radius, 0.3F * step_.core.state.settings.pixel_size);
    }

    /// One that is held up all but stops trying, so a jam is as still at any speed. It soon picks up again.
    void adapt_effort(Member& member, Vec2 wish, Vec2 stride, std::uint32_t lane) const {
        const float size = length(wish);
        const float factor = sums_.blockers[lane] > 1 || sums_.pressers[lane] > 2
                                 ? 0.7F + 0.8F * lesser(length(stride) / size, 1)
                                 : 1.5F;
        member.effort = size > 0 ? lesser(member.effort * greater(factor, least_wish() / size), 1) : 1;
    }

    Vec2 take_knock(Member& member) const {
        if (member.timer == 0) {
            return {};
        }
        const float before = std::exchange(member.timer, greater(member.timer - step_.seconds, 0));
        return member.knock * ((before * before - member.timer * member.timer) / (2 * knock_seconds));
    }

    void move(Member& member, std::uint32_t lane) {
        const Vec2 from = member.position;
        const Vec2 wish{sums_.wish_x[lane], sums_.wish_y[lane]};
        const Vec2 stride = eased(member, wish, lane);
        const Vec2 jostled = stride + push_on(member, lane);
        adapt_effort(member, wish, jostled, lane);
        // Going back and forth among others is an overshoot.
        const bool reverses = sums_.contacts[lane] > 0 && dot(jostled, member.pace) < 0;
        const Vec2 motion = limited(jostled * (reverses ? 0.4F : 1) + take_knock(member));
        const Slide slid = slide(bodies_, from, motion, settings_.radius);
        const bool searches = slid.is_buried && (population_.beats + member.entry) % steps_between_searches == 0;
        member.position = limited(searches ? way_out(bodies_, slid.end, settings_.radius) : slid.end);
        member.pace = shortened(member.position - from, longest_stride * settings_.radius);
        output_.slack =
            greater(greater(extent_of(member.position - from), extent_of(member.start - from)), output_.slack);
        member.by_wall =
            slid.end != from + motion ? wall_memory : static_cast<std::uint8_t>(std::max(member.by_wall - 1, 0));
        if (member.task == Task::go && has_arrived(member, lane, wish, stride)) {
            member.task = Task::arrived;
            output_.arrivals.push_back(population_.ids[member.entry]);
        }
    }

    /// A member that is held up need not stand on the very point. Others may ring it, or a body be too near.
    [[nodiscard]] bool has_arrived(const Member& member, std::uint32_t lane, Vec2 wish, Vec2 stride) {
        const Route* const route = work_.paths.route_of(sums_.first + lane);
        const float radius = settings_.radius;
        const float distance = length((route != nullptr ? route->end() : member.aim) - member.position);
        const bool is_crowded = 2 * dot(stride, wish) < length_squared(wish);
        if (distance <= radius * (is_crowded ? 2 : 0.01F) + 2 * rounding_at(extent_of(member.position))) {
            return true;
        }
        // If any touch counted, a marching column would stop where it is, all along the way.
        const bool has_given_up = 2 * dot(member.pace, wish) < length_squared(wish) &&
                                  (member.effort < 0.3F || length(wish) < 1.1F * least_wish());
        if (sums_.kin_touched[lane] > 0 && (has_given_up || distance < radius * static_cast<float>(member.party + 2))) {
            return true;
        }
        return member.by_wall == wall_memory &&
               ((route != nullptr && route->is_at_buried_goal(member.position)) || touches_body_at_aim(member));
    }

    bool touches_body_at_aim(const Member& member) {
        const float reach = 1.05F * settings_.radius;
        const bool is_stopped = 2 * length(member.pace) < settings_.speed * step_.seconds * member.effort;
        return is_stopped &&
               std::ranges::any_of(
                   bodies_.gather(grown({member.position, member.position}, reach)), [&](const Barrier& it) {
                       const Gap gap = it.gap_to(member.position, reach);
                       const bool is_within = it.gap_to(member.aim, settings_.radius).distance < 0;
                       return gap.distance < 0 && is_within && dot(gap.normal, member.aim - member.position) < 0;
                   });
    }

    const SwarmStep& step_;
    const CrowdSettings& settings_;
    Population& population_;
    const SwarmWork& work_;
    SwarmOutput& output_;
    Surroundings bodies_;
    Surroundings walls_;
    Jostle sums_;
};

}  // namespace

void present_walkers(const SwarmStep& step, SwarmIndex crowd) {
    const Population& population = step.swarms.populations[crowd];
    Walkers& walkers = step.scratch.works[crowd].walkers;
    const std::size_t count = population.members.size();
    walkers.x.resize(count + max_lanes);
    walkers.y.resize(count + max_lanes);
    walkers.rest.resize(count);
    const Buckets buckets(population.cells);
    const float scale = population.cells.scale;
    step.team.for_each(count, 8 * walkers_per_slice, [&](Slice slice) {
        for (std::uint32_t place = slice.begin; place < slice.end; ++place) {
            const Member& member = population.members[place];
            const std::int32_t row = cell_at(member.position.y, scale);
            walkers.x[place] = member.position.x;
            walkers.y[place] = member.position.y;
            walkers.rest[place] = {
                member.pace,
                normalized({static_cast<float>(member.course[0]), static_cast<float>(member.course[1])}),
                row,
                buckets.of(cell_at(member.position.x, scale), row),
                signed_order(member),
                rank_of(member, population),
                static_cast<std::uint8_t>(member.stands()),
                member.by_wall > 0};
        }
    });
}

void walk(const SwarmStep& step, SwarmIndex crowd, bool is_first_sub_step) {
    step.scratch.neighbours.clear();
    for (const SwarmIndex other : step.scratch.crowds) {
        if ((step.swarms.settings[crowd].crowd.filter.mask & step.swarms.settings[other].crowd.filter.layer) != 0) {
            step.scratch.neighbours.push_back(neighbours_of(step, crowd, other));
        }
    }
    Population& population = step.swarms.populations[crowd];
    step.team.for_each(population.members.size(), walkers_per_slice,
                       [&](Slice slice) { Walk(step, crowd, slice).run(is_first_sub_step); });
    population.fastest_walk = 0;
    std::vector<MemberId>& arrivals = step.scratch.works[crowd].arrivals;
    for (SwarmOutput& output : step.outputs()) {
        population.cells.slack = greater(std::exchange(output.slack, 0.0F), population.cells.slack);
        population.fastest_walk = greater(std::exchange(output.fastest_walk, 0.0F), population.fastest_walk);
        arrivals.insert(arrivals.end(), output.arrivals.begin(), output.arrivals.end());
        output.arrivals.clear();
    }
    std::ranges::sort(arrivals);
}

}  // namespace graze

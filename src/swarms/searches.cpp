#include "swarms/searches.hpp"

#include "base/radix_sort.hpp"
#include "collide/placed.hpp"
#include "picking/figure.hpp"
#include "queries/points_and_rays.hpp"
#include "swarms/barriers.hpp"
#include "swarms/roster.hpp"

namespace graze {
namespace {

/// Members, each once, by id or in the order of drawing.
class Selection {
public:
    enum class Order : std::uint8_t { by_id, back_first };

    Selection(const SwarmView& swarm, Order order)
        : population_(swarm.population), by_height_(order == Order::back_first && swarm.settings.is_crowd) {}

    /// Adds those near `region` whose centre `passes`.
    template <class Test>
    void add(const Bounds& region, const Test& passes) {
        for_each_near(population_, region, [&](std::uint32_t place) {
            const Member& member = population_.members[place];
            if (passes(member.position)) {
                keys_.push_back(by_height_ ? std::uint64_t{sortable_bits(member.position.y)} << 32 | ~member.entry
                                           : member.entry);
            }
        });
    }

    /// Replaces `found` with what `read(entry)` gives for each.
    template <class Item, class Read>
    void list(std::vector<Item>& found, const Read& read) {
        radix_sort(keys_);
        keys_.erase(std::unique(keys_.begin(), keys_.end()), keys_.end());
        found.resize(keys_.size());
        std::ranges::transform(keys_, found.begin(), [&](std::uint64_t key) {
            return read(static_cast<std::uint32_t>(by_height_ ? ~key : key));
        });
    }
    void list(std::vector<MemberId>& found) {
        list(found, [&](std::uint32_t entry) { return population_.ids[entry]; });
    }

private:
    const Population& population_;
    bool by_height_;
    std::vector<std::uint64_t> keys_;
};

float square_distance(const Bounds& rect, Vec2 point) {
    return length_squared(point - lesser(greater(point, rect.min), rect.max));
}

/// Where a member must stand for something within `extent` of it to meet `rect`.
Bounds origins_for(const Bounds& rect, const Bounds& extent) {
    return {rect.min - extent.max, rect.max - extent.min};
}

template <class Test>
void pick(const SwarmView& swarm, const Bounds& region, const Test& passes, std::vector<MemberId>& found) {
    Selection selection(swarm, Selection::Order::back_first);
    selection.add(region, passes);
    selection.list(found);
    std::ranges::reverse(found);
}

void pick_circles(const SwarmView& swarm, const Bounds& rect, std::vector<MemberId>& found) {
    const float radius = swarm.settings.radius();
    pick(
        swarm, grown(rect, radius), [&](Vec2 at) { return square_distance(rect, at) < radius * radius; }, found);
}

struct Candidate {
    float square_distance;
    std::uint32_t entry;

    friend bool operator<(Candidate a, Candidate b) {
        return a.square_distance != b.square_distance ? a.square_distance < b.square_distance : a.entry < b.entry;
    }
};

/// The entry of the nearest that is in sight, among those further than `searched` and within `reach`.
std::uint32_t nearest_in_ring(const Core& core, const Population& population, Vec2 point, float searched, float reach,
                              std::uint32_t blockers) {
    SmallVector<Candidate, 256> candidates;
    for_each_near(population, grown({point, point}, reach), [&](std::uint32_t place) {
        const Member& member = population.members[place];
        const float square = length_squared(member.position - point);
        if (square <= reach * reach && (searched == 0 || square > searched * searched)) {
            candidates.push_back({square, member.entry});
        }
    });
    if (blockers == 0) {
        return candidates.empty() ? no_index : std::min_element(candidates.begin(), candidates.end())->entry;
    }
    std::sort(candidates.begin(), candidates.end());
    const QueryFilter filter{.mask = blockers};
    for (const Candidate candidate : candidates) {
        const Vec2 center = population.members[population.places[candidate.entry]].position;
        if (!intersect_ray(core, {point, center}, filter).hit) {
            return candidate.entry;
        }
    }
    return no_index;
}

}  // namespace

void find_in_circle(const SwarmView& swarm, Vec2 center, float radius, std::vector<MemberId>& found) {
    const float reach = radius + swarm.settings.radius();
    Selection selection(swarm, Selection::Order::by_id);
    selection.add(grown({center, center}, reach),
                  [&](Vec2 at) { return length_squared(at - center) <= reach * reach; });
    selection.list(found);
}

void find_in_rect(const SwarmView& swarm, const Bounds& rect, std::vector<MemberId>& found) {
    const float radius = swarm.settings.radius();
    Selection selection(swarm, Selection::Order::by_id);
    selection.add(grown(rect, radius), [&](Vec2 at) { return square_distance(rect, at) <= radius * radius; });
    selection.list(found);
}

void find_touching(const State& state, const SwarmView& swarm, ObjectIndex object, const Transform& transform,
                   float margin, std::vector<MemberId>& found) {
    const float reach = swarm.settings.radius() + margin;
    Selection selection(swarm, Selection::Order::by_id);
    state.for_each_live(state.objects[object], [&](ColliderIndex collider) {
        const QueryShape shape(state.forms.source(state.colliders[collider].form),
                               transform * state.collider_details[collider].transform);
        if (!shape) {
            return;
        }
        const Mover placed = shape.mover({}, reach);
        const Bounds region = placed.bounds();
        selection.add(region, [&](Vec2 at) {
            return overlap(region, {at, at}) && circle_meets(*placed.geometry, to_local(placed.pose, at), reach);
        });
    });
    selection.list(found);
}

MemberId find_nearest(const Core& core, const SwarmView& swarm, Vec2 point, float radius, std::uint32_t blockers) {
    float searched = 0;
    for (float reach = 4 * swarm.settings.radius(); swarm.population.count > 0; reach *= 3) {
        reach = lesser(reach, radius);
        const std::uint32_t entry = nearest_in_ring(core, swarm.population, point, searched, reach, blockers);
        if (entry != no_index) {
            return swarm.population.ids[entry];
        }
        if (reach == radius) {
            break;
        }
        searched = reach;
    }
    return no_member;
}

void list_for_drawing(const SwarmView& swarm, const Bounds& region, std::vector<MemberState>& found) {
    const Population& population = swarm.population;
    Selection selection(swarm, Selection::Order::back_first);
    selection.add(region, [&](Vec2 at) { return overlap(region, {at, at}); });
    selection.list(found, [&](std::uint32_t entry) {
        return state_of(population, swarm.settings, population.members[population.places[entry]]);
    });
}

void pick_at(const SwarmView& swarm, Vec2 point, std::span<const Vec2> outline, std::vector<MemberId>& found) {
    if (outline.empty()) {
        pick_circles(swarm, {point, point}, found);
        return;
    }
    const auto figure = picking::Outline::of_rings(outline);
    if (!figure.edges().empty()) {
        const auto holds = [&](Vec2 at) { return picking::holds({figure, Transform::at(at)}, point); };
        pick(swarm, origins_for({point, point}, figure.bounds()), holds, found);
    }
}

void pick_in(const SwarmView& swarm, const Bounds& rect, std::span<const Vec2> outline, std::vector<MemberId>& found) {
    if (outline.empty()) {
        pick_circles(swarm, rect, found);
        return;
    }
    const auto figure = picking::Outline::of_rings(outline);
    if (!figure.edges().empty()) {
        const picking::Box box(rect);
        const auto meets = [&](Vec2 at) { return box.meets({figure, Transform::at(at)}); };
        pick(swarm, origins_for(box.bounds(), figure.bounds()), meets, found);
    }
}

}  // namespace graze

#include "swarms/shove.hpp"

#include "state/rules.hpp"
#include "swarms/roster.hpp"
#include "swarms/slide.hpp"

namespace graze {
namespace {

class Shover {
public:
    Shover(Core& core, const Travels& travels, SwarmIndex crowd)
        : state_(core.state),
          travels_(travels),
          population_(core.state.swarms.populations[crowd]),
          radius_(core.state.swarms.settings[crowd].crowd.radius),
          surroundings_(core, {.mask = core.state.swarms.settings[crowd].crowd.filter.mask}, radius_) {}

    void shove_by(BodyIndex body) {
        const ObjectIndex index = state_.bodies[body].object;
        const Object& object = state_.objects[index];
        if ((combined_filter(state_, object).layer & surroundings_.mask()) == 0) {
            return;
        }
        const Bounds path = path_of(object);
        if (!is_fast(travels_.carry(object, path.min)) && !is_fast(travels_.carry(object, path.max))) {
            return;
        }
        places_.clear();
        for_each_near(population_, path, [&](std::uint32_t place) { places_.push_back(place); });
        std::sort(places_.begin(), places_.end());
        float furthest = 0;
        for (const std::uint32_t place : std::span(places_.begin(), std::unique(places_.begin(), places_.end()))) {
            furthest = greater(shove(population_.members[place], index), furthest);
        }
        population_.cells.slack += furthest;
    }

private:
    [[nodiscard]] bool is_fast(Vec2 carry) const { return extent_of(carry) > longest_stride * radius_ / 3; }

    /// Where the centres of the members are that it may have touched.
    [[nodiscard]] Bounds path_of(const Object& object) const {
        Bounds path = no_bounds;
        state_.for_each_live(object, [&](ColliderIndex collider) {
            path = merged(merged(path, state_.bounds[collider]),
                          state_.bounds_of(collider, travels_.start_of(object.body)));
        });
        return path == no_bounds ? Bounds{} : grown({limited(path.min), limited(path.max)}, radius_);
    }

    /// Seen from the body as it is now, the member came from where the body would have carried it.
    [[nodiscard]] Vec2 push_on(Vec2 center, const Object& object) {
        const Vec2 carry = travels_.carry(object, center);
        const Bounds way = grown(swept({center, center}, carry), radius_);
        barriers_.clear();
        state_.for_each_live(object, [&](ColliderIndex collider) {
            if (overlap(state_.bounds[collider], way)) {
                add_pieces(state_, collider, way, barriers_);
            }
        });
        std::optional<CastHit> first;
        for (const Barrier& barrier : barriers_) {
            const auto hit = barrier.cast(center + carry, radius_, -carry, state_.tolerances().sweep());
            first = hit && (!first || hit->fraction < first->fraction) ? hit : first;
        }
        return first ? first->normal * (first->approach * (1 - first->fraction)) : Vec2{};
    }

    /// Returns how far the member went.
    float shove(Member& member, ObjectIndex object) {
        const Vec2 before = member.position;
        const Vec2 push = push_on(before, state_.objects[object]);
        if (push == Vec2{}) {
            return 0;
        }
        member.start = std::exchange(member.is_marked, true) ? member.start : before;
        member.position = limited(slide(surroundings_, before, limited(push), radius_, object).end);
        return extent_of(member.position - before);
    }

    const State& state_;
    const Travels& travels_;
    Population& population_;
    float radius_;
    Surroundings surroundings_;
    Barriers barriers_;
    SmallVector<std::uint32_t, 512> places_;
};

}  // namespace

void shove_members(Core& core, const Travels& travels, SwarmIndex crowd) {
    Shover shover(core, travels, crowd);
    for (const BodyIndex body : travels.movers()) {
        shover.shove_by(body);
    }
}

}  // namespace graze

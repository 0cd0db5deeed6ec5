#include <algorithm>
#include <array>
#include <tuple>

#include "graze/picker.hpp"
#include "picking/picker_state.hpp"

namespace graze {

bool Picker::State::is_in_front(std::uint32_t a, std::uint32_t b) const {
    return units[a].is_in_front(bounds.position(a).y, units[b], bounds.position(b).y);
}

void Picker::State::find_fronts(std::span<const Vec2> points, std::uint32_t mask,
                                std::span<std::optional<UnitId>> fronts) const {
    std::vector<Bounds> boxes(points.size());
    std::transform(points.begin(), points.end(), boxes.begin(), [](Vec2 point) {
        return is_finite(point) ? Bounds{point, point} : Bounds{};
    });
    std::array<std::uint32_t, batch_size> front_slots;
    bounds.visit(boxes, [&](std::span<const picking::Touch> touches) {
        for (const picking::Touch touch : touches) {
            prefetch(&units[touch.slot]);
            prefetch(&units[touch.slot].layer);
            prefetch(&ids[touch.slot]);
            bounds.prefetch(touch.slot);
        }
        for (const auto [point, slot] : touches) {
            if ((units[slot].layer & mask) != 0 && is_finite(points[point]) &&
                (!fronts[point] || is_in_front(slot, front_slots[point])) &&
                picking::holds(figure(slot), points[point])) {
                front_slots[point] = slot;
                fronts[point] = ids[slot];
            }
        }
    });
}

/// The slots that pass the mask and the broad test, each once, front first.
std::vector<std::uint32_t> Picker::State::candidates(const Bounds& box, std::uint32_t mask) const {
    std::vector<std::uint32_t> found;
    bounds.expect_queries(1);
    bounds.visit({&box, 1}, [&](std::span<const picking::Touch> touches) {
        for (const picking::Touch touch : touches) {
            if ((units[touch.slot].layer & mask) != 0) {
                found.push_back(touch.slot);
            }
        }
    });
    std::sort(found.begin(), found.end(), [this](std::uint32_t a, std::uint32_t b) { return is_in_front(a, b); });
    found.erase(std::unique(found.begin(), found.end()), found.end());
    return found;
}

template <class Test>
std::vector<UnitId> Picker::State::all_that(const Bounds& box, std::uint32_t mask, const Test& passes) const {
    std::vector<UnitId> found;
    for (const std::uint32_t slot : candidates(box, mask)) {
        if (passes(figure(slot))) {
            found.push_back(ids[slot]);
        }
    }
    return found;
}

std::optional<UnitId> Picker::pick(Vec2 point, std::uint32_t mask, float radius) const {
    if (!is_finite(radius)) {
        return std::nullopt;
    }
    state_->bounds.expect_queries(1);
    std::optional<UnitId> holder;
    state_->find_fronts({&point, 1}, mask, {&holder, 1});
    if (holder || radius <= 0) {
        return holder;
    }
    const std::vector<NearUnit> nearby = pick_near(point, radius, mask);
    return nearby.empty() ? std::nullopt : std::optional(nearby.front().id);
}

Result<std::optional<UnitId>> Picker::pick_among(std::span<const Vec2> positions, Vec2 point,
                                                 std::uint32_t mask) const {
    if (positions.size() != state_->ids.size()) {
        return picking::wrong_count(__func__);
    }
    if (!is_finite(point)) {
        return std::optional<UnitId>();
    }
    std::optional<std::uint32_t> front;
    for (const std::uint32_t slot : state_->bounds.find_among(positions, point)) {
        const picking::Unit& unit = state_->units[slot];
        if ((unit.layer & mask) != 0 &&
            (!front || unit.is_in_front(positions[slot].y, state_->units[*front], positions[*front].y)) &&
            picking::holds(unit.figure_at(positions[slot]), point)) {
            front = slot;
        }
    }
    return front ? std::optional(state_->ids[*front]) : std::nullopt;
}

std::vector<std::optional<UnitId>> Picker::pick_many(std::span<const Vec2> points, std::uint32_t mask) const {
    constexpr std::size_t worth_sharing = 2048;
    std::vector<std::optional<UnitId>> fronts(points.size());
    state_->bounds.expect_queries(points.size());
    state_->threads.run(points.size() >= worth_sharing, [&](Team& team) {
        team.for_each(points.size(), State::batch_size, [&](Slice slice) {
            const std::size_t count = slice.end - slice.begin;
            state_->find_fronts(points.subspan(slice.begin, count), mask,
                                std::span(fronts).subspan(slice.begin, count));
        });
    });
    return fronts;
}

std::vector<UnitId> Picker::pick_all(Vec2 point, std::uint32_t mask) const {
    if (!is_finite(point)) {
        return {};
    }
    return state_->all_that({point, point}, mask, [&](const picking::Figure& it) { return picking::holds(it, point); });
}

std::vector<NearUnit> Picker::pick_near(Vec2 point, float radius, std::uint32_t mask) const {
    if (!is_finite(point) || !is_finite(radius)) {
        return {};
    }
    // A holder sorts before a unit on whose unowned edge the point lies.
    constexpr float held = -1;
    const Bounds rounded = grown({point, point}, greater(radius, 0));
    const Bounds reach{picking::next_towards(rounded.min, -infinity), picking::next_towards(rounded.max, infinity)};
    std::vector<NearUnit> found;
    for (const std::uint32_t slot : state_->candidates(reach, mask)) {
        const picking::Figure figure = state_->figure(slot);
        if (picking::holds(figure, point)) {
            found.push_back({state_->ids[slot], held});
        } else if (const double distance = picking::distance(figure, point); distance <= radius) {
            found.push_back({state_->ids[slot], static_cast<float>(distance)});
        }
    }
    std::stable_sort(found.begin(), found.end(), [](NearUnit a, NearUnit b) { return a.distance < b.distance; });
    for (NearUnit& unit : found) {
        unit.distance = greater(unit.distance, 0);
    }
    return found;
}

std::vector<UnitId> Picker::pick_rect(const Bounds& box, std::uint32_t mask) const {
    if (!is_finite(box.min) || !is_finite(box.max)) {
        return {};
    }
    const picking::Box region(box);
    return state_->all_that(region.bounds(), mask, [&](const picking::Figure& it) { return region.meets(it); });
}

std::vector<UnitId> Picker::pick_polygon(std::span<const Vec2> ring, std::uint32_t mask) const {
    if (!picking::check_rings(__func__, ring)) {
        return {};
    }
    const auto region = picking::Outline::of_rings(ring);
    if (region.edges().empty()) {
        return {};
    }
    return state_->all_that(region.bounds(), mask,
                            [&](const picking::Figure& it) { return picking::meets(it, region); });
}

}  // namespace graze

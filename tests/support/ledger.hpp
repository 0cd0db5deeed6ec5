#pragma once

#include <compare>
#include <map>
#include <span>
#include <stdexcept>
#include <string>

#include "graze/world.hpp"

namespace graze::test {

/// Checks that both the unit tests and the fuzzer use fail by throwing.
inline void require(bool holds, const char* claim) {
    if (!holds) {
        throw std::logic_error(std::string("It does not hold that ") + claim);
    }
}

struct Overlap {
    ObjectId area;
    ObjectId visitor;
    std::uint32_t area_shape = 0;
    std::uint32_t visitor_shape = 0;

    friend auto operator<=>(const Overlap&, const Overlap&) = default;  // NOLINT(modernize-use-nullptr)
};

/// What a game that only listens to events believes. It requires them to balance.
class Ledger {
public:
    void record(std::span<const AreaEvent> events) {
        const AreaEvent* last = nullptr;
        for (const AreaEvent& event : events) {
            if (last != nullptr) {
                require(last->area.object <= event.area.object, "events are sorted by area");
                require(last->area.object != event.area.object || last->entered || !event.entered,
                        "an area's enters come before its exits");
            }
            record(event);
            last = &event;
        }
    }

    /// An area that goes, or stops monitoring, gets no exits.
    void forget_unmonitored(const World& world) {
        std::erase_if(overlaps_, [&](const auto& entry) {
            const Result<AreaSettings> settings = world.area_settings(entry.first.area);
            return !settings || !*world.is_enabled(entry.first.area) ||
                   !(entry.second ? settings->monitors_areas : settings->monitors_bodies);
        });
    }

    /// Each with whether its visitor is an area.
    [[nodiscard]] const std::map<Overlap, bool>& overlaps() const { return overlaps_; }

private:
    void record(const AreaEvent& event) {
        const Overlap overlap{event.area.object, event.visitor.object, event.area.shape, event.visitor.shape};
        if (!event.entered) {
            require(overlaps_.erase(overlap) == 1, "what exits has entered");
        }
        const auto first = overlaps_.lower_bound({overlap.area, overlap.visitor});
        const bool others =
            first != overlaps_.end() && first->first.area == overlap.area && first->first.visitor == overlap.visitor;
        require(event.whole_object == !others, "whole_object marks the first enter and the last exit");
        if (event.entered) {
            require(overlaps_.emplace(overlap, event.visitor_is_area).second, "nothing enters twice");
        }
    }

    std::map<Overlap, bool> overlaps_;
};

}  // namespace graze::test

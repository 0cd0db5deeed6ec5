#pragma once

#include <cstdint>
#include <vector>

#include "binding/values.hpp"

namespace graze::gd {

struct Overlap {
    Rid area;
    Rid visitor;
    std::uint32_t area_shape = 0;
    std::uint32_t visitor_shape = 0;
    std::uint32_t epoch = 0;

    friend auto operator<=>(const Overlap&, const Overlap&) = default;  // NOLINT(modernize-use-nullptr)
};

struct Crossing {
    Overlap overlap;
    bool entered = false;
    std::uint64_t instance_id = 0;
};

/// The instance ids of objects that were freed or joined another space, and whose exits are still to come.
class Departures {
public:
    void remember(Rid object, std::uint64_t instance_id) { recent_.push_back({object, instance_id}); }
    /// For when a step's events are collected. It forgets those that departed before the step before.
    void advance();
    /// Zero for an object that is not remembered.
    [[nodiscard]] std::uint64_t instance_id(Rid object) const;

private:
    struct Departure {
        Rid object;
        std::uint64_t instance_id = 0;
    };

    std::vector<Departure> recent_;
    /// Those that departed before the last `advance`, sorted.
    std::vector<Departure> earlier_;
};

/// The callbacks that a space has yet to make.
struct Outbox {
    /// Whether the space's World has events that are not in here yet.
    bool has_uncollected_events = false;
    std::vector<Rid> bodies;
    std::vector<Crossing> crossings;
    std::vector<Rid> broken_joints;
    Departures departures;

    /// Drops each crossing from `first_new` on that undoes an earlier one, and that one too.
    void cancel_opposites(std::size_t first_new);
};

}  // namespace graze::gd

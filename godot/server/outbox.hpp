#pragma once

#include <cstdint>
#include <vector>

#include "binding/values.hpp"

namespace graze::gd {

struct Space;

/// Turns a space's events into callbacks, each once, whatever those do in between.
class Outbox {
public:
    enum class Cause : std::uint8_t { step, restore };

    /// The space's World has new events.
    void expect() { uncollected_ = true; }
    /// Takes them over, before the World replaces them. The caller holds the lock.
    void collect(Space& space);
    /// Collects, then calls bodies and areas. The caller keeps the space alive, and does not hold the lock.
    void deliver(Space& space, Cause cause);

    /// For an object that is about to be freed or to join another space, as its exits are still to come.
    void remember(Rid object, std::uint64_t instance_id) { departed_.push_back({object, instance_id}); }
    /// Of an object that the space's events or contacts name, even if it has just been freed.
    [[nodiscard]] std::uint64_t instance_id(Rid object) const;

private:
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

    struct Departure {
        Rid object;
        std::uint64_t instance_id = 0;
    };

    void collect_bodies(const Space& space);
    void collect_crossings(const Space& space);
    void cancel_opposites(std::size_t first_new);
    /// Returns false for an entry that has to wait.
    static bool call_area(const Space& space, const Crossing& crossing);

    bool uncollected_ = false;
    std::vector<Rid> bodies_;
    std::vector<Crossing> crossings_;
    std::vector<Departure> departed_;
    /// Those that departed before the last collection, sorted.
    std::vector<Departure> parting_;
};

}  // namespace graze::gd

#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <memory>
#include <span>
#include <vector>

#include "base/team.hpp"
#include "broadphase/index.hpp"
#include "broadphase/layer_map.hpp"
#include "graze/world.hpp"
#include "solver/solver.hpp"
#include "world/state.hpp"

namespace graze {

/// A pair of an area's collider and a visitor's that began or ceased to overlap.
struct OverlapChange {
    std::uint32_t area;
    std::uint32_t visitor;
    bool entered;
    float order;
};

struct NewPair {
    std::uint32_t first;
    std::uint32_t second;
    std::uint32_t piece;

    friend constexpr auto operator<=>(const NewPair&, const NewPair&) = default;  // NOLINT(modernize-use-nullptr)
};

/// What one thread finds in a stage. Which thread finds what is a matter of chance, so it is sorted before it counts.
struct alignas(64) WorkerOutput {
    std::vector<OverlapChange> changes;
    std::vector<NewPair> pairs;
    std::vector<std::uint32_t> indices;
    std::vector<std::uint32_t> swept;    ///< Colliders of continuous areas.
    std::vector<std::uint32_t> waiting;  ///< Colliders that need another look in the next step.
    std::vector<std::uint8_t> marks;     ///< By collider, and zero between uses.
    Indices found;                       ///< What the last search met. Kept, as a wide area outgrows the stack.
    std::uint32_t count = 0;
    std::uint32_t entries = 0;
};

/// Empties one list of each worker. Next time any of them may find it all, and should not have to allocate for that.
template <class Item>
void clear_each(std::span<WorkerOutput> outputs, std::vector<Item> WorkerOutput::*list) {
    constexpr std::size_t most_reserved = 1 << 16;
    std::size_t total = 0;
    for (WorkerOutput& output : outputs) {
        total += (output.*list).size();
        (output.*list).clear();
    }
    for (WorkerOutput& output : outputs) {
        (output.*list).reserve(std::bit_ceil(std::min(total, most_reserved)));
    }
}

/// Moves one list of each worker to the end of the first worker's, and sorts that.
template <class Item>
std::vector<Item>& merge_each(std::span<WorkerOutput> outputs, std::vector<Item> WorkerOutput::*list) {
    std::vector<Item>& all = outputs[0].*list;
    for (WorkerOutput& output : outputs.subspan(1)) {
        all.insert(all.end(), (output.*list).begin(), (output.*list).end());
        (output.*list).clear();
    }
    std::sort(all.begin(), all.end());
    return all;
}

/// Memory that steps reuse. Nothing in it affects the next step.
struct Scratch {
    /// By body, and zero between steps.
    std::vector<Motion> accelerations;
    std::vector<Motion> shifts;
    /// The shift that each body would make if nothing were in its way. `spare` is 1 for a jump, which is not swept.
    std::vector<Motion> travels;
    std::vector<Motion> first_velocities;  ///< For active bodies: as the solver found them.

    std::vector<std::uint32_t> bodies;  ///< The active ones, which the next two divide.
    std::vector<std::uint32_t> rigid;
    std::vector<std::uint32_t> driven;
    std::vector<std::uint32_t> contacts;
    std::vector<Bucket> outcomes;  ///< For each of `contacts`.
    std::vector<std::uint32_t> joints;
    std::vector<Bucket> joint_buckets;
    std::vector<std::uint32_t> listed;
    std::vector<std::uint32_t> waking;
    std::vector<std::uint32_t> by_body;
    std::vector<std::pair<std::uint64_t, std::uint32_t>> keys;
    std::vector<Transition> transitions;
    Regions regions;
    Schedule contact_schedule;
    Schedule joint_schedule;
    LayerMap layer_map;
    std::array<WorkerOutput, max_team_size> workers;
};

struct Events {
    std::vector<Transition> transitions;  ///< What `areas` was made from.
    std::vector<AreaEvent> areas;
    std::vector<BodyEvent> bodies;
    bool outdated = false;  ///< An area has gone, or forgotten its visitors, since `areas` was made.
};

using detail::Core;

/// All that a `World` holds.
struct detail::Core {
    explicit Core(const Hardware& hardware);

    /// Notes a change that `Restore::motion` must not undo.
    void note_edit() { state.edit_stamp = ++edits; }
    /// Sizes the scratch arrays for the state's bodies.
    void cover_bodies();

    template <class Wanted>
    void collect(const Wanted& wanted, const Bounds& region, Indices& found, std::uint32_t most = no_index) const {
        index.collect(state.bounds, wanted, region, found, most);
    }

    State state;
    Index index;
    Events events;
    Scratch scratch;
    Solver solver;
    Threads threads;
    std::uint64_t edits = 0;
    std::uint64_t wakes = 0;  ///< Counts bodies woken, so that a stage can tell whether it woke any.
    /// Tells this world's snapshots from others'. They share it, so its address is never used twice.
    std::shared_ptr<const int> identity = std::make_shared<const int>();
};

}  // namespace graze

#pragma once

/// Memory that steps reuse. Nothing in it affects the next step.

#include <algorithm>
#include <array>
#include <bit>
#include <span>
#include <vector>

#include "base/team.hpp"
#include "broadphase/layer_map.hpp"
#include "relations/area_events.hpp"
#include "relations/contacts.hpp"
#include "relations/islands.hpp"
#include "solver/solver.hpp"

namespace graze {

/// What a body is swept against.
enum class Swept : std::uint8_t { nothing, level, everything };

/// The shift that a body is cut back to, since its path went too deep into something.
struct Stop {
    BodyIndex body;
    Motion shift;
    Vec2 normal;  ///< Out of what it hit.
    bool bounces;

    friend bool operator<(const Stop& a, const Stop& b) { return a.body < b.body; }
};

/// What one thread finds in a stage. Which thread finds what is a matter of chance, so it is sorted before it counts.
struct alignas(64) WorkerOutput {
    // Sample.
    std::vector<OverlapChange> changes;
    std::vector<ColliderIndex> moved_visitors;
    std::vector<ColliderIndex> swept;            ///< Colliders of continuous areas.
    std::vector<ColliderIndex> waiting;          ///< Colliders that need another look in the next step.
    ArrayBy<ColliderIndex, std::uint8_t> marks;  ///< Zero between uses. The search for pairs has them too.
    Found found;                                 ///< What the last search met. Kept, as a wide area outgrows the stack.
    Found unsure;
    std::uint32_t moved_watchers = 0;
    std::uint32_t entries = 0;
    // Find pairs.
    std::vector<NewPair> pairs;
    // Sweep.
    std::vector<BodyIndex> fast;
    std::vector<BodyIndex> walled;  ///< Those whose bounds reach only as far as a wall.
    std::vector<Stop> stops;
    // Finish.
    std::vector<BodyIndex> mirrored;
    bool any_ready_to_sleep = false;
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

struct Scratch {
    explicit Scratch(Simd simd) : solver(simd) {}

    /// These five are zero between steps. The first four are as in `SolverBodies`.
    ArrayBy<BodyIndex, Motion> accelerations;
    ArrayBy<BodyIndex, Motion> shifts;
    ArrayBy<BodyIndex, Motion> moves;
    ArrayBy<BodyIndex, Motion> last_velocities;
    ArrayBy<BodyIndex, Swept> swept;  ///< For those in `to_sweep`.
    std::vector<BodyIndex> to_sweep;

    std::vector<BodyIndex> bodies;  ///< The active ones, which the next two divide.
    std::vector<BodyIndex> rigid;
    std::vector<BodyIndex> driven;
    std::vector<BodyIndex> woken_bodies;  ///< Those that woke during the step.

    std::vector<ColliderIndex> to_sample;
    LayerMap layer_map;
    std::vector<ColliderIndex> to_pair;

    std::vector<ContactIndex> contacts;
    std::vector<Bucket> outcomes;          ///< For each of `contacts`.
    std::vector<std::uint32_t> unsettled;  ///< Places in `contacts` whose outcome depends on what wakes.
    std::vector<ContactIndex> woken_contacts;

    std::vector<JointIndex> joints;
    std::vector<Bucket> joint_buckets;                ///< For each of `joints`.
    ArrayBy<BodyIndex, std::uint32_t> joint_colours;  ///< A bit for the colour of each of a body's joints.
    bool has_overloaded_joints = false;
    Regions regions;
    std::vector<BodyIndex> group_bodies;  ///< These four hold the islands that are solved together.
    std::vector<Bucket> group_buckets;
    Schedule<ContactIndex> contact_schedule;
    Schedule<JointIndex> joint_schedule;
    Solver solver;

    Islands islands;

    std::array<WorkerOutput, max_team_size> workers;
};

/// What each stage of one step works with.
struct Step {
    Core& core;
    State& state;
    Scratch& scratch;
    Team& team;
    StepParameters parameters;

    [[nodiscard]] std::span<WorkerOutput> outputs() const { return std::span(scratch.workers).first(team.size()); }
};

}  // namespace graze

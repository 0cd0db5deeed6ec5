#pragma once

#include <utility>
#include <vector>

#include "broadphase/index.hpp"
#include "state/state.hpp"

namespace graze {

struct Events {
    std::vector<Transition> transitions;  ///< What `areas` was made from.
    std::vector<AreaEvent> areas;
    std::vector<BodyEvent> bodies;
    std::vector<ContactEvent> contacts;
    std::vector<JointId> broken_joints;
    bool outdated = false;  ///< An area has gone, or forgotten its visitors, since `areas` was made.

    /// Memory for sorting the transitions: the area and the visitor of each, with its place, and the sorted copy.
    std::vector<std::pair<std::uint64_t, std::uint32_t>> sort_keys;
    std::vector<Transition> sorted;
    std::vector<AreaEvent> waiting;  ///< The departures that are not yet published, sorted.

    void forget_step() {
        contacts.clear();
        broken_joints.clear();
    }
};

/// The colliders that may have become, ceased to be or changed as part of a fixed body, for the crowds' paths.
struct LevelEdits {
    std::vector<ColliderIndex> colliders;
    bool is_complete = false;  ///< If not, any may have. It stays so while no crowd reads the list.

    void note(ColliderIndex collider) {
        constexpr std::size_t longest = 1 << 16;
        is_complete = is_complete && colliders.size() < longest;
        if (is_complete) {
            colliders.push_back(collider);
        }
    }
};

/// The state, with what edits keep up to date beside it.
struct Core {
    explicit Core(const TreeKernels& kernels);

    /// Notes a change that `Restore::motion` must not undo.
    void note_edit() { state.edit_stamp = ++edits; }

    template <class Wanted>
    void collect(const Wanted& wanted, const Bounds& region, Found& found, std::uint32_t most = no_index) const {
        index.collect(state.bounds, wanted, region, found, most);
    }

    State state;
    Index index;
    Events events;
    LevelEdits level_edits;
    std::uint64_t edits = 0;
    bool some_body_has_asked = false;  ///< For contact events, at any time. It only spares a search.
    std::uint64_t wakes = 0;           ///< Counts bodies woken, so that a stage can tell whether it woke any.
    std::vector<BodyIndex> waking;     ///< The stack of the flood in `wake`, and empty outside it.
    /// Memory for `tidy_overlaps` and `settle_masses`.
    std::vector<ColliderIndex> to_tidy;
    std::vector<ColliderIndex> newcomers;
    std::vector<BodyIndex> to_weigh;
};

/// A row in each of the bodies' arrays.
BodyIndex take_body(State& state);

}  // namespace graze

#include "step/find_pairs.hpp"

#include <algorithm>
#include <atomic>

#include "state/rules.hpp"

namespace graze {
namespace {

constexpr std::uint32_t colliders_per_slice = 64;
/// With no room for more contacts, a collider with more active bodies than this around it pairs with none of them.
constexpr std::uint32_t crowd_size = 64;

using Pieces = SmallVector<std::uint32_t, 256>;

/// The contacts that a collider has already.
class KnownPairs {
public:
    /// It borrows `marks`, which are all zeros before and after.
    KnownPairs(const State& state, ColliderIndex collider, SpanBy<ColliderIndex, std::uint8_t> marks)
        : state_(state), marks_(marks) {
        for (const ContactIndex contact : state.lists[state.collider_contacts[collider]]) {
            const ColliderIndex other = state.contact_ends[contact].other_than(collider);
            keys_.push_back(std::uint64_t{number_of(other)} << 32 | number_of(contact));
            marks[other] = 1;
        }
    }
    KnownPairs(const KnownPairs&) = delete;
    KnownPairs& operator=(const KnownPairs&) = delete;
    ~KnownPairs() {
        for (const std::uint64_t key : keys_) {
            marks_[ColliderIndex{static_cast<std::uint32_t>(key >> 32)}] = 0;
        }
    }

    [[nodiscard]] bool has(ColliderIndex other) const { return marks_[other] != 0; }

    /// The sorted pieces of the contacts with `other`.
    void list_pieces(ColliderIndex other, Pieces& pieces) {
        sort();
        const std::uint64_t* key = std::lower_bound(keys_.begin(), keys_.end(), std::uint64_t{number_of(other)} << 32);
        for (; key != keys_.end() && *key >> 32 == number_of(other); ++key) {
            pieces.push_back(state_.contacts[ContactIndex{static_cast<std::uint32_t>(*key)}].piece);
        }
        std::sort(pieces.begin(), pieces.end());
    }

private:
    void sort() {
        if (!sorted_) {
            std::sort(keys_.begin(), keys_.end());
            sorted_ = true;
        }
    }

    const State& state_;
    SpanBy<ColliderIndex, std::uint8_t> marks_;
    SmallVector<std::uint64_t, 64> keys_;  ///< The other collider, then the contact.
    bool sorted_ = false;
};

/// How far any part of the body goes in this step, as far as is known yet.
float travel_of(const Step& step, BodyIndex body) {
    const Body& it = step.state.bodies[body];
    const Motion& move = it.is_rigid() ? step.scratch.shifts[body] : step.scratch.moves[body];
    return length(move.linear) + lesser(std::abs(move.angular), 2) * it.swing;
}

class PairFinder {
public:
    PairFinder(const Step& step, bool crowded) : step_(step), state_(step.state), crowded_(crowded) {}

    /// Leaves the new pairs, sorted, with the first worker. False if there is no room for them all.
    bool run() {
        const std::span<WorkerOutput> outputs = step_.outputs();
        clear_each(outputs, &WorkerOutput::pairs);
        for (WorkerOutput& output : outputs) {
            output.marks.resize(state_.colliders.size());
        }
        const std::span<const ColliderIndex> listed = step_.scratch.to_pair;
        step_.team.for_each(listed.size(), colliders_per_slice, [&](Slice slice) {
            for (const ColliderIndex collider : listed.subspan(slice.begin, slice.end - slice.begin)) {
                if (fits()) {
                    search(collider, outputs[slice.worker]);
                }
            }
        });
        if (!fits()) {
            return false;
        }
        std::vector<NewPair>& pairs = merge_each(outputs, &WorkerOutput::pairs);
        pairs.erase(std::unique(pairs.begin(), pairs.end()), pairs.end());
        return true;
    }

private:
    [[nodiscard]] bool fits() const {
        return state_.contact_slots.in_use() + found_.load(std::memory_order_relaxed) <= max_contact_pairs;
    }

    void collect(ColliderIndex index, Found& found) const {
        const Collider& collider = state_.colliders[index];
        const auto meets = [&](const Traits& traits) {
            return ((traits.is & collider.seeks) | (traits.seeks & collider.is)) != 0;
        };
        step_.core.collect(
            [&](const Traits& traits) { return traits.category == Category::active_body && meets(traits); },
            state_.bounds[index], found, crowded_ ? crowd_size : no_index);
        if (crowded_ && found.size() > crowd_size) {
            found.clear();
        }
        if (state_.bodies[state_.owner(index).body].seeks_all()) {
            step_.core.collect(
                [&](const Traits& traits) { return traits.category < Category::active_body && meets(traits); },
                state_.bounds[index], found);
        }
    }

    void search(ColliderIndex collider, WorkerOutput& output) {
        std::vector<NewPair>& pairs = output.pairs;
        Found found;
        collect(collider, found);
        if (found.empty() || (found.size() == 1 && found[0] == collider)) {
            return;
        }
        KnownPairs known(state_, collider, output.marks);
        const std::size_t before = pairs.size();
        for (const ColliderIndex other : found) {
            // When both search, the lower one makes the pair.
            if (other != collider && (crowded_ || other > collider || !state_.unpaired.has(other))) {
                add_pairs(collider, other, known, pairs);
            }
        }
        // The level can be the crowd too: an outline may have thousands of segments under one body.
        if (crowded_ && pairs.size() > before + 4 * std::size_t{crowd_size}) {
            pairs.resize(before);
        }
        if (pairs.size() > before) {
            found_.fetch_add(pairs.size() - before, std::memory_order_relaxed);
        }
    }

    void add_pairs(ColliderIndex collider, ColliderIndex other, KnownPairs& known, std::vector<NewPair>& pairs) const {
        const Geometry& own = state_.geometry(collider);
        const Geometry& theirs = state_.geometry(other);
        const bool whole = !own.segments && !theirs.segments;
        if ((whole && known.has(other)) || !can_touch(own, theirs) || !relation(state_, collider, other)) {
            return;
        }
        const auto [first, second] = std::minmax(collider, other);
        if (whole) {
            pairs.push_back({first, second, 0});
            return;
        }
        Pieces pieces;
        known.list_pieces(other, pieces);
        const Bounds region = own.segments ? region_near(step_, collider, other) : region_near(step_, other, collider);
        const auto add_if_new = [&, low = first, high = second](std::uint32_t piece) {
            if (!std::binary_search(pieces.begin(), pieces.end(), piece)) {
                pairs.push_back({low, high, piece});
            }
        };
        (own.segments ? own : theirs)
            .segments->search([&](const Bounds& box) { return overlap(box, region); }, add_if_new,
                              step_.parameters.tolerances.chord());
    }

    const Step& step_;
    const State& state_;
    bool crowded_;
    alignas(64) std::atomic<std::size_t> found_{0};
};

}  // namespace

bool find_pairs(const Step& step) {
    State& state = step.state;
    if (!state.unpaired.may_have_members()) {
        return true;
    }
    bool any_active = false;
    step.core.index.for_each_group([](const Traits& traits) { return traits.category == Category::active_body; },
                                   [&](const Index::Group&) { any_active = true; });
    if (!any_active) {
        state.unpaired.clear();
        return true;
    }
    state.unpaired.list(step.scratch.to_pair);
    const bool complete = PairFinder(step, false).run();
    if (complete || PairFinder(step, true).run()) {
        for (const NewPair& pair : step.scratch.workers[0].pairs) {
            create_contact(state, pair);
        }
    }
    if (complete) {
        state.unpaired.clear();
    }
    return complete;
}

Bounds region_near(const Step& step, ColliderIndex concave, ColliderIndex other) {
    const State& state = step.state;
    const Object& owner = state.owner(concave);
    const Pose frame = state.geometry_at(concave, {{}, owner.rotation});
    const Bounds near = moved(moved(state.bounds[other], -owner.transform.origin), -frame.position);
    const Tolerances tolerances = state.tolerances();
    const float slack = state.bodies[owner.body].is_fixed()
                            ? 0
                            : tolerances.margin() + tolerances.padding() + travel_of(step, owner.body);
    return grown(bounds_at(near, inverse({{}, frame.rotation})), slack);
}

}  // namespace graze

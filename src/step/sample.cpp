#include "step/sample.hpp"

#include <algorithm>
#include <atomic>

#include "base/platform.hpp"
#include "collide/cast.hpp"
#include "collide/placed.hpp"
#include "relations/overlap_lists.hpp"
#include "relations/overlaps.hpp"
#include "state/frames.hpp"
#include "state/rules.hpp"
#include "step/sieve.hpp"

namespace graze {
namespace {

constexpr std::uint32_t colliders_per_slice = 256;
/// With no room for more pairs, a collider that has more candidates than this waits.
constexpr std::uint32_t crowd_size = 64;
constexpr std::uint32_t entries_per_lot = 4096;

/// Calls `change(item, entered)` for what differs between `found`, which it reorders, and the sorted `known`.
/// `marks` is all zeros before and after.
template <class Change>
void compare(std::span<const ColliderIndex> known, std::span<ColliderIndex> found,
             SpanBy<ColliderIndex, std::uint8_t> marks, const Change& change) {
    for (const ColliderIndex item : known) {
        marks[item] = 1;
    }
    std::size_t added = 0;
    for (const ColliderIndex item : found) {
        found[added] = item;
        added += 1 - marks[item];
        marks[item] = 0;
    }
    if (added > 1) {  // In rising order, a long list takes them at its end.
        std::sort(found.begin(), found.begin() + static_cast<std::ptrdiff_t>(added));
    }
    for (const ColliderIndex item : found.first(added)) {
        change(item, true);
    }
    for (std::size_t place = 0, kept = found.size() - added; kept < known.size(); ++place) {
        if (marks[known[place]] != 0) {
            marks[known[place]] = 0;
            change(known[place], false);
            ++kept;
        }
    }
}

void prefetch_list(std::span<const ColliderIndex> list) {
    if (!list.empty()) {
        prefetch(&list.front());
        prefetch(&list.back());
    }
}

/// Where along `motion`, which has ended, the area first met the visitor. Nothing if it is only leaving one that it
/// knows.
std::optional<float> crossing(const State& state, ColliderIndex area, ColliderIndex visitor, Vec2 motion) {
    const Object& owner = state.owner(area);
    const Pose start{state.object_details[state.colliders[area].object].swept_from, owner.rotation};
    const Mover mover = mover_against(state, visitor, {&state.geometry(area), start, motion}, state.offset_of(area));
    const Geometry& target = state.geometry(visitor);
    if (touch(target, Mover{mover.geometry, mover.pose})) {
        const bool is_known = state.lists.has_sorted(state.colliders[area].visitors, visitor);
        return is_known ? std::nullopt : std::optional(0.0F);
    }
    if (!touch(target, mover)) {
        return std::nullopt;
    }
    const float depth = state.tolerances().sweep() + rounding_at(extent_of(mover.pose.position));
    float first = 1;
    for_each_piece_pair(target, mover, [&](const Piece& piece, std::uint32_t, const PlacedPiece& placed) {
        Piece padded = *placed;
        padded.radius += 2 * depth;
        first = cast(piece, padded, mover.motion, depth, first).value_or(CastHit{first}).fraction;
    });
    return first;
}

class Sampler {
public:
    Sampler(const Step& step, bool crowded) : step_(step), state_(step.state), most_(crowded ? crowd_size : no_index) {}

    /// False if it found more pairs than there is room for.
    bool run() {
        clear_each(step_.outputs(), &WorkerOutput::changes);
        for (const auto list : {&WorkerOutput::moved_visitors, &WorkerOutput::swept, &WorkerOutput::waiting}) {
            clear_each(step_.outputs(), list);
        }
        std::uint32_t most_found = 0;
        for (const WorkerOutput& output : step_.outputs()) {
            most_found = std::max(output.found.capacity(), most_found);
        }
        for (WorkerOutput& output : step_.outputs()) {
            output.found.reserve(most_found);
            output.unsure.reserve(most_found);
            output.marks.resize(state_.colliders.size());
            output.moved_watchers = 0;
            output.entries = 0;
        }
        step_.core.index.for_each_group([](const Traits& traits) { return traits.category == Category::area; },
                                        [&](const Index::Group& group) { sought_ |= group.traits.seeks; });
        state_.unsampled.list(step_.scratch.to_sample);
        paint_layer_map();
        sample_moved();
        sample_resting();
        std::size_t total = state_.overlap_count;
        for (const WorkerOutput& output : step_.outputs()) {
            total += output.entries;
        }
        return total <= max_overlap_pairs;
    }

private:
    [[nodiscard]] bool is_over_limit() const {
        return most_ == no_index && state_.overlap_count + entered_.load(std::memory_order_relaxed) > max_overlap_pairs;
    }

    template <class Visit>
    void for_each_listed(const Visit& visit) {
        const std::span<const ColliderIndex> listed = step_.scratch.to_sample;
        step_.team.for_each(listed.size(), colliders_per_slice, [&](Slice slice) {
            WorkerOutput& output = step_.scratch.workers[slice.worker];
            for (const ColliderIndex collider : listed.subspan(slice.begin, slice.end - slice.begin)) {
                visit(collider, output);
            }
        });
    }

    /// Worth its cost only when far more areas search than there are things to find.
    void paint_layer_map() {
        const std::span<const ColliderIndex> moved = step_.scratch.to_sample;
        const auto is_sought = [&](const Traits& traits) { return (traits.is & sought_) != 0; };
        std::size_t targets = 0;
        step_.core.index.for_each_group(is_sought,
                                        [&](const Index::Group& group) { targets += group.tree.items().size(); });
        if (moved.size() < 2048 + 6 * targets) {
            return;
        }
        std::array<float, 15> radii{};
        for (std::size_t index = 0; index < radii.size(); ++index) {
            radii[index] = state_.colliders[moved[moved.size() * (2 * index + 1) / (2 * radii.size())]].outer_radius;
        }
        std::sort(radii.begin(), radii.end());
        const float reach = lesser(radii.back(), 2 * radii[radii.size() / 2]);
        LayerMap& map = step_.scratch.layer_map;
        const auto for_each_target = [&](const auto& visit) {
            step_.core.index.for_each_group(is_sought, [&](const Index::Group& group) {
                for (const ColliderIndex item : group.tree.items()) {
                    if (item != ColliderIndex::none) {
                        visit(item);
                    }
                }
            });
        };
        // Cells are large enough that painting them all costs less than the searches would.
        float area = 0;
        for_each_target([&](ColliderIndex item) {
            const float width = 2 * lesser(state_.colliders[item].outer_radius, 256 * reach);
            area += width * width;
        });
        map.reset(reach, greater(4 * reach, std::sqrt(area / static_cast<float>(2 * moved.size()))));
        for_each_target([&](ColliderIndex item) { map.paint(state_.bounds[item], state_.colliders[item].is); });
        map_ = &map;
    }

    void sample_moved() {
        for_each_listed([&](ColliderIndex index, WorkerOutput& output) {
            const Collider& collider = state_.colliders[index];
            if ((collider.is & sought_) != 0 || collider.watchers.size > 0) {
                output.moved_visitors.push_back(index);
            }
            if (!collider.is_area) {
                return;
            }
            output.moved_watchers += collider.seeks != 0 ? 1 : 0;
            if (collider.continuous) {
                sweep_area(index, output);
            } else if (collider.visitors.size > 0 || map_ == nullptr ||
                       map_->may_find(collider.center, collider.outer_radius, collider.seeks)) {
                sample_area(index, output);
            }
        });
    }

    /// Goes from whichever side has less to do. The pairs that come out are the same.
    void sample_resting() {
        std::vector<ColliderIndex>& listed = step_.scratch.to_sample;
        std::uint32_t resting = state_.watching_count;
        std::size_t visitors = 0;
        for (const WorkerOutput& output : step_.outputs()) {
            resting -= output.moved_watchers;
            visitors += output.moved_visitors.size();
        }
        if (resting == 0 || visitors == 0) {
            return;
        }
        if (most_ == no_index && resting + state_.overlap_count / 8 < visitors) {
            state_.watching.list(listed);
            std::erase_if(listed, [&](ColliderIndex area) { return state_.unsampled.has(area); });
            for_each_listed([&](ColliderIndex area, WorkerOutput& output) { sample_area(area, output); });
            return;
        }
        listed.clear();
        for (const WorkerOutput& output : step_.outputs()) {
            listed.insert(listed.end(), output.moved_visitors.begin(), output.moved_visitors.end());
        }
        for_each_listed([&](ColliderIndex visitor, WorkerOutput& output) { sample_visitor(visitor, output); });
    }

    /// False if the collider has to wait.
    template <class Wanted>
    bool search(const Wanted& wanted, const Bounds& region, Found& found) {
        if (is_over_limit()) {
            return false;
        }
        found.clear();
        step_.core.collect(wanted, region, found, most_);
        return found.size() <= most_;
    }

    /// Keeps the items of `found` that pass, with no branch on the answer.
    template <class Passes>
    static std::span<ColliderIndex> keep(Found& found, const Passes& passes) {
        std::size_t count = 0;
        for (const ColliderIndex item : found) {
            found[count] = item;
            count += passes(item) ? 1 : 0;
        }
        return {found.begin(), count};
    }

    /// Threads report their entries in lots, as they would otherwise fight over the counter.
    void note(const OverlapChange& change, WorkerOutput& output) {
        output.changes.push_back(change);
        if (change.entered && ++output.entries % entries_per_lot == 0) {
            entered_.fetch_add(entries_per_lot, std::memory_order_relaxed);
        }
    }

    GRAZE_NEVER_INLINE void sample_area(ColliderIndex area, WorkerOutput& output) {
        const Collider& collider = state_.colliders[area];
        prefetch_list(state_.lists[collider.visitors]);
        Found& found = output.found;
        const bool sees_fixed = state_.settings.unmonitorable_areas_see_fixed || state_.owner(area).monitorable;
        const auto wanted = [&](const Traits& traits) {
            return (traits.is & collider.seeks) != 0 && (sees_fixed || traits.category != Category::fixed);
        };
        if (!search(wanted, state_.bounds[area], found)) {
            wait(area, output);
            return;
        }
        const std::span<ColliderIndex> inside = keep_overlapping(state_, area, found, output.unsure);
        if (!inside.empty() || collider.visitors.size > 0) {
            compare(state_.lists[collider.visitors], inside, output.marks, [&](ColliderIndex visitor, bool entered) {
                note({area, visitor, entered, 0}, output);
            });
        }
    }

    GRAZE_NEVER_INLINE void sweep_area(ColliderIndex area, WorkerOutput& output) {
        const Collider& collider = state_.colliders[area];
        const ObjectDetail& detail = state_.object_details[collider.object];
        const Vec2 motion = state_.owner(area).transform.origin - detail.swept_from;
        output.swept.push_back(area);
        if (!detail.has_swept_from || motion == Vec2{}) {
            sample_area(area, output);
            return;
        }
        Found& found = output.found;
        if (!search([&](const Traits& traits) { return (traits.is & collider.seeks) != 0; },
                    swept(state_.bounds[area], -motion), found)) {
            wait(area, output);
            return;
        }
        bool passed = false;
        const std::span<ColliderIndex> met = keep(found, [&](ColliderIndex visitor) {
            const Collider& other = state_.colliders[visitor];
            if (overlap(state_.bounds[area], state_.bounds[visitor]) && overlaps(state_, area, visitor)) {
                return true;
            }
            const bool crossed = (collider.seeks & other.is) != 0 && other.object != collider.object &&
                                 !is_blind_to(state_, state_.owner(area), state_.owner(visitor)) &&
                                 crossing(state_, area, visitor, motion);
            passed |= crossed;
            return crossed;
        });
        compare(state_.lists[collider.visitors], met, output.marks, [&](ColliderIndex visitor, bool entered) {
            note({area, visitor, entered, entered ? crossing(state_, area, visitor, motion).value_or(0) : 0}, output);
        });
        if (passed) {
            wait(area, output);
        }
    }

    void sample_visitor(ColliderIndex visitor, WorkerOutput& output) {
        const Collider& collider = state_.colliders[visitor];
        const auto wanted = [&](const Traits& traits) {
            return traits.category == Category::area && (traits.seeks & collider.is) != 0;
        };
        Found& found = output.found;
        if (!search(wanted, state_.bounds[visitor], found)) {
            wait(visitor, output);
            return;
        }
        const auto rests = [&](ColliderIndex area) { return !state_.unsampled.has(area); };
        const std::span<ColliderIndex> around =
            keep(found, [&](ColliderIndex area) { return rests(area) && overlaps(state_, area, visitor); });
        compare(state_.lists[collider.watchers], around, output.marks, [&](ColliderIndex area, bool entered) {
            if (rests(area)) {
                note({area, visitor, entered, 0}, output);
            }
        });
    }

    /// Has the collider sampled in the next step too.
    static void wait(ColliderIndex collider, WorkerOutput& output) { output.waiting.push_back(collider); }

    const Step& step_;
    const State& state_;
    std::uint32_t most_;
    std::uint64_t sought_ = 0;
    const LayerMap* map_ = nullptr;
    alignas(64) std::atomic<std::size_t> entered_{0};
};

void apply_changes(const Step& step, std::span<const WorkerOutput> outputs, bool with_entries) {
    State& state = step.state;
    for (const WorkerOutput& output : outputs) {
        // Backwards, so that a long list loses its items from the end.
        for (auto change = output.changes.rbegin(); change != output.changes.rend(); ++change) {
            if (!change->entered) {
                unlink_overlap(state, change->area, change->visitor);
                note_transition(state, *change, step.core.events.transitions);
            }
        }
    }
    for (const WorkerOutput& output : outputs) {
        for (const OverlapChange& change : output.changes) {
            if (change.entered && with_entries) {
                append_overlap(state, change.area, change.visitor);
                note_transition(state, change, step.core.events.transitions);
            }
        }
    }
    tidy_overlaps(step.core);
}

void mark_for_next_step(State& state, std::span<const WorkerOutput> outputs) {
    state.unsampled.clear();
    for (const WorkerOutput& output : outputs) {
        for (const ColliderIndex collider : output.waiting) {
            state.unsampled.add(collider);
        }
        for (const ColliderIndex collider : output.swept) {
            ObjectDetail& detail = state.object_details[state.colliders[collider].object];
            detail.swept_from = state.owner(collider).transform.origin;
            detail.has_swept_from = true;
            state.note_change(state.colliders[collider].object);
        }
    }
}

/// With no live shape an area is not sampled, so its last place would grow stale.
void end_sweeps_of_shapeless(State& state) {
    for (const ObjectIndex area : state.lost_shapes) {
        ObjectDetail& detail = state.object_details[area];
        bool has_shape = false;
        state.for_each_live(state.objects[area], [&](ColliderIndex) { has_shape = true; });
        detail.has_swept_from &= has_shape;
        detail.lost_shape = false;
        state.note_change(area);
    }
    state.lost_shapes.clear();
}

}  // namespace

bool sample_overlaps(const Step& step) {
    State& state = step.state;
    end_sweeps_of_shapeless(state);
    if (!state.unsampled.may_have_members()) {
        return true;
    }
    if (state.object_slots.in_use() + 1 == state.body_slots.in_use()) {
        state.unsampled.clear();  // There are no areas; the ground is a body but no object.
        return true;
    }
    const bool complete = Sampler(step, false).run();
    const bool fits = complete || Sampler(step, true).run();
    apply_changes(step, step.outputs(), fits);
    if (fits) {
        mark_for_next_step(state, step.outputs());
    }
    return complete;
}

}  // namespace graze

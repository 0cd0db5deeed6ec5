#include "rollback/snapshot.hpp"

#include "relations/overlaps.hpp"
#include "rollback/hash.hpp"
#include "rollback/reapply.hpp"
#include "state/fields.hpp"
#include "state/validate.hpp"

namespace graze {
namespace {

/// The present swarms keep their settings, and take the saved members.
void restore_members(Swarms& swarms, const Swarms& saved) {
    for (const SwarmIndex swarm : swarms.settings.indices()) {
        if (swarms.has(swarm) && saved.has(swarms.id_of(swarm)) &&
            saved.settings[swarm].is_crowd == swarms.settings[swarm].is_crowd) {
            swarms.populations[swarm] = saved.populations[swarm];
        } else {
            swarms.populations[swarm] = {};
        }
    }
    swarms.last_member = saved.last_member;
}

template <class Value>
std::size_t bytes_on_heap(const Value& value) {
    if constexpr (std::is_trivially_copyable_v<Value>) {
        return 0;
    } else if constexpr (requires { value.begin(); }) {
        std::size_t bytes = std::span(value.begin(), value.size()).size_bytes();
        if constexpr (!std::is_trivially_copyable_v<typename Value::value_type>) {
            static_assert(std::is_same_v<typename Value::value_type, Population>, "The state must stay flat.");
            for (const Population& population : value) {
                bytes += bytes_on_heap(population);
            }
        }
        return bytes;
    } else {
        return std::apply([](const auto&... parts) { return (bytes_on_heap(parts) + ... + std::size_t{0}); },
                          parts_of(value));
    }
}

/// A write that was not noted would be missing from the snapshot.
void assert_complete([[maybe_unused]] Archive& archive, [[maybe_unused]] const State& state,
                     [[maybe_unused]] const Version& version) {
#ifndef NDEBUG
    State copy;
    Pages base;
    archive.put_back(copy, base, version);
    archive.release(base);
    copy.swarms = state.swarms;
    assert(fingerprint(copy) == fingerprint(state));
#endif
}

}  // namespace

detail::SavedState::~SavedState() {
    const std::scoped_lock lock(home->mutex);
    home->archive.release(version.pages);
}

void Snapshots::save(Core& core, std::shared_ptr<detail::SavedState>& saved) {
    {
        const std::scoped_lock lock(first_save_);
        if (home_ == nullptr) {
            home_ = std::make_shared<SharedArchive>();
        }
    }
    if (saved.use_count() != 1 || !owns(*saved)) {
        saved = std::make_shared<detail::SavedState>(home_);
    }
    const std::scoped_lock lock(home_->mutex);
    home_->archive.save(core.state, base_, saved->version);
    saved->swarms = core.state.swarms;
    saved->bytes = sizeof(State) + bytes_on_heap(core.state);
    assert_complete(home_->archive, core.state, saved->version);
}

void Snapshots::list_differences(const Pages& first, const Pages& second) {
    Archive& archive = home_->archive;
    archive.list_differences<object_table>(first, second, differences_.objects);
    archive.list_differences<body_table>(first, second, differences_.bodies);
    archive.list_differences<collider_table>(first, second, differences_.colliders);
    archive.list_differences<joint_table>(first, second, differences_.joints);
}

void Snapshots::keep_edits(Core& core) {
    store_settings(core.state, present_->settings);
    if (core.state.edit_stamp != present_->edit_stamp) {
        reapply_edits(core, *present_, differences_);
        core.state.departures.clear();
        core.state.partings.clear();
        home_->archive.update(core.state, base_);
        list_differences(base_, present_base_);
    }
}

void Snapshots::restore(Core& core, const detail::SavedState& saved, Restore what) {
    const std::scoped_lock lock(home_->mutex);
    Archive& archive = home_->archive;
    if (present_ == nullptr) {
        present_ = std::make_unique<State>();
    }
    archive.save(core.state, base_, latest_);
    archive.put_back(*present_, present_base_, latest_);
    archive.release(latest_.pages);
    list_differences(base_, saved.version.pages);
    archive.put_back(core.state, base_, saved.version);
    reindex(core, differences_);
    if (what == Restore::motion) {
        restore_members(core.state.swarms, saved.swarms);
        keep_edits(core);
    } else {
        core.state.swarms = saved.swarms;
    }
    publish_changes(core, *present_, differences_);
    assert_valid(core);
}

void Snapshots::replace(Core& core, State state) {
    if (home_ != nullptr) {
        const std::scoped_lock lock(home_->mutex);
        home_->archive.release(base_);
    }
    const State before = std::exchange(core.state, std::move(state));
    const Differences differences = Differences::everywhere(before, core.state);
    core.note_edit();
    core.some_body_has_asked |=
        std::ranges::any_of(core.state.bodies, [](const Body& it) { return it.settings.contact_events; });
    reindex(core, differences);
    publish_changes(core, before, differences);
    assert_valid(core);
}

std::uint64_t Snapshots::hash(Core& core) {
    std::unique_lock first_save(first_save_);
    if (home_ == nullptr) {
        first_save.unlock();
        return hash_motion(core.state);
    }
    const std::scoped_lock lock(home_->mutex);
    home_->archive.update(core.state, base_);
    const std::uint64_t hash = hash_motion(core.state, home_->archive, base_);
    assert(hash == hash_motion(core.state));
    return hash;
}

}  // namespace graze

#pragma once

#include <memory>
#include <mutex>

#include "graze/world.hpp"
#include "rollback/archive.hpp"
#include "rollback/differences.hpp"
#include "state/core.hpp"

namespace graze {

/// A world and its snapshots own this together, and any of them may be on another thread.
struct SharedArchive {
    std::mutex mutex;
    Archive archive;
};

struct detail::SavedState {
    explicit SavedState(std::shared_ptr<SharedArchive> archive) : home(std::move(archive)) {}
    SavedState(const SavedState&) = delete;
    SavedState& operator=(const SavedState&) = delete;
    ~SavedState();

    std::shared_ptr<SharedArchive> home;
    Version version;
    Swarms swarms;
    std::size_t bytes = 0;
};

/// Saves, restores and hashes one core. `save` and `hash` are safe together, and beside queries.
class Snapshots {
public:
    /// The first call is the first that costs memory.
    void save(Core& core, std::shared_ptr<detail::SavedState>& saved);
    [[nodiscard]] bool owns(const detail::SavedState& saved) const { return saved.home == home_; }
    /// As `World::restore`, for a snapshot that it owns.
    void restore(Core& core, const detail::SavedState& saved, Restore what);
    /// Likewise, for a valid state from elsewhere.
    void replace(Core& core, State state);
    [[nodiscard]] std::uint64_t hash(Core& core);

private:
    void list_differences(const Pages& first, const Pages& second);
    void keep_edits(Core& core);

    std::mutex first_save_;
    std::shared_ptr<SharedArchive> home_;
    Pages base_;
    /// The state as a restore found it, without swarms. It is brought up to date as a snapshot is put back.
    std::unique_ptr<State> present_;
    Pages present_base_;
    Version latest_;
    Differences differences_;
};

}  // namespace graze

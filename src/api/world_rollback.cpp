/// `World`'s calls for rollback.

#include "api/engine.hpp"
#include "base/failure.hpp"
#include "swarms/swarm_step.hpp"

namespace graze {

std::size_t Snapshot::bytes() const {
    return state_ == nullptr ? 0 : state_->bytes;
}

void World::save(Snapshot& snapshot) const {
    core_->snapshots.save(*core_, snapshot.state_);
}

Status World::restore(const Snapshot& snapshot, Restore what) {
    if (snapshot.state_ == nullptr || !core_->snapshots.owns(*snapshot.state_)) {
        return failure(ErrorCode::unknown_id, __func__,
                       snapshot.state_ == nullptr ? "the snapshot is empty" : "the snapshot is of another world");
    }
    core_->snapshots.restore(*core_, *snapshot.state_, what);
    reset_swarm_events(core_->state.swarms, core_->swarm_scratch);
    return {};
}

std::uint64_t World::hash() const {
    return core_->snapshots.hash(*core_);
}

}  // namespace graze

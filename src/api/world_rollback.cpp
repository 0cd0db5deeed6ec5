/// `World`'s calls for rollback.

#include "api/engine.hpp"
#include "rollback/hash.hpp"
#include "rollback/snapshot.hpp"
#include "swarms/swarm_step.hpp"

namespace graze {

struct detail::SavedState {
    State state;
    std::shared_ptr<const int> world;
};

std::size_t Snapshot::bytes() const {
    return state_ == nullptr ? 0 : size_in_bytes(state_->state);
}

void World::save(Snapshot& snapshot) const {
    if (snapshot.state_.use_count() != 1) {
        snapshot.state_ = std::make_shared<detail::SavedState>();
    }
    snapshot.state_->state = core_->state;
    snapshot.state_->world = core_->identity;
}

Status World::restore(const Snapshot& snapshot, Restore what) {
    if (snapshot.state_ == nullptr || snapshot.state_->world != core_->identity) {
        return Error{ErrorCode::unknown_id, __func__,
                     snapshot.state_ == nullptr ? "the snapshot is empty" : "the snapshot is of another world"};
    }
    graze::restore(*core_, snapshot.state_->state, what);
    reset_swarm_events(core_->state.swarms, core_->swarm_scratch);
    return {};
}

std::uint64_t World::hash() const {
    return hash_motion(core_->state);
}

}  // namespace graze

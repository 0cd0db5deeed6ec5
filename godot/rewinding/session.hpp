#pragma once

#include <memory>

#include "rewinding/joint_nodes.hpp"
#include "rewinding/space_history.hpp"
#include "rewinding/spawns.hpp"
#include "rewinding/tracking.hpp"

namespace graze::gd {

/// The history of a space and its nodes, for as long as a GrazeRollback is in the tree. Scripts run within its calls
/// and may free that node, so a caller keeps it alive. Its arguments have been checked.
class Session {
public:
    Session(std::shared_ptr<Space> space, Object root, std::shared_ptr<Tracking> tracking, Tick tick);
    Session(const Session&) = delete;
    Session& operator=(const Session&) = delete;
    ~Session() { close(); }

    /// Lets go of the space. Calls that are under way then have no effect on it.
    void close();

    [[nodiscard]] Tick tick() const { return tick_; }
    [[nodiscard]] Tick oldest() const { return oldest_; }
    [[nodiscard]] bool is_busy() const { return is_busy_; }
    [[nodiscard]] Object root() const { return Object::from_id(root_); }
    void set_history(Tick ticks);

    /// Saves the present tick, unless that has been done. It comes before each of the calls below.
    void begin();
    void step(float seconds);
    void rewind(Tick tick);
    Object spawn(const Ref& scene, Object parent);
    [[nodiscard]] bool may_despawn(Object node) const;
    void despawn(Object node);

    /// Brings the histories up to date with what has changed since the last step.
    void note_present();
    /// The same, but it looks at everything.
    void note_all();
    /// Calls `prepare`, which may spawn, despawn and `note_present`. If it then returns true it has seeded the
    /// histories and filled `loose`, and this goes to that state as `tick`, with `load` for the World. If not, all is
    /// undone.
    bool try_to_load(Tick tick, Loose& loose, const std::function<bool()>& prepare,
                     const std::function<void(World&)>& load);

    Space& space;
    NodeHistory nodes;
    SpaceHistory records;
    JointNodes joint_nodes;
    Spawns spawns;
    Tracking& tracking;

private:
    struct Frame {
        Snapshot snapshot;
        Loose loose;
        std::int64_t spawn_counter = 0;
    };

    Frame& frame_of(Tick tick) { return frames_[static_cast<std::size_t>(tick) % frames_.size()]; }
    void save(Frame& frame);
    void forget_before(Tick tick);
    void go_back(Tick tick, const Frame& frame);
    void put_back(const Loose& loose, const std::function<void(World&)>& replace);
    void finish_despawns();
    void check_delta(float seconds);
    void check_tiles();

    std::shared_ptr<Space> kept_space_;
    std::shared_ptr<Tracking> kept_tracking_;
    std::uint64_t root_;
    std::vector<Frame> frames_;
    Tick tick_;
    Tick oldest_;
    Tick coming_;  ///< What changes are noted under: the tick that they lead to.
    bool has_begun_ = false;
    bool is_closed_ = false;
    bool is_busy_ = false;
    bool defers_despawns_ = false;
    Keys waiting_despawns_;
    std::uint64_t last_mover_ = 0;
    bool has_warned_of_delta_ = false;
    /// The process frame of the last load, until a step in a later one.
    std::optional<std::uint64_t> loaded_in_frame_;
};

}  // namespace graze::gd

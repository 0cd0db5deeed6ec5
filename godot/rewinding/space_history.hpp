#pragma once

#include <functional>

#include "rewinding/node_history.hpp"
#include "server/call.hpp"

namespace graze::gd {

/// What the server holds of an object beside its World.
struct ObjectState {
    ObjectId id;
    bool in_space = false;
    std::uint64_t turn = 0;  ///< As in `Store::join_order`.
    /// Changes with the number or the geometry of its shapes, which a rewind leaves as they are.
    std::uint64_t shapes_stamp = 0;
    Velocity conveyor;
    std::vector<Rid> exceptions;

    friend bool operator==(const ObjectState&, const ObjectState&) = default;
};

struct JointState {
    JointRecord record;
    std::uint64_t node = 0;

    friend bool operator==(const JointState&, const JointState&) = default;
};

/// What is copied whole for each tick.
struct Loose {
    struct Swarm {
        std::uint64_t node = 0;
        SwarmId id;
    };

    Pending pending;
    std::vector<Swarm> swarms;
};

/// The past of the server's records for one space. A rewind first puts back the nodes, which edits the World as any
/// game would. It then replaces the World whole, so that no trace of that is left, and has the records point into it.
class SpaceHistory {
public:
    SpaceHistory(Space& space, NodeHistory& nodes) : space_(space), nodes_(nodes) {}

    /// Has the server keep the journal, with all that the space holds in it; and stop that.
    void attach();
    void detach();
    /// Puts all that the space holds in the journal.
    void touch_all();

    /// Notes all that the journal names, and empties it.
    void note(const Call& call, Tick tick);
    /// Whether the journal has a tile map's body that was not there when it was last emptied.
    [[nodiscard]] bool has_new_tile_bodies() const;
    void save(Loose& loose) const;
    void forget_before(Tick tick);

    /// Makes the objects and joints that have changed since `tick` due to be put back.
    void undo(Tick tick);
    /// These three are for what is due, without the lock. The first comes before any node changes, so that none has a
    /// reason to signal.
    void trim_listings();
    void set_listings();
    void rejoin_joint_nodes();
    /// So that any node can leave in silence.
    void empty_listings();
    /// `replace(World&)` gives the World its saved state.
    void put_back(const Call& call, const Loose& loose, const std::function<void(World&)>& replace);

    /// For bytes. Each `seed` makes its subject due.
    [[nodiscard]] const ObjectState& state_of(Rid object) const { return *objects_.find(object.id); }
    [[nodiscard]] const JointState& joint_state(Rid joint) const { return *joints_.find(joint.id); }
    [[nodiscard]] const Listing& listing_of(Rid object) const { return journal_.listing_of(object); }
    void seed(Rid object, const ObjectState& state, const Listing& listing);
    void seed(Rid joint, const JointState& state);

private:
    struct Reshaped {
        Rid object;
        std::vector<ShapeInstance> shapes;
    };

    [[nodiscard]] ObjectRecord* resident(std::uint64_t key) const;
    void evict_absent(const Call& call);
    void note_object(Tick tick, const Journal::Entry& entry);
    void note_joint(Tick tick, Rid joint);
    [[nodiscard]] const Listing& saved_listing(std::uint64_t key) const;

    void gather_due();
    void put_back_relations(const Call& call, ObjectRecord& object, const ObjectState& saved);
    [[nodiscard]] std::vector<Rid> set_newcomers_aside(const Call& call);
    [[nodiscard]] std::vector<Reshaped> read_reshaped() const;
    void point_objects();
    void point_joints();
    void point_guests(const Loose& loose);
    void reconcile(const Call& call, std::span<const Rid> newcomers, std::span<const Reshaped> reshaped);

    Space& space_;
    NodeHistory& nodes_;
    Journal journal_;
    Timeline<ObjectState> objects_;
    Timeline<Listing> listings_;
    Timeline<JointState> joints_;
    std::uint64_t last_stamp_ = 0;

    Keys due_objects_;
    Keys due_listings_;
    Keys due_joints_;
    Keys reshaped_;  ///< Of `due_objects_`.
    ObjectState spare_;
    std::vector<ObjectRecord*> absent_;
};

}  // namespace graze::gd

#pragma once

/// All that the server holds. It is only what is Godot's: the physical state is in each space's World.

#include <array>
#include <chrono>
#include <deque>
#include <limits>
#include <memory>
#include <set>
#include <vector>

#include "generated/physics.hpp"
#include "graze/world.hpp"
#include "server/biased_lock.hpp"
#include "server/guest.hpp"
#include "server/journal.hpp"
#include "server/outbox.hpp"
#include "server/pending.hpp"
#include "server/table.hpp"

namespace graze::gd {

namespace physics = engine::PhysicsServer2D;

/// What Godot gives a raw area, and a space before its World2D sets it up.
inline constexpr AreaOverrides raw_overrides{.gravity = {.vector = {0, -1}, .strength = 9.80665F}};

struct Space {
    explicit Space(const Hardware& hardware) : world(hardware) {}

    struct Visit {
        std::uint64_t node;  ///< The guest's instance id.
        Guest* guest;
    };

    World world;
    /// The instance id of the GrazeRollback that keeps the space's history, if one does. From its first use on it has
    /// a journal.
    std::uint64_t rollback = 0;
    Journal* journal = nullptr;
    /// Whether the game has stepped it or saved it.
    bool is_stepped_by_hand = false;
    /// If so, the kinematic bodies that have been synced, which a World's restore does not list. Some may have gone.
    std::set<Rid> synced_kinematic;
    /// Whether the game has ever asked for its impacts.
    bool records_impacts = false;
    std::vector<Visit> guests;
    Rid rid;
    bool active = false;
    /// Objects that `world` holds, those that have left the space included.
    std::uint32_t residents = 0;
    /// Steps and restores so far.
    std::uint64_t samples = 0;
    float last_step = 0;
    Outbox outbox;
    Pending pending;
    OwnedExtension state;  ///< A SpaceState.

    /// As given. The solver has a use for only some.
    std::array<float, physics::SPACE_PARAM_SOLVER_ITERATIONS + 1> parameters{};
    /// A space is also addressed as an area.
    AreaOverrides defaults = raw_overrides;
    std::uint64_t instance_id = 0;
    std::uint64_t canvas_id = 0;

    std::size_t max_debug_contacts = 0;
    std::vector<Vec2> debug_contacts;
    std::chrono::steady_clock::time_point next_complaint;
};

struct SpaceRecord {
    std::uint32_t stamp = 0;
    /// Shared with a flush, whose callbacks may free the space.
    std::shared_ptr<Space> space;
};

struct ShapeRecord {
    static constexpr std::uint32_t vacant = std::numeric_limits<std::uint32_t>::max();

    std::uint32_t stamp = 0;
    float custom_bias = 0;
    physics::ShapeType type = physics::SHAPE_CUSTOM;
    Shape shape;
    Variant data;
    /// The index of the object behind each use. Places are kept, so that a use is dropped with no search.
    std::vector<std::uint32_t> users;
    std::vector<std::uint32_t> vacancies;
};

struct ShapeUse {
    std::uint32_t shape = 0;  ///< An index into the table of shapes.
    std::uint32_t place = 0;  ///< An index into its `users`.
};

/// What the frequent calls need of a body or an area. The user data in its World is its RID.
struct ObjectRecord {
    std::uint32_t stamp = 0;
    /// False while it is disabled in its home, where it keeps its id for a return.
    bool in_space = false;
    bool pickable : 1 = true;
    bool has_body_callback : 1 = false;
    bool on_canvas_layer : 1 = false;
    /// A copy of its World's, which most calls would otherwise have to ask for. An area counts as fixed.
    BodyMode mode = BodyMode::fixed;
    /// Whose World holds it: the space that it last joined, or limbo.
    Space* home = nullptr;
    ObjectId id;
    std::uint64_t instance_id = 0;

    [[nodiscard]] bool is_in(const Space& space) const { return in_space && home == &space; }
    [[nodiscard]] bool is_rigid() const { return mode >= BodyMode::rigid; }
};

/// What few bodies have.
struct BodyExtras {
    Callback force_callback;
    Variant force_userdata;
    std::vector<Rid> exceptions;
    std::vector<Rid> excepted_by;
    std::vector<Rid> joints;
    /// The constant velocity, which outlasts a change between static and kinematic.
    Velocity conveyor;
    /// As given, if it is more than a World takes. Otherwise 0.
    float huge_inertia = 0;
    physics::CCDMode ccd_mode = physics::CCD_MODE_DISABLED;
    float depth_threshold = 0;
};

/// For the lists of `BodyExtras`, which hold each RID once. It is several times as fast as std::erase.
inline void erase_one(std::vector<Rid>& rids, Rid rid) {
    if (const auto found = std::ranges::find(rids, rid); found != rids.end()) {
        rids.erase(found);
    }
}

/// Who gets a body's state in its sync callback.
enum class Listener : std::uint8_t {
    nobody,
    first,       ///< It is the body's first callback, and has not been looked at yet.
    rigid_node,  ///< RigidBody2D's own code, which passes the state on only to a script's `_integrate_forces`.
    other,
};

/// The rest of a body or an area.
struct ObjectDetails {
    /// An area's monitors, by whether the visitor is an area. A body has its sync callback first.
    std::array<Callback, 2> callbacks;
    /// Raised when a monitor forgets its pairs, which voids the events that wait for it.
    std::array<std::uint32_t, 2> epochs{};
    OwnedExtension state;  ///< A BodyState, once one is asked for.
    std::unique_ptr<BodyExtras> extras;
    std::unique_ptr<Trail> trail;
    std::vector<ShapeUse> shapes;
    std::uint64_t canvas_id = 0;
    /// Its home's `samples` when it came. While they are equal, no event can name it.
    std::uint64_t arrival = 0;
    /// Its home's `samples` when its shapes were last edited there.
    std::optional<std::uint64_t> reshaping;
    std::uint32_t spaces_joined = 0;
    /// Until a body's first step, Godot's own engine applies impulses to this mass.
    float mass_at_mode_change = 1;
    Listener listener = Listener::nobody;
    /// The node of a `Listener::rigid_node`. It frees the body before it goes itself.
    Object rigid_node;

    BodyExtras& make_extras() {
        if (!extras) {
            extras = std::make_unique<BodyExtras>();
        }
        return *extras;
    }
};

struct JointRecord {
    std::uint32_t stamp = 0;
    physics::JointType type = physics::JOINT_TYPE_MAX;
    Rid body_a;  ///< Null for the world, which only a GrazeJoint2D has here.
    Rid body_b;  ///< Null for the world.
    /// Without body ids, and with its two maxima as given.
    JointDef def{.max_correction = std::numeric_limits<float>::max(), .max_force = std::numeric_limits<float>::max()};
    /// Null unless a World holds it.
    Space* home = nullptr;
    JointId id;
    /// Whether a script has removed A's exception for B, and B's for A, since collision was disabled.
    std::array<bool, 2> exception_lifted{};
    /// While a World holds the joint, its word counts instead: see `is_enabled`.
    bool enabled = true;
    /// Between the anchors when it was made. A rope with no `max_length` has this one.
    float first_length = 0;
    /// The instance id of the GrazeJoint2D that owns it, if one does.
    std::uint64_t node = 0;

    friend bool operator==(const JointRecord&, const JointRecord&) = default;

    [[nodiscard]] bool has_bodies() const { return body_a || body_b; }
    [[nodiscard]] bool keeps_bodies_apart() const {
        return def.disable_collision && !(exception_lifted[0] && exception_lifted[1]);
    }
};

/// The deliberate differences from Godot's own engine that a debug build warns of.
enum class Difference : std::uint8_t { unmonitorable_area, early_impulse, pin_limits, count };

struct Warning {
    struct Subject {
        Rid rid;
        std::uint64_t instance_id = 0;
    };

    Difference difference = Difference::count;
    Subject first;
    Subject second;
};

struct Warnings {
    bool wanted = false;
    std::array<bool, static_cast<std::size_t>(Difference::count)> noticed{};
    std::vector<Warning> unlogged;
};

struct Store {
    /// Guards all else. Godot calls from loading threads and thread groups with no lock of its own.
    BiasedLock lock;
    Table<ObjectRecord> objects;
    std::deque<ObjectDetails> object_details;
    /// For each object, what `joins` was when it last joined a space. Bodies are called in this order.
    std::vector<std::uint64_t> join_order;
    std::uint64_t joins = 0;
    Table<ShapeRecord> shapes;
    Table<JointRecord> joints;
    /// The joints of all GrazeDrag2D nodes.
    std::vector<Rid> drags;
    Table<SpaceRecord> spaces;
    std::vector<Rid> active_spaces;
    /// Holds the objects that have yet to join a space, or have outlived theirs. It never steps.
    Space limbo{Hardware{.threads = 1}};

    /// Stands in for the state of each RigidBody2D in turn, unless a script would see it.
    OwnedExtension spare_state;
    Warnings warnings;

    bool flushing = false;
    /// The space whose nodes are being told of a restore.
    const Space* restoring = nullptr;
    StandIn* stand_in = nullptr;
    std::vector<std::shared_ptr<void>> retired;

    void note_change(const ObjectRecord& object, Change change) const {
        if (Journal* const journal = object.home->journal) [[unlikely]] {
            journal->note(objects.rid_of(object), change);
        }
    }
    /// For a joint that a World holds.
    void note_change(const JointRecord& joint) const {
        if (joint.home != nullptr && joint.home->journal != nullptr) {
            joint.home->journal->joints.push_back(joints.rid_of(joint));
        }
    }

    [[nodiscard]] ObjectDetails& details(const ObjectRecord& object) { return object_details[objects.index(object)]; }

    /// Of an object that the space's events or contacts name, even if it has just been freed.
    [[nodiscard]] std::uint64_t instance_id(const Space& space, Rid object) {
        const ObjectRecord* const live = objects.find(object);
        return live != nullptr ? live->instance_id : space.outbox.departures.instance_id(object);
    }

    /// Disposes of what a flush may be calling or passing. That can run scripts, so no record is used afterwards.
    template <class T>
    void retire(T value) {
        if (flushing) {
            retired.push_back(std::make_shared<T>(std::move(value)));
        }
    }
};

inline constexpr const char* engine_name = "Graze2D";
inline constexpr const char* how_to_select_graze =
    "Graze2D is not the physics engine. Choose it in Project Settings > Physics > 2D > Physics Engine (with Advanced "
    "Settings on), then restart.";

/// Null unless Graze2D is the physics engine in use.
inline constinit Store* store = nullptr;

}  // namespace graze::gd

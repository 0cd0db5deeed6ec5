#pragma once

/// What the server notes for the GrazeRollback of a space, so that it need look only at what has changed.

#include <cstdint>
#include <span>
#include <unordered_map>
#include <vector>

#include "generated/physics.hpp"
#include "graze/world.hpp"
#include "server/outbox.hpp"

namespace graze::gd {

/// Each includes those before it.
enum class Change : std::uint8_t { moved, edited, reshaped };

/// A pair of shapes that an area's node lists as overlapping, or a rigid body's as touching.
struct Listed {
    Rid other;
    std::uint64_t instance_id = 0;
    std::uint32_t other_shape = 0;
    std::uint32_t own_shape = 0;

    friend bool operator==(const Listed&, const Listed&) = default;
};

/// In the node's own order, in which the pairs of one object stand together.
using Listing = std::vector<Listed>;

/// A motion test that `move_and_slide` may have made.
struct Test {
    MotionResult result{};
    bool hit = false;
    bool is_snap = false;
    /// Set if the node went on to take what it hit for its platform.
    std::optional<std::uint32_t> platform_layer;
};

/// A body's tests since its rollback last looked. Only the thread that moves the body writes here.
struct Trail {
    std::vector<Test> tests;
    Rid platform;  ///< The last that it took.
};

class Journal {
public:
    struct Entry {
        Rid object;
        Change change = Change::moved;
    };
    struct ShapeEntry {
        Rid object;
        std::uint32_t index = 0;
    };

    void note(Rid object, Change change);
    void note_shape(Rid object, std::uint32_t index) { shapes.push_back({object, index}); }
    void clear();

    /// Notes a crossing that is about to be reported, and gives an exit the instance id of its entry. False if it would
    /// tell the area nothing new.
    bool admit(Crossing& crossing);
    /// For an area that forgets its visitors of one kind.
    void forget_listed(Rid area, bool areas);
    /// Notes the contacts that a body is about to be synced with, in the order that its node will then have.
    void note_contacts(Rid body, const Listing& contacts);
    [[nodiscard]] const Listing& listing_of(Rid object) const;

    /// Each object stands once. A shape or a joint may stand many times.
    std::vector<Entry> objects;
    std::vector<ShapeEntry> shapes;
    std::vector<Rid> joints;
    std::unordered_map<std::uint64_t, Listing> listings;

private:
    std::vector<std::uint32_t> places_;  ///< In `objects`, by the index of a RID. They may be stale.
    std::vector<std::pair<std::size_t, std::size_t>> ranks_;
};

/// Answers for the server while a node is put back, as some of a node's state can be set in no other way.
class StandIn {
public:
    /// For a sync callback. With no body, it answers motion tests instead.
    Rid body;
    Transform transform;
    std::span<const Listed> contacts;

    /// For `move_and_slide`. Returns whether it hit.
    virtual bool test_motion(MotionResult& /*result*/) { return false; }
    /// Empty if what the last test hit must not become the platform.
    std::optional<std::uint32_t> platform_layer;

    [[nodiscard]] bool answers_tests() const { return !body; }

    virtual ~StandIn() = default;
};

}  // namespace graze::gd

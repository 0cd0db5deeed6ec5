#pragma once

/// The state of crowds and bullets.

#include <vector>

#include "base/slots.hpp"
#include "graze/swarms.hpp"

namespace graze {

enum class Task : std::uint8_t { chase, walk, go, stand, arrived };

/// What each step reads of a walker or a bullet.
struct Member {
    Vec2 position;
    Vec2 start;  ///< Its position before the last step.
    Vec2 pace;   ///< A walker's move in its last sub-step. A bullet's last flight that had a direction.
    Vec2 aim;    ///< The point of `Task::go`. The velocity of `Task::walk`, and of a bullet.
    Vec2 knock;  ///< The velocity of a knock-back when it began.
    std::uint32_t entry = no_index;  ///< In the roster. None once it is removed.
    std::uint32_t order = 0;         ///< Shared by those that were sent together.
    float timer = 0;                 ///< How long a knock-back has left, or how much of its lifetime a bullet has used.
    float effort = 1;  ///< The share of its speed that a walker tries for. It falls while others hold it up.
    /// The direction of a walker's last wish, in 127ths. Zero near its goal, where it has nobody to get past.
    std::array<std::int8_t, 2> course{};
    Task task = Task::chase;
    std::int8_t lean = 0;      ///< To which side it tends when it is blocked, so that two who meet head on can pass.
    std::uint8_t party = 0;    ///< The square root of the number that were sent together.
    std::uint8_t by_wall = 0;  ///< Counts down the sub-steps after a walker last touched a body.
    bool faces_left = false;
    /// A bullet has yet to take its first step. A walker was shoved by a body in this step, and has its `start`.
    bool is_marked = false;

    [[nodiscard]] bool is_alive() const { return entry != no_index; }
    [[nodiscard]] bool stands() const { return task >= Task::stand; }
};

struct MemberDetail {
    std::uint64_t user_data = 0;
    double born = 0;  ///< By its swarm's clock.
    Tint color{1, 1, 1, 1};
    std::uint32_t row = 0;
    std::uint32_t pierced = 0;
    std::uint32_t bounced = 0;
    std::uint32_t last_strike = no_index;
};

/// Something that a bullet has pierced: a member's id, or an object's with the top bit set.
struct Strike {
    std::uint64_t victim = 0;
    std::uint32_t earlier = no_index;  ///< The same bullet's strike before this one.
};

/// A grid without bounds, whose cells share a fixed number of buckets. See swarms/cells.hpp.
struct Cells {
    float scale = 0;  ///< Cells in a unit of length.
    float slack = 0;  ///< No member is, or was in the last step, further along an axis from where it was sorted.
    std::vector<std::uint32_t> starts;  ///< The first member of each bucket, and then the number that were sorted.

    [[nodiscard]] std::uint32_t sorted() const { return starts.empty() ? 0 : starts.back(); }
};

struct Population {
    Array<Member> members;  ///< By bucket, and then those that came since the sort.
    Cells cells;
    /// The roster, by rising id. The entry of a removed member has no place, and stays until there are many such.
    std::vector<MemberId> ids;
    std::vector<std::uint32_t> places;
    Array<MemberDetail> details;
    std::vector<Strike> strikes;
    std::uint32_t count = 0;
    std::uint32_t last_order = 0;
    float fastest_walk = 0;  ///< At least the speed of each `Task::walk`.
    double clock = 0;
    std::uint32_t beats = 0;  ///< The steps that it has taken with members since it was last cleared.
};

struct SwarmSettings {
    bool is_crowd = false;
    bool enabled = true;
    CrowdSettings crowd;
    BulletSettings bullets;

    [[nodiscard]] float radius() const { return is_crowd ? crowd.radius : bullets.radius; }
};

constexpr SwarmIndex index_of(SwarmId id) {
    return SwarmIndex{id.index};
}

struct Swarms {
    Slots<SwarmIndex> slots;
    ArrayBy<SwarmIndex, std::uint32_t> generations;  ///< Odd while the slot is in use.
    ArrayBy<SwarmIndex, SwarmSettings> settings;
    ArrayBy<SwarmIndex, Population> populations;
    MemberId last_member = 0;

    [[nodiscard]] bool has(SwarmIndex index) const { return generations.covers(index) && generations[index] % 2 == 1; }
    [[nodiscard]] bool has(SwarmId id) const { return has(index_of(id)) && generations[index_of(id)] == id.generation; }
    [[nodiscard]] SwarmId id_of(SwarmIndex index) const { return {number_of(index), generations[index]}; }
};

}  // namespace graze

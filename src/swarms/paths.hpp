#pragma once

#include <memory>
#include <unordered_map>

#include "swarms/route.hpp"

namespace graze {

/// Where a member is heading, if anywhere.
inline const Vec2* goal_of(const Member& member, const CrowdSettings& settings) {
    if (member.task == Task::chase) {
        return settings.target ? &*settings.target : nullptr;
    }
    return member.task == Task::go ? &member.aim : nullptr;
}

/// One crowd's grid, and the routes that its members are on. All of it is worked out when it is first needed, and is
/// then the same as if it were made afresh in each step. So a restore need not bring any of it back.
class Paths {
public:
    /// Once a step, after the level's update. Drops what no member used in the last.
    void follow(const Core& core, Team& team, const Level& level, const CrowdSettings& settings);

    /// Gives each member its route, and searches as far as it needs. False if a limit left some without one.
    bool prepare(const Core& core, Team& team, const Level& level, const Population& population,
                 const CrowdSettings& settings);

    /// Null for a member that walks straight.
    [[nodiscard]] const Route* route_of(std::uint32_t place) const {
        return by_place_.empty() ? nullptr : by_place_[place];
    }

    void forget_grid();

private:
    template <class T>
    struct Kept {
        T value;
        std::uint64_t used_in = 0;
    };

    void apply_changes(const Core& core, Team& team, const Level& level);
    Route& route_to(Surroundings& walls, Vec2 goal);
    /// False if there is no room for another field.
    bool reach(Route& route, Cell cell);

    PathGrid::Measures measures_;
    std::optional<CellRange> range_;  ///< Unknown until a member has a goal.
    std::unique_ptr<PathGrid> grid_;
    std::unordered_map<std::uint64_t, Kept<Route>> routes_;          ///< By the bits of the goal.
    std::unordered_map<std::uint32_t, Kept<DistanceField>> fields_;  ///< By the place of the hub.
    std::vector<const Route*> by_place_;
    std::vector<std::uint32_t> changed_;
    std::uint64_t step_ = 0;
    std::int64_t cells_in_use_ = 0;
};

}  // namespace graze

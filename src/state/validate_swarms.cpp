#include "state/validate_swarms.hpp"

#include <algorithm>
#include <bit>
#include <functional>

#include "math/vector.hpp"

namespace graze {
namespace {

bool has_sound_roster(const Population& it, MemberId last_member) {
    return it.places.size() == it.ids.size() && it.details.size() == it.ids.size() &&
           std::ranges::adjacent_find(it.ids, std::greater_equal<>()) == it.ids.end() &&
           (it.ids.empty() || (it.ids.front() > 0 && it.ids.back() <= last_member));
}

bool has_matching_places(const Population& it) {
    std::uint32_t alive = 0;
    for (std::size_t place = 0; place < it.members.size(); ++place) {
        const Member& member = it.members[place];
        if (member.is_alive() && (member.entry >= it.places.size() || it.places[member.entry] != place)) {
            return false;
        }
        alive += member.is_alive() ? 1 : 0;
    }
    return alive == it.count &&
           std::ranges::count(it.places, no_index) == std::ssize(it.places) - static_cast<int>(alive);
}

bool has_sound_cells(const Population& it) {
    const std::vector<std::uint32_t>& starts = it.cells.starts;
    return starts.empty() || (starts.size() > 2 && std::has_single_bit(starts.size() - 1) &&
                              std::ranges::is_sorted(starts) && starts.back() <= it.members.size());
}

/// None is linked to twice, so no chain goes round.
bool has_sound_strikes(const Population& it) {
    std::vector<bool> is_linked(it.strikes.size());
    const auto is_link = [&](std::uint32_t strike) {
        if (strike >= is_linked.size() || is_linked[strike]) {
            return strike == no_index;
        }
        is_linked[strike] = true;
        return true;
    };
    return std::ranges::all_of(it.details, is_link, &MemberDetail::last_strike) &&
           std::ranges::all_of(it.strikes, is_link, &Strike::earlier);
}

bool is_finite_member(const Member& it) {
    return is_finite(it.position) && is_finite(it.start) && is_finite(it.aim) && is_finite(it.knock) &&
           it.task <= Task::arrived && it.order <= INT32_MAX && it.effort >= 0 && it.effort <= 1;
}

const char* validate(const Population& it, MemberId last_member) {
    if (!has_sound_roster(it, last_member)) {
        return "a roster has rising ids that have been given out";
    }
    if (!has_matching_places(it)) {
        return "members and their entries name each other, and are counted";
    }
    if (!has_sound_cells(it) || !has_sound_strikes(it)) {
        return "a swarm's buckets and strikes are in range";
    }
    return std::ranges::all_of(it.members, is_finite_member) ? nullptr : "members are in range";
}

}  // namespace

const char* validate(const Swarms& swarms) {
    const std::size_t size = swarms.slots.size();
    if (swarms.generations.size() != size || swarms.settings.size() != size || swarms.populations.size() != size) {
        return "the swarms' arrays are equally long";
    }
    if (swarms.last_member < 0 || swarms.last_member > INT64_MAX / 2) {
        return "the last member's id is in range";
    }
    const auto is_used = [&](SwarmIndex swarm) { return swarms.has(swarm); };
    if (std::ranges::any_of(swarms.slots.free(), is_used) ||
        std::ranges::count(swarms.generations, 1U, [](std::uint32_t it) { return it % 2; }) !=
            static_cast<std::ptrdiff_t>(swarms.slots.in_use())) {
        return "a swarm's slot is either free or in use";
    }
    for (const SwarmIndex swarm : swarms.populations.indices()) {
        if (!swarms.has(swarm) && !swarms.populations[swarm].members.empty()) {
            return "a swarm that has ended has no members";
        }
        if (const char* const broken = validate(swarms.populations[swarm], swarms.last_member)) {
            return broken;
        }
    }
    return nullptr;
}

}  // namespace graze

#include "swarms/roster.hpp"

#include <utility>

#include "base/hasher.hpp"
#include "math/trigonometry.hpp"

namespace graze {
namespace {

std::uint64_t bits_of(MemberId id) {
    return Hasher().add(static_cast<std::uint64_t>(id), std::uint64_t{0}).value();
}

/// Copies one bullet's strikes to `kept`, in their order, and returns the new place of its last.
std::uint32_t keep_strikes(const std::vector<Strike>& strikes, std::uint32_t last, std::vector<Strike>& kept) {
    const std::uint32_t first_kept = last == no_index ? no_index : static_cast<std::uint32_t>(kept.size());
    for (; last != no_index; last = strikes[last].earlier) {
        const auto next = static_cast<std::uint32_t>(kept.size() + 1);
        kept.push_back({strikes[last].victim, strikes[last].earlier == no_index ? no_index : next});
    }
    return first_kept;
}

void close_gaps(Population& population) {
    std::vector<Strike> strikes;
    std::uint32_t kept = 0;
    for (std::size_t entry = 0; entry < population.ids.size(); ++entry) {
        if (const std::uint32_t place = population.places[entry]; place != no_index) {
            population.ids[kept] = population.ids[entry];
            population.places[kept] = place;
            MemberDetail& detail = population.details[kept] = population.details[entry];
            detail.last_strike = keep_strikes(population.strikes, detail.last_strike, strikes);
            population.members[place].entry = kept++;
        }
    }
    population.ids.resize(kept);
    population.places.resize(kept);
    population.details.resize(kept);
    population.strikes.assign(strikes.begin(), strikes.end());
}

/// A walker's neighbours are in the cells next to its own. Bullets do not meet each other, and have larger cells.
float cell_size_for(const SwarmSettings& settings) {
    return settings.radius() * (settings.is_crowd ? 2.05F + look_ahead : 8);
}

}  // namespace

const Member* find_member(const Population& population, MemberId id) {
    const auto found = std::ranges::lower_bound(population.ids, id);
    if (found == population.ids.end() || *found != id) {
        return nullptr;
    }
    const std::uint32_t place = population.places[static_cast<std::size_t>(found - population.ids.begin())];
    return place == no_index ? nullptr : &population.members[place];
}

Member* find_member(Population& population, MemberId id) {
    return const_cast<Member*>(find_member(std::as_const(population), id));
}

Member& add_member(Population& population, MemberId id, Vec2 position) {
    const auto entry = static_cast<std::uint32_t>(population.ids.size());
    population.ids.push_back(id);
    population.places.push_back(static_cast<std::uint32_t>(population.members.size()));
    population.details.push_back({.born = population.clock});
    ++population.count;
    return population.members.emplace_back(Member{
        .position = position, .start = position, .entry = entry, .lean = static_cast<std::int8_t>(bits_of(id) >> 56)});
}

void clear_members(Population& population) {
    population = {.last_order = population.last_order, .clock = population.clock};
}

void tidy(Population& population, const SwarmSettings& settings, SortMemory& memory) {
    if (population.ids.size() > 2 * std::size_t{population.count}) {
        close_gaps(population);
    }
    sort_into_cells(population, cell_size_for(settings), memory);
}

void tidy_if_many_came(Population& population, const SwarmSettings& settings, SortMemory& memory) {
    const std::uint32_t sorted = population.cells.sorted();
    if (population.members.size() - sorted > std::max(sorted / 16, 256U)) {
        tidy(population, settings, memory);
    }
}

MemberState state_of(const Population& population, const SwarmSettings& settings, const Member& member) {
    const MemberDetail& detail = population.details[member.entry];
    const Vec2 flight = settings.is_crowd ? Vec2{} : normalized(member.pace);
    return {population.ids[member.entry],
            member.position,
            member.start,
            flight != Vec2{} ? flight : Vec2{member.faces_left ? -1.0F : 1.0F, 0},
            population.clock - detail.born,
            detail.user_data,
            detail.color,
            detail.row};
}

Vec2 scatter_of(MemberId id) {
    const std::uint64_t bits = bits_of(id);
    const auto share = [&](int shift) { return (static_cast<float>(bits >> shift & 0xFFFFF) + 1) / (1 << 20); };
    return rotation_of(2 * pi * share(8)) * std::sqrt(share(32));
}

}  // namespace graze

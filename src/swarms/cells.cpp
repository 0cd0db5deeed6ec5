#include "swarms/cells.hpp"

#include <numeric>
#include <span>

namespace graze {
namespace {

/// A new number reshuffles all members, so the present one is kept while it will do.
std::uint32_t bucket_count(const Cells& cells, std::uint32_t members) {
    constexpr std::uint32_t fewest = 1024;
    const auto present = static_cast<std::uint32_t>(std::max<std::size_t>(cells.starts.size(), 1) - 1);
    const bool will_do = present >= std::max(2 * members, fewest) && present <= 12 * members;
    return will_do ? present : std::bit_ceil(std::max(3 * members, fewest));
}

}  // namespace

void sort_into_cells(Population& population, float cell_size, SortMemory& memory) {
    Cells& cells = population.cells;
    cells.scale = 1 / cell_size;
    cells.slack = 0;
    if (population.count == 0) {
        cells.starts.clear();
        population.members.clear();
        return;
    }
    cells.starts.assign(bucket_count(cells, population.count) + 1, 0);
    const Buckets buckets(cells);
    // Each bucket's count, then its start and at last its end are kept one place up, where the end belongs.
    const std::span<std::uint32_t> marks = std::span(cells.starts).subspan(1);
    const std::span<const Member> members = population.members;
    memory.buckets.resize(members.size());
    for (std::size_t place = 0; place < members.size(); ++place) {
        const Vec2 position = members[place].position;
        const std::uint32_t bucket = buckets.of(cell_at(position.x, cells.scale), cell_at(position.y, cells.scale));
        memory.buckets[place] = bucket;
        marks[bucket] += members[place].is_alive() ? 1 : 0;
    }
    std::exclusive_scan(marks.begin(), marks.end(), marks.begin(), 0U);
    memory.members.resize(population.count);
    for (std::size_t place = 0; place < members.size(); ++place) {
        // Entries follow no order here.
        if (constexpr std::size_t ahead = 16; place + ahead < members.size() && members[place + ahead].is_alive()) {
            prefetch(&population.places[members[place + ahead].entry]);
        }
        if (members[place].is_alive()) {
            const std::uint32_t sorted = marks[memory.buckets[place]]++;
            memory.members[sorted] = members[place];
            population.places[members[place].entry] = sorted;
        }
    }
    population.members.swap(memory.members);
}

}  // namespace graze
